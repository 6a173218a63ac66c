/* The trial build: a small program of our own, built as the described build would be. */
#include "doctor/examine.h"

enum { STEP_SECONDS = 180, KEPT_OUTPUT = 32 * 1024 };

/* <cmath> and <functional> bring out the clashes with glibc and with the C++ library. */
static const char trial_source[] = "#include <cmath>\n"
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
    cd_put(&source, trial_source);
    const char *path = cd_path_join(survey->arena, survey->os, folder, "trial.cu");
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

static void add_arch(cd_arena *arena, cd_strings *command, const cd_arch *arch)
{
    const char *name = cd_arch_text(arena, arch);
    if (arch->kind != CD_ARCH_NUMBERED) {
        cd_strings_add(arena, command, cd_format(arena, "-arch=%s", arch->kind == CD_ARCH_INVALID ? "invalid" : name));
        return;
    }
    if (arch->binary)
        cd_strings_add(arena, command, cd_format(arena, "-gencode=arch=compute_%s,code=sm_%s", name, name));
    if (arch->ptx)
        cd_strings_add(arena, command, cd_format(arena, "-gencode=arch=compute_%s,code=compute_%s", name, name));
}

static void add_library(const cd_toolchain *picked, cd_strings *command, const char *library)
{
    cd_arena *arena = picked->arena;
    cd_location found = cd_find_library(picked, picked->component_folders, library);
    bool linker_finds_it = cd_find_library(picked, picked->library_folders, library).found == CD_YES;
    if (found.path && (picked->os == CD_WINDOWS || !linker_finds_it))
        cd_strings_add(arena, command, cd_format(arena, "-L%s", found.folder));
    if (found.path && picked->os == CD_WINDOWS)
        library = cd_until(arena, cd_path_name(arena, CD_WINDOWS, found.path), ".");
    cd_strings_add(arena, command, cd_format(arena, "-l%s", library));
}

static const char *phase_of(const cd_toolchain *picked)
{
    const char *phase = picked->arguments.phase;
    return phase && !cd_equals(phase, "-lib") ? phase : "-c";
}

cd_strings cd_trial_command(const cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    cd_strings command = CD_STRINGS(arena, picked->nvcc->path);
    /* Not the command's own where a variable overrides it: only the one that counts was checked. */
    const char *ccbin = picked->arguments.ccbin ? cd_or(picked->compiler_choice.named, picked->arguments.ccbin) : NULL;
    if (cd_path_has_folder(picked->os, ccbin))
        ccbin = cd_path_absolute(arena, picked->os, picked->facts->system.current_folder, ccbin);
    if (ccbin)
        cd_strings_add_all(arena, &command, CD_STRINGS(arena, "-ccbin", ccbin));
    cd_strings_add_all(arena, &command, picked->arguments.safe);

    /* Those that nvcc's own options name are in the safe arguments or the variables already. */
    size_t own_archs = picked->archs.count - picked->options.archs.count;
    CD_EACH (const cd_arch, arch, picked->archs)
        if (arch_index < own_archs)
            add_arch(arena, &command, arch);

    bool links = !picked->options.compile_only;
    cd_strings_add_all(
        arena, &command,
        CD_STRINGS(arena, "trial.cu", "-o", links ? "trial" : "trial.o", links ? NULL : phase_of(picked)));
    CD_EACH (const cd_need, need, picked->needs)
        if (links && !need->uncertain && need->component->library)
            add_library(picked, &command, need->component->library);
    return command;
}

void cd_plan_nvcc_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    cd_add_trial_step(survey, plan, cd_trial_command(picked));
    if (!picked->options.compile_only)
        plan->program =
            cd_path_join(survey->arena, survey->os, plan->folder, cd_program_file(survey->arena, survey->os, "trial"));
}

const char *cd_obstacle_to(cd_survey *survey, const cd_toolchain *picked)
{
    const cd_choice *compiler = &picked->compiler_choice;
    if (!picked->nvcc || picked->nvcc->kind == CD_NVCC_FOREIGN ||
        (picked->os == CD_LINUX && cd_kind_at(picked->facts, picked->nvcc->path) == CD_KIND_FILE))
        return "there is no nvcc to run";
    if (!cd_compiles_cuda(&picked->options))
        return "the command compiles no CUDA source";
    if (!cd_is_allowed(survey, picked->nvcc->path))
        return cd_format(survey->arena, "only a file names %s; allow it with --nvcc", picked->nvcc->path);
    /* nvcc hands the name to a shell, so even one that leads nowhere could run something. */
    if (compiler->from_file && !cd_is_allowed(survey, compiler->path))
        return cd_format(survey->arena, "only a file names %s; allow it with --ccbin", compiler->named);
    cd_strings programs = CD_STRINGS(survey->arena, picked->nvcc->path);
    cd_strings_add(survey->arena, &programs, picked->toolkit ? picked->toolkit->nvcc : NULL);
    cd_strings_add(survey->arena, &programs, compiler->path);
    cd_strings_add(survey->arena, &programs, cd_find_part(picked, "ptxas"));
    cd_strings_add(survey->arena, &programs, cd_find_part(picked, "nvlink"));
    CD_EACH (const char, program, programs)
        if (cd_is_allowed(survey, program) && !cd_may_start(survey, program))
            return cd_format(survey->arena, "%s hung before", program);
    return NULL;
}

/* A file's -I, -L and -D can put its own code into the trial's program. */
static bool may_run_program(const cd_facts *facts)
{
    return !facts->build.command_from_file && !facts->options_files.count;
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
        if (survey->facts->build.require_gpu && plan->program && may_run_program(survey->facts))
            cd_probe_kernel_launch(survey, plan->program);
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

void cd_probe_trial(cd_survey *survey, const cd_toolchain *picked)
{
    static void (*const planners[CD_TOOL_COUNT])(cd_survey *, const cd_toolchain *, cd_trial_plan *) = {
        cd_plan_nvcc_trial, cd_plan_cmake_trial, cd_plan_cmake_trial, cd_plan_pytorch_trial};
    cd_trial *trial = &survey->facts->trial;
    trial->reason = survey->facts->build.quick ? "--quick" : cd_obstacle_to(survey, picked);
    if (trial->reason)
        return;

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
        return;
    }
    planners[picked->tool](survey, picked, plan);
    trial->reason = plan->skip_reason;
    if (plan->skip_reason || !plan->steps.count)
        return;
    trial->links = plan->program != NULL;
    CD_EACH (const cd_need, need, picked->needs)
        if (!need->uncertain)
            cd_strings_add(survey->arena, &trial->components, need->component->name);
    run_next_step(survey, plan);
}
