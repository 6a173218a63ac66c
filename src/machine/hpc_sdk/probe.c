/* NVIDIA's HPC SDK. It is known by its folders, since sites install it under any prefix. */
#include "machine/hpc_sdk/hpc_sdk.h"

enum { DEEPEST_PROGRAM = 5 };

static bool holds(const cd_survey *survey, const char *folder, const char *name)
{
    return cd_is_folder(survey, cd_path_join(survey->arena, CD_LINUX, folder, name));
}

static const char *release_folder_of(const cd_survey *survey, const char *path)
{
    for (int depth = 0; depth < DEEPEST_PROGRAM && !cd_equals(path, "/"); depth++) {
        const char *name = cd_path_name(survey->arena, CD_LINUX, path);
        path = cd_path_parent(survey->arena, CD_LINUX, path);
        bool is_part = cd_equals(name, "cuda") || cd_equals(name, "compilers");
        if (is_part && holds(survey, path, "cuda") &&
            (holds(survey, path, "math_libs") || holds(survey, path, "compilers")))
            return path;
    }
    return NULL;
}

const cd_hpc_sdk *cd_note_hpc_sdk(cd_survey *survey, const char *path)
{
    const cd_hpc_sdk *known = cd_hpc_sdk_holding(survey->facts, path);
    const char *root = known || survey->os != CD_LINUX ? NULL : release_folder_of(survey, path);
    if (!root)
        return known;

    cd_hpc_sdk *sdk = CD_ADD(survey->arena, &survey->facts->hpc_sdks);
    sdk->root = root;
    sdk->cuda_versions.known = true;
    cd_strings folders = cd_glob(survey, root, "cuda/*");
    CD_EACH (const char, folder, folders) {
        const char *name = cd_path_name(survey->arena, CD_LINUX, folder);
        if (cd_version_known(cd_version_parse(name)))
            cd_strings_add(survey->arena, &sdk->cuda_versions, name);
    }
    return sdk;
}
