/* nvcc, started from this shell. */
#include "core/toolchain.h"

static cd_choice search_path(const cd_toolchain *picked)
{
    cd_choice choice = cd_choose_from_path(picked, "nvcc");
    cd_strings entries = cd_split(picked->arena, cd_variable_of(picked, "PATH"), ':');
    const char *here = cd_path_join(picked->arena, picked->os, picked->facts->system.current_folder, "nvcc");
    if (!choice.path && (cd_strings_has(entries, ".") || cd_strings_has(entries, "")) &&
        cd_nvcc_at(picked->facts, here))
        return (cd_choice){.source = "PATH's entry for the current folder", .from_file = true, .path = here};
    return choice;
}

void cd_resolve_nvcc(cd_toolchain *picked)
{
    const cd_build *build = &picked->facts->build;
    cd_choice nvcc = cd_choose(picked, build->nvcc, "--nvcc");
    cd_strings arguments = {0};
    CD_EACH (const char, word, build->command) {
        if (word_index) {
            cd_strings_add(picked->arena, &arguments, word);
        } else if (!nvcc.named && cd_path_has_folder(picked->os, word)) {
            nvcc = cd_choose(picked, word, "the command line");
            nvcc.from_file = build->command_from_file;
        }
    }
    if (!nvcc.named)
        nvcc = search_path(picked);
    picked->available = true;
    cd_resolve_nvcc_run(picked, nvcc, cd_choose(picked, build->ccbin, "--ccbin"), arguments);
}
