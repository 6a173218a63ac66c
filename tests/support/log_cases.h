/* The logs in tests/logs, whose README gives the format. */
#ifndef CUDADOCTOR_TESTS_LOG_CASES_H
#define CUDADOCTOR_TESTS_LOG_CASES_H

#include "explain/explain.h"

typedef struct log_case {
    const char *place; /* "windows.txt:12" */
    const char *causes;
    cd_strings near_misses;
    cd_strings says;
    cd_strings lines;
} log_case;

typedef CD_LIST(log_case) log_cases;

log_cases log_cases_read(cd_host *host, cd_arena *arena);
/* Feeds the bytes to `explain` in pieces of that size. */
cd_log_facts log_explained(cd_log_reader *reader, const char *data, size_t size, size_t piece);
/* The ids joined by blanks, or "none". */
const char *log_causes(cd_arena *arena, const cd_log_facts *log);

#endif
