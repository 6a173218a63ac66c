/* What was read from a failed build's log. The log itself is not kept. */
#ifndef CUDADOCTOR_CORE_FACTS_LOG_H
#define CUDADOCTOR_CORE_FACTS_LOG_H

#include "core/facts/shape.h"

/* A version, a path or a tool that the log mentions. */
typedef struct cd_log_detail {
    const char *name;
    const char *value; /* NULL where only its presence matters */
} cd_log_detail;

typedef struct cd_log_cause {
    const char *id;
    const char *message; /* NULL for the rule's usual one */
    const char *subject; /* the header, library or program that the line names */
    cd_strings lines;    /* "line 12: ..." */
    const char *caused_by;
    const char *rival_of; /* the likelier cause that the same lines fit */
} cd_log_cause;

typedef struct cd_log_facts {
    const char *name;
    CD_LIST(cd_log_cause) causes; /* likeliest first */
    CD_LIST(cd_log_detail) details;
    const char *first_own_error; /* of the user's own source or build files, as "line 12: ..." */
} cd_log_facts;

extern const cd_shape cd_log_facts_shape;

#endif
