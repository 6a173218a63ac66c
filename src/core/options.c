/* Questions about a command line that every CUDA compiler answers alike. */
#include "core/options.h"

bool cd_compiles_cuda(const cd_compile_options *options)
{
    if (options->language)
        return cd_equals(options->language, "cu");
    CD_EACH (const char, input, options->inputs)
        if (cd_ends_with_any_case(input, ".cu"))
            return true;
    return !options->inputs.count;
}

const char *cd_command_folder(cd_arena *arena, const cd_facts *facts)
{
    const char *current = facts->system.current_folder;
    return cd_or(cd_path_absolute(arena, facts->system.os, current, facts->build.command_folder), current);
}
