/* Probes record; they do not judge. */
#ifndef CUDADOCTOR_PROBE_H
#define CUDADOCTOR_PROBE_H

#include <cudadoctor/resolve.h>

/* Examines this machine as a build in `env` would find it. With `progress`, a terminal shows what is going on. */
cd_facts *cd_examine(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build, bool progress);
/* The same, but a program that hung in the `earlier` examination is not started again. */
cd_facts *cd_examine_again(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build, bool progress,
                           const cd_facts *earlier);

/* The rest is for the probes themselves. */

typedef struct cd_query cd_query;

typedef struct cd_survey {
    cd_arena *arena;
    cd_host *host;
    cd_os os;
    cd_facts *facts;
    cd_env env;          /* the user's whole environment */
    cd_env child_env;    /* the same for children: temporary files go to the scratch folder, and PATH is absolute */
    cd_strings path;     /* the folders of PATH */
    const char *scratch; /* NULL if the temporary folder is unusable */
    cd_strings allowed;
    cd_strings hung;
    cd_strings asked_compilers;
    CD_LIST(cd_query) queries;
    size_t queries_done;
    bool progress;
} cd_survey;

/* Records what is at the path, once. */
cd_place *cd_note_place(cd_survey *survey, const char *path);
/* Records each of the folders that holds this program (named without ".exe"), and gives the paths. */
cd_strings cd_note_program(cd_survey *survey, cd_strings folders, const char *name);
/* The same for PATH, and they may be started. */
cd_strings cd_note_on_path(cd_survey *survey, const char *name);
/* Record which of the known components' files the folder holds. */
void cd_note_headers(cd_survey *survey, const char *folder);
void cd_note_libraries(cd_survey *survey, const char *folder);
/* After cd_note_libraries: the same for one more library, as -l names it. */
void cd_note_library(cd_survey *survey, const char *folder, const char *library);

/* What ~ means to the user's shell; NULL if unknown. */
const char *cd_home_folder(const cd_survey *survey);

/* These three record nothing. */
bool cd_is_file(const cd_survey *survey, const char *path);
bool cd_is_folder(const cd_survey *survey, const char *path);
/* The existing paths, sorted, that match `pattern` below `folder`. Each part of it may hold one star. */
cd_strings cd_glob(const cd_survey *survey, const char *folder, const char *pattern);

/* Only a program that the user's PATH, variables or options name, or that lies in an installation that discovery
   found, may be allowed. No other is ever started. */
void cd_allow(cd_survey *survey, const char *program);
bool cd_is_allowed(const cd_survey *survey, const char *program);
/* Whether it was allowed, and has not hung. */
bool cd_may_start(const cd_survey *survey, const char *program);

/* A job with the survey's limits, environment and folder, for the caller to adjust before it is started. */
cd_job *cd_new_job(cd_survey *survey, cd_strings argv);
/* The children's environment, less some variables. */
const cd_env *cd_env_without(cd_survey *survey, cd_strings names);
/* Gets a job that exited, with any code. One that hung or crashed goes to the facts' failures instead. */
typedef void cd_answer_reader(cd_survey *survey, const cd_job *job, void *subject);
/* Starts the job beside the others, if its program may be started. `read` runs within cd_await, and may ask more. */
bool cd_ask(cd_survey *survey, cd_job *job, cd_answer_reader *read, void *subject);
void cd_await(cd_survey *survey);
/* The start and the end of a program's output, in about `limit` bytes. */
const char *cd_kept_output(const cd_survey *survey, const char *output, size_t limit);

/* Records an nvcc and its toolkit; NULL if there is no such file. Without `trusted`, it is started only if discovery
   finds it too. */
const cd_nvcc *cd_note_nvcc(cd_survey *survey, const char *path, bool trusted);
/* Asks the toolkit for its version, architectures and standards. */
void cd_ask_toolkit(cd_survey *survey, cd_toolkit *toolkit);
/* Asks for a dry run, which shows what the wrapper starts and what it adds. */
void cd_ask_wrapper(cd_survey *survey, cd_nvcc *nvcc);
/* For questions to nvcc that the user's own flags would spoil. */
const cd_env *cd_env_without_nvcc_flags(cd_survey *survey);
/* Sets nvcc's folders from the variables of its profile or of its dry run, and notes what they hold. */
void cd_note_nvcc_settings(cd_survey *survey, cd_nvcc *nvcc, const cd_env *variables);
/* The variables of the nvcc.profile in that folder; not `known` if there is none. */
cd_env cd_read_profile(cd_survey *survey, const char *here);
/* Records the HPC SDK release that holds this real path, if one does. */
const cd_hpc_sdk *cd_note_hpc_sdk(cd_survey *survey, const char *path);
void cd_note_hpc_sdk_toolkits(cd_survey *survey);
/* Records the versions and limits in a folder that holds cuda_runtime.h. */
void cd_note_cuda_headers(cd_survey *survey, const char *folder);
/* Once a compiler turns out to use a recent glibc: records whether each toolkit's math header agrees with it. */
void cd_note_math_headers(cd_survey *survey);
/* Records every GCC and Clang that is installed, without starting any. */
void cd_list_compilers(cd_survey *survey);
/* Asks a GCC-like compiler what it is, if it may be started. */
void cd_note_compiler(cd_survey *survey, const char *path);

/* The subjects, in the order in which cd_examine calls them. All that they ask is awaited before any build is
   resolved. */
void cd_probe_system(cd_survey *survey);
void cd_probe_environment(cd_survey *survey);
void cd_probe_temp_folder(cd_survey *survey);
void cd_probe_options_files(cd_survey *survey);
void cd_probe_windows(cd_survey *survey); /* on Windows only; also notes the toolkits that only Windows records */
void cd_probe_cmake(cd_survey *survey);   /* also reads the project, which may decide facts->build.tool */
void cd_probe_torch(cd_survey *survey);
void cd_probe_toolkits(cd_survey *survey);
/* These two follow once those are answered. */
void cd_probe_cmake_search(cd_survey *survey);
/* Resolves every build, and notes the host compilers and the folders that each would search. */
void cd_probe_toolchains(cd_survey *survey);
/* These run beside the trial. */
void cd_probe_dry_run(cd_survey *survey, const cd_toolchain *picked);
void cd_probe_vcvars(cd_survey *survey, const cd_toolchain *picked); /* on Windows only, also with --quick */
void cd_probe_driver(cd_survey *survey);
/* After a trial that passed, with --require gpu. */
void cd_probe_kernel_launch(cd_survey *survey, const char *program);

/* A trial is jobs that run one after the other, in a folder that holds trial.cu. Its program launches a kernel, and
   prints "ok", or "error NUMBER: TEXT" and exits with 1. */
typedef struct cd_trial_plan {
    const char *folder;
    CD_LIST(cd_job) steps;
    const char *program;     /* what the steps build; NULL if they do not link */
    const char *skip_reason; /* instead of steps */
} cd_trial_plan;

/* Starts the trial of the judged build; cd_await finishes it, and fills in facts->trial. */
void cd_probe_trial(cd_survey *survey, const cd_toolchain *picked);
/* Why this build's programs cannot be started; NULL if they can. */
const char *cd_obstacle_to(cd_survey *survey, const cd_toolchain *picked);
cd_job *cd_add_trial_step(cd_survey *survey, cd_trial_plan *plan, cd_strings argv);
/* nvcc's command for trial.cu with this build's safe arguments, architectures and needs. */
cd_strings cd_trial_command(const cd_toolchain *picked);
void cd_plan_nvcc_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan);
void cd_plan_cmake_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan); /* msbuild's too */
void cd_plan_pytorch_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan);

/* Parsers of a toolkit's own text. */
cd_version cd_parse_nvcc_version(const char *output);
void cd_parse_host_config(cd_arena *arena, const char *text, cd_headers *headers);
/* The variables that nvcc.profile defines, given those that nvcc starts with. */
cd_env cd_parse_profile(cd_arena *arena, const char *text, const cd_env *given);
/* The variables that a dry run prints; `commands` gets its other "#$" lines. */
cd_env cd_parse_dry_run(cd_arena *arena, const char *output, cd_strings *commands);

#endif
