/* Judging. Pure: the same facts give the same findings on any system. */
#ifndef CUDADOCTOR_DOCTOR_JUDGE_H
#define CUDADOCTOR_DOCTOR_JUDGE_H

#include "core/findings.h"
#include "core/fixes.h"
#include "core/toolchain.h"

/* How one build tool would fare on this machine. */
typedef struct cd_outlook {
    const cd_toolchain *toolchain;
    cd_rule_id first_error; /* CD_NO_RULE if it should work */
} cd_outlook;

typedef struct cd_diagnosis {
    const cd_facts *facts;      /* `explain` leaves all but the log unknown */
    const cd_toolchain *picked; /* NULL from `explain`, as are the outlooks' toolchains */
    cd_outlook outlooks[CD_TOOL_COUNT];
    cd_findings findings; /* root cause first */
} cd_diagnosis;

cd_diagnosis *cd_judge(cd_arena *arena, const cd_facts *facts);

/* The page of a rule, from docs/rules; NULL for an unknown id. */
const char *cd_rule_page_text(const char *id);

/* The groups of rules. Each runs for every build tool, in this order, and may look at what is already in `out`. */
void cd_judge_toolkit_choice(const cd_toolchain *picked, cd_findings *out);
void cd_judge_hpc_sdk(const cd_toolchain *picked, cd_findings *out);
void cd_judge_toolkit(const cd_toolchain *picked, cd_findings *out);
void cd_judge_command_line(const cd_toolchain *picked, cd_findings *out);
void cd_judge_host_compiler(const cd_toolchain *picked, cd_findings *out); /* on Linux only */
void cd_judge_windows(const cd_toolchain *picked, cd_findings *out);       /* on Windows only; all about cl.exe too */
void cd_judge_libraries(const cd_toolchain *picked, cd_findings *out);
void cd_judge_cmake(const cd_toolchain *picked, cd_findings *out);
void cd_judge_pytorch(const cd_toolchain *picked, cd_findings *out);
void cd_judge_driver(const cd_toolchain *picked, cd_findings *out);
void cd_judge_failed_probes(const cd_toolchain *picked, cd_findings *out);
/* For the judged build only: lets the trial have the last word, then adds the causes in facts->log, in order. */
void cd_judge_trial(const cd_toolchain *picked, cd_findings *out);
void cd_judge_log(const cd_toolchain *picked, cd_findings *out);

/* Shared between the groups. */
bool cd_lost_its_profile(const cd_toolchain *picked);
bool cd_is_in_math_libs(const cd_toolchain *picked, const cd_component *component);
/* Whether objects from the two would need different C++ libraries. */
bool cd_compilers_differ(const cd_compiler *a, const cd_compiler *b);
/* The one cuda-path-mismatch warning, to which the caller adds evidence. `who` reads like "CUDA_HOME names". */
cd_finding *cd_add_toolkit_mismatch(const cd_toolchain *picked, cd_findings *out, const cd_toolkit *other,
                                    const char *who);

#endif
