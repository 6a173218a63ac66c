/* Probes record; they do not judge. */
#ifndef CUDADOCTOR_DOCTOR_EXAMINE_H
#define CUDADOCTOR_DOCTOR_EXAMINE_H

#include "core/survey.h"
#include "core/trial.h"
#include "machine/toolkit/probe.h"

/* Examines this machine as a build in `env` would find it. With `progress`, a terminal shows what is going on. */
cd_facts *cd_examine(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build, bool progress);
/* The same, but a program that hung in the `earlier` examination is not started again. */
cd_facts *cd_examine_again(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build, bool progress,
                           const cd_facts *earlier);

/* The subjects, in the order in which cd_examine calls them. All that they ask is awaited before any build is
   resolved. */
void cd_probe_system(cd_survey *survey);
void cd_probe_environment(cd_survey *survey);
void cd_probe_temp_folder(cd_survey *survey);
void cd_probe_options_files(cd_survey *survey);
/* Asks PATH's gcc ahead of its turn, unless another is named, since its answer takes the longest. */
void cd_probe_default_compiler(cd_survey *survey);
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

#endif
