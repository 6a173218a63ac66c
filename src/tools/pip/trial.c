/* The trial of a PyTorch extension: the commands that cpp_extension would run, on a file without torch's own headers,
   which take a minute to compile. */
#include "core/files.h"
#include "tools/pip/probe.h"
#include "tools/pip/resolve.h"

static cd_strings common_flags(cd_arena *arena)
{
    return CD_STRINGS(arena, "-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_HALF_CONVERSIONS__",
                      "-D__CUDA_NO_BFLOAT16_CONVERSIONS__", "-D__CUDA_NO_HALF2_OPERATORS__",
                      "--expt-relaxed-constexpr");
}

/* An extension is a shared library, but only a program can launch a kernel. */
static cd_strings link_command(const cd_toolchain *picked, const char *linker)
{
    cd_arena *arena = picked->arena;
    cd_strings command = CD_STRINGS(arena, linker, "trial.o", "-o", "trial");
    if (!picked->facts->build.require_gpu)
        cd_strings_add(arena, &command, "-shared");
    CD_EACH (const char, folder, picked->arguments.library_folders)
        cd_strings_add(arena, &command, cd_format(arena, "-L%s", folder));
    CD_EACH (const cd_need, need, picked->needs) {
        const char *library = need->uncertain ? NULL : need->component->library;
        cd_location found = library ? cd_find_library(picked, picked->component_folders, library) : (cd_location){0};
        if (found.folder && cd_ends_with(found.folder, "stubs"))
            cd_strings_add_once(arena, &command, cd_format(arena, "-L%s", found.folder));
        if (library)
            cd_strings_add(arena, &command, cd_format(arena, "-l%s", library));
    }
    return command;
}

static void plan_linux(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    cd_toolchain compiling = *picked;
    compiling.options.compile_only = true;
    cd_strings command = picked->cuda->trial_command(&compiling);
    cd_strings_add_all(survey->arena, &command, common_flags(survey->arena));
    cd_strings_add_all(survey->arena, &command, CD_STRINGS(survey->arena, "--compiler-options", "-fPIC"));
    cd_add_trial_step(survey, plan, command);

    const cd_compiler *cxx = cd_compiler_at(survey->facts, cd_torch_cxx(picked).path);
    if (cxx && cxx->family != CD_FAMILY_UNKNOWN) {
        cd_add_trial_step(survey, plan, link_command(picked, cxx->path));
        plan->program = cd_path_in(survey, plan->folder, "trial");
    }
}

/* Outside a developer prompt setuptools activates Visual Studio. Here nvcc does that, once it is given the same cl. */
static void plan_windows(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    cd_toolchain building = *picked;
    if (!cd_variable_of(picked, "VSCMD_ARG_TGT_ARCH")) {
        building.arguments.ccbin = cd_or(picked->arguments.ccbin, picked->compiler_choice.path);
        building.arguments.safe = (cd_strings){0};
        CD_EACH (const char, argument, picked->arguments.safe)
            if (!cd_equals(argument, "--use-local-env"))
                cd_strings_add(survey->arena, &building.arguments.safe, argument);
    }
    cd_plan_compiler_trial(survey, &building, plan);
    cd_strings *command = &plan->steps.items[0]->argv;
    cd_strings_add_all(survey->arena, command, common_flags(survey->arena));
    cd_strings_add_all(survey->arena, command, CD_STRINGS(survey->arena, "-Xcompiler", "/MD,/EHsc"));
}

void cd_plan_pytorch_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    if (survey->os == CD_WINDOWS)
        plan_windows(survey, picked, plan);
    else
        plan_linux(survey, picked, plan);
}
