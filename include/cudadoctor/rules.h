/* Judging. Pure: the same facts give the same findings on any system. */
#ifndef CUDADOCTOR_RULES_H
#define CUDADOCTOR_RULES_H

#include <cudadoctor/findings.h>
#include <cudadoctor/resolve.h>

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

/* Fixes that several groups share. Each uses the means that this build tool obeys, and sets the summary. */
void cd_fix_use_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);
void cd_fix_use_compiler(cd_finding *finding, const cd_toolchain *picked, const cd_compiler *compiler);
/* Installs part of the picked toolkit, the way that the toolkit was installed. */
void cd_fix_install_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages);
void cd_fix_reinstall_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages);
void cd_fix_permissions(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);
/* An unknown release, or a major version of 0, stands for the default one. */
void cd_fix_install_toolkit(cd_finding *finding, const cd_toolchain *picked, cd_version release);
void cd_fix_install_compiler(cd_finding *finding, const cd_toolchain *picked, int major);

/* `env` and `run` would start a program that a change names. If only a file named that, this adds a step, so that they
   leave the fix alone. */
void cd_fix_leave_trust_to_user(cd_finding *finding, const cd_facts *facts);

/* Pieces of fixes, which leave the summary alone. */
void cd_fix_select_compiler(cd_finding *finding, const cd_toolchain *picked, const char *path);
/* Lets the linker and the loader find the libraries in the folder. */
void cd_fix_library_folder(cd_finding *finding, const cd_toolchain *picked, const char *folder);
/* Puts sudo in front, unless the user is root. */
cd_strings cd_as_administrator(const cd_facts *facts, cd_arena *arena, cd_strings argv);
/* Adds the step that installs a system package, if the package manager is known. */
void cd_fix_system_package(cd_finding *finding, const cd_facts *facts, const char *package);
/* Adds an option to NVCC_APPEND_FLAGS, and keeps those that are there. */
void cd_fix_add_nvcc_flag(cd_finding *finding, const cd_toolchain *picked, const char *flag);

#endif
