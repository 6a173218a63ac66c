/* Where a build finds headers, libraries and the toolkit's own programs. */
#include "core/toolchain.h"

static cd_location find(const cd_toolchain *picked, cd_strings folders, cd_strings files, bool are_libraries)
{
    bool saw_everything = folders.known;
    CD_EACH (const char, folder, folders) {
        const cd_place *place = cd_place_at(picked->facts, folder);
        cd_strings held = !place ? (cd_strings){0} : are_libraries ? place->libraries : place->headers;
        CD_EACH (const char, file, files)
            if (cd_strings_has(held, file))
                return (cd_location){CD_YES, folder, cd_path_join(picked->arena, picked->os, folder, file)};
        bool is_no_folder = place && place->kind != CD_KIND_FOLDER && place->kind != CD_KIND_UNKNOWN;
        saw_everything = saw_everything && (held.known || is_no_folder);
    }
    return (cd_location){.found = saw_everything ? CD_NO : CD_UNKNOWN};
}

cd_location cd_find_header(const cd_toolchain *picked, cd_strings folders, const char *header)
{
    return find(picked, folders, CD_STRINGS(picked->arena, header), false);
}

cd_location cd_find_library(const cd_toolchain *picked, cd_strings folders, const char *library)
{
    return find(picked, folders, cd_library_files(picked->arena, picked->os, library), true);
}

cd_answer cd_has_component(const cd_toolchain *picked, const cd_component *component)
{
    if (!component->header && !component->library)
        return CD_UNKNOWN;
    cd_answer header = CD_YES;
    cd_answer library = CD_YES;
    if (component->header)
        header = cd_find_header(picked, picked->include_folders, component->header).found;
    if (component->library && !picked->options.compile_only)
        library = cd_find_library(picked, picked->component_folders, component->library).found;
    if (header == CD_NO || library == CD_NO)
        return CD_NO;
    return header == CD_YES && library == CD_YES ? CD_YES : CD_UNKNOWN;
}

const cd_headers *cd_own_headers(const cd_facts *facts, const cd_toolkit *toolkit)
{
    const cd_nvcc *nvcc = cd_nvcc_at(facts, toolkit->nvcc);
    for (size_t i = 0; nvcc && i < nvcc->include_folders.count; i++) {
        const cd_headers *headers = cd_headers_at(facts, nvcc->include_folders.items[i]);
        if (headers)
            return headers;
    }
    return toolkit->layout == CD_LAYOUT_DEBIAN ? cd_headers_at(facts, "/usr/include") : NULL;
}

const char *cd_find_part(const cd_toolchain *picked, const char *name)
{
    const char *cicc_folder = picked->settings && cd_equals(name, "cicc") ? picked->settings->cicc_folder : NULL;
    cd_strings folders = cicc_folder ? CD_STRINGS(picked->arena, cicc_folder) : picked->program_folders;
    return cd_find_program(picked->arena, picked->facts, folders, name);
}

cd_strings cd_parts_run_by(const cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    const char *phase = picked->options.phase;
    const char *linker = picked->options.compile_only ? NULL : "nvlink";
    if (!cd_compiles_cuda(&picked->options) || cd_equals(phase, "-E") || cd_starts_with(phase, "-M"))
        return CD_STRINGS(arena, linker, "fatbinary");
    if (cd_equals(phase, "-ptx") || cd_ends_with(phase, "ir"))
        return CD_STRINGS(arena, "cicc");
    if (cd_equals(phase, "-cubin"))
        return CD_STRINGS(arena, "cicc", "ptxas");
    return CD_STRINGS(arena, "cicc", "cudafe++", "ptxas", "fatbinary", linker);
}

cd_strings cd_missing_parts(const cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    cd_strings missing = {0};
    if (!picked->toolkit || !picked->program_folders.known || !cd_knows_path(picked))
        return missing;

    bool links = !picked->options.compile_only;
    cd_strings programs = cd_parts_run_by(picked);
    CD_EACH (const char, program, programs)
        if (!cd_find_part(picked, program))
            cd_strings_add(arena, &missing, program);

    if (links && cd_is_gone(picked->facts, cd_path_join(arena, picked->os, picked->settings->here, CD_LINK_STUB)))
        cd_strings_add(arena, &missing, CD_LINK_STUB);

    cd_strings headers = CD_STRINGS(arena, "cuda_runtime.h", "crt/host_config.h");
    CD_EACH (const char, header, headers)
        if (cd_compiles_cuda(&picked->options) &&
            cd_find_header(picked, picked->include_folders, header).found == CD_NO)
            cd_strings_add(arena, &missing, header);
    return missing;
}

cd_strings cd_root_guesses(cd_arena *arena, cd_os os, const char *value)
{
    cd_strings entries = cd_words(arena, value, os == CD_WINDOWS ? ";\"\r\n" : ":;\"'\r\n");
    cd_strings guesses = {0};
    CD_EACH (const char, entry, entries) {
        const char *folder = cd_trim(arena, entry);
        const char *name = cd_lower(arena, cd_path_name(arena, os, folder));
        if (cd_starts_with(name, "nvcc")) {
            folder = cd_path_parent(arena, os, folder);
            name = cd_path_name(arena, os, folder);
        }
        bool is_below = cd_strings_has(CD_STRINGS(arena, "bin", "include", "lib", "lib64"), name);
        cd_strings_add(arena, &guesses, is_below ? cd_path_parent(arena, os, folder) : folder);
    }
    return guesses;
}

cd_strings cd_runtime_libraries(const cd_toolchain *picked)
{
    const cd_nvcc_options *options = &picked->options;
    cd_strings libraries = {0};
    if (options->compile_only)
        return libraries;
    if (!options->runtime || cd_equals(options->runtime, "static"))
        cd_strings_add(picked->arena, &libraries, "cudart_static");
    else if (cd_equals(options->runtime, "shared"))
        cd_strings_add(picked->arena, &libraries, "cudart");
    if (!cd_equals(options->device_runtime, "none"))
        cd_strings_add(picked->arena, &libraries, "cudadevrt");
    return libraries;
}

const char *cd_hidden_runtime_folder(const cd_toolchain *picked)
{
    cd_strings lib = CD_STRINGS(picked->arena, cd_path_join(picked->arena, picked->os, picked->toolkit->root, "lib"));
    if (cd_find_library(picked, picked->library_folders, "cudart_static").found != CD_NO)
        return NULL;
    return cd_find_library(picked, lib, "cudart_static").folder;
}
