/* What nvcc makes of the build's options, without building. */
#include "doctor/examine.h"

enum { KEPT_OUTPUT = 32 * 1024 };

static void read_dry_run(cd_survey *survey, const cd_job *job, void *subject)
{
    (void)subject;
    cd_dry_run *dry_run = &survey->facts->dry_run;
    dry_run->passed = cd_answer_of(job->exit_code == 0);
    dry_run->command = cd_join(survey->arena, job->argv, " ");
    dry_run->output = cd_kept_output(survey, job->output, KEPT_OUTPUT);
}

static void read_refusal(cd_survey *survey, const cd_job *job, void *subject)
{
    (void)subject;
    survey->facts->dry_run.unknown_option = cd_until(survey->arena, cd_after(job->output, "Unknown option '"), "'\r\n");
}

/* With no input file, nvcc checks its options and stops, so even those that a trial leaves out are safe here. */
static void ask_about_unlisted_options(cd_survey *survey, const cd_toolchain *picked)
{
    if (picked->tool != CD_TOOL_NVCC || !picked->nvcc || !picked->options.unlisted.count)
        return;
    cd_strings command = CD_STRINGS(survey->arena, picked->nvcc->path, "--dryrun", "--use-local-env");
    cd_strings_add_all(survey->arena, &command, picked->options.unlisted);
    cd_job *job = cd_new_job(survey, command);
    job->env = cd_env_without_nvcc_flags(survey);
    (void)cd_ask(survey, job, read_refusal, NULL);
}

void cd_probe_dry_run(cd_survey *survey, const cd_toolchain *picked)
{
    ask_about_unlisted_options(survey, picked);
    /* On Windows even a dry run calls vcvars, which takes seconds. */
    bool too_slow = survey->os == CD_WINDOWS && (survey->facts->build.quick || picked->tool != CD_TOOL_NVCC);
    if (too_slow || !survey->scratch || cd_obstacle_to(survey, picked))
        return;
    cd_strings command = cd_trial_command(picked);
    cd_strings_add(survey->arena, &command, "--dryrun");
    (void)cd_ask(survey, cd_new_job(survey, command), read_dry_run, NULL);
}
