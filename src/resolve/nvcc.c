/* nvcc, started from this shell. */
#include <cudadoctor/resolve.h>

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
        nvcc = cd_choose_from_path(picked, "nvcc");
    picked->available = true;
    cd_resolve_nvcc_run(picked, nvcc, cd_choose(picked, build->ccbin, "--ccbin"), arguments);
}
