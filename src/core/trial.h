/* Planning and running the trial build. */
#ifndef CUDADOCTOR_CORE_TRIAL_H
#define CUDADOCTOR_CORE_TRIAL_H

#include "core/survey.h"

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

#endif
