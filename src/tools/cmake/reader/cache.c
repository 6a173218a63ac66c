/* A build folder: CMakeCache.txt, and what CMake wrote down when it identified the CUDA compiler. */
#include "tools/cmake/reader/reader.h"

#include <string.h>

enum { LARGEST_CACHE = 16 * 1024 * 1024, LARGEST_COMPILER_FILE = 1024 * 1024, MOST_PATHS = 200 };

static const char tools[] = "CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER CMAKE_C_COMPILER CMAKE_CXX_COMPILER "
                            "CMAKE_MAKE_PROGRAM CMAKE_GENERATOR_INSTANCE CUDAToolkit_BIN_DIR CUDA_CUDART "
                            "CUDA_TOOLKIT_ROOT_DIR CUDA_NVCC_EXECUTABLE";

/* NAME:TYPE=VALUE */
static void read_entry(cd_arena *arena, const char *line, cd_cmake_settings *entries)
{
    line += strspn(line, " \t");
    const char *value = cd_after(line, "=");
    if (!value || *line == '#' || *line == '/')
        return;
    const char *key = cd_until(arena, line, "=");
    value = cd_trim(arena, value);
    size_t length = strlen(value);
    if (length >= 2 && value[0] == '\'' && value[length - 1] == '\'')
        value = cd_copy_part(arena, value + 1, length - 2);
    *CD_ADD(arena, entries) = (cd_cmake_setting){.name = cd_until(arena, key, ":"),
                                                 .value = value,
                                                 .source = "CMakeCache.txt",
                                                 .origin = CD_BY_CACHE,
                                                 .searched = cd_ends_with(key, ":FILEPATH")};
}

static const char *value_in(const cd_cmake_settings *entries, const char *name)
{
    const cd_cmake_setting *entry = cd_setting_named(entries, name);
    return entry && !cd_is_empty(entry->value) ? entry->value : NULL;
}

/* The host compiler that CUDAHOSTCXX once named is kept only here. */
static void read_identification(const cd_project_reading *reading, cd_cmake_cache *cache, cd_cmake_settings *entries)
{
    cd_arena *arena = reading->arena;
    const char *label =
        cd_format(arena, "CMakeFiles/%s/CMakeCUDACompiler.cmake", cd_version_text(arena, cache->version));
    const char *path = cd_path_join(arena, reading->facts->system.os, cache->folder, label);
    const char *text = cd_read_text(reading->host, arena, path, LARGEST_COMPILER_FILE);
    cd_cmake_script script = {0};
    cd_parse_script(arena, cd_or(text, ""), &script);
    CD_EACH (const cd_statement, statement, script.statements) {
        if (!cd_equals(statement->name, "set") || statement->words.count != 2)
            continue;
        const char *name = statement->words.items[0]->text;
        const char *value = statement->words.items[1]->text;
        if (cd_equals(name, "CMAKE_CUDA_COMPILER_VERSION"))
            cache->cuda_version = cd_version_parse(value);
        else if (cd_is_one_of(name, "CMAKE_CUDA_HOST_COMPILER CMAKE_CUDA_COMPILER_LIBRARY_ROOT") ||
                 (cd_equals(name, "CMAKE_CUDA_COMPILER") && !cd_is_cmake_false(value)))
            *CD_ADD(arena, entries) =
                (cd_cmake_setting){cd_format(arena, CD_IDENTIFIED "%s", name), value, label, CD_BY_CACHE, false};
    }
}

static void keep_paths(const cd_project_reading *reading, const cd_cmake_settings *entries, cd_cmake_cache *cache)
{
    cd_os os = reading->facts->system.os;
    CD_EACH (const cd_cmake_setting, entry, *entries) {
        const char *name = cd_or(cd_after_prefix(entry->name, CD_IDENTIFIED), entry->name);
        bool wanted = cd_is_one_of(name, tools) || (cd_starts_with(name, "CUDA_") && cd_ends_with(name, "_LIBRARY"));
        if (!wanted || !cd_path_is_absolute(os, entry->value) || cd_is_remote_path(os, entry->value) ||
            cd_setting_named(&cache->paths, name) || cache->paths.count >= MOST_PATHS)
            continue;
        cd_cmake_setting *path = CD_ADD(reading->arena, &cache->paths);
        *path = *entry;
        path->name = name;
        /* An instance may be followed by ",version=", and a compiler by its arguments. */
        path->value = cd_until(reading->arena, entry->value, cd_ends_with(name, "_INSTANCE") ? "," : ";");
    }
}

cd_cmake_settings cd_read_cache(const cd_project_reading *reading, const char *folder, cd_cmake_cache *cache)
{
    cd_arena *arena = reading->arena;
    const char *path = cd_path_join(arena, reading->facts->system.os, folder, "CMakeCache.txt");
    const char *text = cd_read_text(reading->host, arena, path, LARGEST_CACHE);
    cd_cmake_settings entries = {.known = text != NULL};
    if (!text)
        return entries;
    cd_strings lines = cd_lines(arena, text);
    CD_EACH (const char, line, lines)
        if (!cd_strings_has(reading->call.forgotten, cd_until(arena, line, ":=")))
            read_entry(arena, line, &entries);

    *cache = (cd_cmake_cache){.folder = folder,
                              .source_folder = value_in(&entries, "CMAKE_HOME_DIRECTORY"),
                              .made_in = value_in(&entries, "CMAKE_CACHEFILE_DIR"),
                              .generator = value_in(&entries, "CMAKE_GENERATOR"),
                              .program = value_in(&entries, "CMAKE_COMMAND")};
    cache->version =
        cd_version_parse(cd_format(arena, "%s.%s.%s", cd_or(value_in(&entries, "CMAKE_CACHE_MAJOR_VERSION"), ""),
                                   cd_or(value_in(&entries, "CMAKE_CACHE_MINOR_VERSION"), ""),
                                   cd_or(value_in(&entries, "CMAKE_CACHE_PATCH_VERSION"), "")));
    read_identification(reading, cache, &entries);
    keep_paths(reading, &entries, cache);
    return entries;
}
