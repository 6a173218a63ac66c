/* The trial build: a small program of our own, built as the described build would be. */
#include "core/trial.h"
#include "core/build_tool.h"
#include "core/observed.h"

enum { STEP_SECONDS = 180, KEPT_OUTPUT = 32 * 1024 };

/* <cmath> and <functional> bring out the clashes with glibc and with the C++ library. */
const char cd_trial_source[] = "#include <cmath>\n"
                               "#include <cstdio>\n"
                               "#include <functional>\n"
                               "__global__ void kernel() {}\n"
                               "int main()\n"
                               "{\n"
                               "    kernel<<<1, 1>>>();\n"
                               "    cudaError_t error = cudaGetLastError();\n"
                               "    if (error == cudaSuccess)\n"
                               "        error = cudaDeviceSynchronize();\n"
                               "    if (error == cudaSuccess)\n"
                               "        std::puts(\"ok\");\n"
                               "    else\n"
                               "        std::printf(\"error %d: %s\\n\", (int)error, cudaGetErrorString(error));\n"
                               "    return error != cudaSuccess;\n"
                               "}\n";

static bool write_source(cd_survey *survey, const cd_toolchain *picked, const char *folder)
{
    cd_buffer source = {.arena = survey->arena};
    CD_EACH (const cd_need, need, picked->needs)
        if (!need->uncertain && need->component->header)
            cd_put_format(&source, "#include <%s>\n", need->component->header);
    cd_put(&source, cd_trial_source);
    const char *path = cd_path_in(survey, folder, "trial.cu");
    return survey->host->write_file(survey->host, path, source.text, source.length);
}

cd_job *cd_add_trial_step(cd_survey *survey, cd_trial_plan *plan, cd_strings argv)
{
    cd_job *job = cd_new_job(survey, argv);
    job->folder = plan->folder;
    if (!survey->facts->build.timeout_seconds)
        job->timeout_ms = STEP_SECONDS * 1000;
    return CD_APPEND(survey->arena, &plan->steps, job);
}

void cd_plan_compiler_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    cd_add_trial_step(survey, plan, picked->cuda->trial_command(picked));
    if (!picked->options.compile_only)
        plan->program = cd_path_in(survey, plan->folder, cd_program_file(survey->arena, survey->os, "trial"));
}

static void run_next_step(cd_survey *survey, cd_trial_plan *plan);

static void read_step(cd_survey *survey, const cd_job *job, void *subject)
{
    cd_trial_plan *plan = subject;
    cd_trial *trial = &survey->facts->trial;
    trial->reason = NULL;
    if (job->exit_code) {
        trial->output = cd_kept_output(survey, job->output, KEPT_OUTPUT);
    } else if (trial->commands.count < plan->steps.count) {
        run_next_step(survey, plan);
    } else {
        trial->status = CD_PASSED;
    }
}

/* The trial counts as failed until a step says otherwise, because one that hangs is never read. */
static void run_next_step(cd_survey *survey, cd_trial_plan *plan)
{
    cd_trial *trial = &survey->facts->trial;
    cd_job *job = plan->steps.items[trial->commands.count];
    cd_strings_add(survey->arena, &trial->commands, cd_join(survey->arena, job->argv, " "));
    trial->status = CD_FAILED;
    trial->reason = "it did not finish";
    if (!cd_ask(survey, job, read_step, plan)) {
        trial->status = CD_SKIPPED;
        trial->reason = cd_format(survey->arena, "%s may not be started", job->argv.items[0]);
    }
}

const char *cd_probe_trial(cd_survey *survey, const cd_toolchain *picked)
{
    cd_trial *trial = &survey->facts->trial;
    trial->reason = survey->facts->build.quick ? "--quick" : picked->cuda->obstacle(survey, picked);
    if (trial->reason)
        return NULL;

    cd_trial_plan *plan = CD_NEW(survey->arena, cd_trial_plan);
    plan->folder = survey->scratch;
    if (!plan->folder || !write_source(survey, picked, plan->folder)) {
        cd_temp_folder *temp = &survey->facts->temp;
        if (plan->folder)
            temp->problem = cd_format(survey->arena, "cannot be written to (%s)",
                                      survey->host->last_error(survey->host, survey->arena));
        temp->usable = temp->problem ? CD_NO : CD_UNKNOWN;
        trial->status = temp->problem ? CD_FAILED : CD_SKIPPED;
        trial->reason = "there is no usable temporary folder";
        return NULL;
    }
    bool is_tools_own = picked->tool->plan_trial && !cd_is_observed(picked);
    (is_tools_own ? picked->tool->plan_trial : cd_plan_compiler_trial)(survey, picked, plan);
    trial->reason = plan->skip_reason;
    if (plan->skip_reason || !plan->steps.count)
        return NULL;
    trial->links = plan->program != NULL;
    CD_EACH (const cd_need, need, picked->needs)
        if (!need->uncertain)
            cd_strings_add(survey->arena, &trial->components, need->component->name);
    run_next_step(survey, plan);
    return plan->program;
}
