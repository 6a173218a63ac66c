/* The report as a JSON document. Every format that is made to be shared is rendered from it, after redaction. */
#ifndef CUDADOCTOR_REPORT_REPORT_H
#define CUDADOCTOR_REPORT_REPORT_H

#include "doctor/judge.h"

#include <cjson/cJSON.h>

enum { CD_SCHEMA_VERSION = 1, CD_REPORT_LIMIT = 16 * 1024 * 1024, CD_COMMENT_LIMIT = 65536 };

/* `fail_on` is spelled as the option is. The caller deletes the result, which is not redacted yet. */
cJSON *cd_report_of(cd_arena *arena, const cd_diagnosis *diagnosis, const char *fail_on);
/* Whether a finding that is not ignored is at or above the report's `fail_on`. */
bool cd_report_fails_gate(const cJSON *report);
/* Whether this finding makes the verdict "fail": an error does so even where the gate lets it through. */
bool cd_finding_fails(const cJSON *report, const cJSON *finding);
/* NULL unless the text is a sound report of a known version; `*problem` then completes "report.json ...". */
cJSON *cd_parse_report(cd_arena *arena, const char *text, const char **problem);

/* These accept NULL, and members that are missing or of another type. Text is then "". */
cJSON *cd_json_member(const cJSON *object, const char *name);
const char *cd_json_text(const cJSON *object, const char *name);
bool cd_json_flag(const cJSON *object, const char *name);
cd_strings cd_json_strings(cd_arena *arena, const cJSON *object, const char *name);
void cd_json_add_strings(cJSON *object, const char *name, cd_strings strings);
/* With the characters escaped that a terminal would obey. It ends with a line break. */
const char *cd_json_print(cd_arena *arena, const cJSON *json, bool indented);

/* What must not leave a machine. */
typedef struct cd_personal {
    cd_strings users;
    cd_strings machines;
    cd_strings homes;
    cd_strings secrets;
} cd_personal;

void cd_add_local_personal(cd_host *host, cd_arena *arena, const cd_env *env, cd_personal *personal);
void cd_add_personal(cd_arena *arena, cd_personal *personal, const cd_personal *more);
/* An unredacted report carries these details, so that it can be redacted later on another machine. */
void cd_save_personal(cd_arena *arena, cJSON *report, const cd_personal *personal);
cd_personal cd_saved_personal(cd_arena *arena, const cJSON *report);
/* Replaces those details, other people's home folders and whatever has the form of a credential. */
void cd_redact(cd_arena *arena, cJSON *report, const cd_personal *personal);

/* A finding's evidence and fix, as printable lines. */
cd_strings cd_finding_lines(cd_arena *arena, const cJSON *finding);
/* What the build will use, as printable lines. */
cd_strings cd_overview_lines(cd_arena *arena, const cJSON *report);

/* Leaves out the last findings, and says so, rather than pass `limit` bytes. */
const char *cd_render_markdown(cd_arena *arena, const cJSON *report, size_t limit);
const char *cd_render_annotations(cd_arena *arena, const cJSON *report);
const char *cd_render_junit(cd_arena *arena, const cJSON *report);

typedef struct cd_comment {
    const char *text;
    bool replayable; /* false if the facts did not fit */
} cd_comment;

/* The summary and the JSON, within CD_COMMENT_LIMIT. */
cd_comment cd_render_comment(cd_arena *arena, const cJSON *report);

/* What differs between two parsed reports, as the document of `diff --json`. The caller deletes it. */
cJSON *cd_diff_reports(cd_arena *arena, const cJSON *before, const cJSON *after);
const char *cd_render_diff(cd_arena *arena, const cJSON *diff);

#endif
