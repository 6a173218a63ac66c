/* What `run` makes of the command that it is given. */
#include "repair/repair.h"

#include <string.h>

static const char *program_name(cd_arena *arena, cd_os os, const char *path)
{
    const char *name = cd_path_name(arena, os, path);
    if (os == CD_LINUX)
        return name;
    return cd_lower(arena, cd_ends_with_any_case(name, ".exe") ? cd_copy_part(arena, name, strlen(name) - 4) : name);
}

/* As in pip, pip3 and pip3.12. */
static bool is_version_of(const char *name, const char *program)
{
    const char *version = cd_after_prefix(name, program);
    return version && !version[strspn(version, "0123456789.")];
}

static bool builds_a_python_package(cd_arena *arena, cd_os os, const char *name, cd_strings command)
{
    if (is_version_of(name, "pip") || (cd_equals(name, "uv") && cd_strings_has(command, "pip")))
        return true;
    if (!is_version_of(name, "python") && !cd_equals(name, "py"))
        return false;
    for (size_t i = 1; i < command.count; i++) {
        const char *word = command.items[i];
        const char *module =
            cd_equals(word, "-m") && i + 1 < command.count ? command.items[i + 1] : cd_after_prefix(word, "-m");
        if (module)
            return cd_equals(module, "pip") || cd_equals(module, "build");
        if (!cd_starts_with(word, "-"))
            return cd_equals(cd_path_name(arena, os, word), "setup.py");
    }
    return false;
}

static bool tool_of(cd_arena *arena, cd_os os, cd_strings command, cd_tool *tool)
{
    const char *name = program_name(arena, os, command.items[0]);
    if (cd_equals(name, "nvcc"))
        *tool = CD_TOOL_NVCC;
    else if (is_version_of(name, "cmake"))
        *tool = CD_TOOL_CMAKE;
    else if (cd_equals(name, "msbuild"))
        *tool = CD_TOOL_MSBUILD;
    else if (builds_a_python_package(arena, os, name, command))
        *tool = CD_TOOL_PYTORCH;
    else
        return false;
    return true;
}

void cd_infer_build(cd_arena *arena, cd_os os, cd_strings command, cd_build *build)
{
    cd_tool tool = CD_TOOL_NVCC;
    if (!command.count || !tool_of(arena, os, command, &tool))
        return;
    /* CMake's arguments or cache may yet choose a Visual Studio generator. */
    if (!build->tool_named && !(build->project && tool == CD_TOOL_NVCC)) {
        build->tool = tool;
        build->tool_named = tool != CD_TOOL_CMAKE;
    }
    if (tool == CD_TOOL_NVCC && build->tool == CD_TOOL_NVCC && !build->project)
        build->command = cd_strings_copy(arena, command);
    if (tool == CD_TOOL_CMAKE) {
        build->cmake = cd_or(build->cmake, command.items[0]);
        build->cmake_arguments = cd_strings_copy(arena, (cd_strings){command.items + 1, command.count - 1});
        build->cmake_arguments.known = true;
    }
}

cd_strings cd_options_to_search_again(cd_arena *arena, const cd_diagnosis *diagnosis)
{
    const cd_cmake_cache *cache = &diagnosis->facts->cmake.cache;
    const cd_cmake_setting *nvcc = cd_setting_named(&cache->paths, "CMAKE_CUDA_COMPILER");
    cd_strings arguments = diagnosis->facts->build.cmake_arguments;
    cd_strings other_modes = CD_STRINGS(arena, "--build", "--workflow", "--install", "--open", "-E", "-P");
    bool configures = arguments.count && !cd_strings_has(other_modes, arguments.items[0]);
    if (!configures || !nvcc || !nvcc->searched || cd_version_known(cache->cuda_version))
        return (cd_strings){0};
    /* Some releases cache an empty default where they could not identify the compiler. */
    bool has_no_architectures = cd_has_error(&diagnosis->findings, CD_CMAKE_CUDA_ARCHITECTURES_EMPTY);
    return CD_STRINGS(arena, "-UCMAKE_CUDA_COMPILER", has_no_architectures ? "-UCMAKE_CUDA_ARCHITECTURES" : NULL);
}

/* The endings to try on a name: none on Linux, and those of PATHEXT that can be started on Windows. */
static cd_strings endings_for(cd_arena *arena, cd_os os, const cd_env *env)
{
    cd_strings endings = CD_STRINGS(arena, "");
    if (os == CD_WINDOWS)
        cd_strings_add_all(
            arena, &endings,
            cd_words(arena, cd_lower(arena, cd_or(cd_env_get(env, os, "PATHEXT"), ".com;.exe;.bat;.cmd")), ";"));
    return endings;
}

static cd_strings folders_to_search(cd_arena *arena, cd_os os, const cd_env *env, const char *name)
{
    if (cd_path_has_folder(os, name))
        return CD_STRINGS(arena, "");
    const cd_variable *path = cd_env_find(env, os, "PATH");
    if (os == CD_LINUX)
        return cd_split(arena, path ? path->value : "/bin:/usr/bin", ':');
    /* cmd would look in the current folder first, where a downloaded project may hold a cmake.exe of its own. Here it
       comes last, and only for a name that is typed in full, such as build.bat. */
    cd_strings folders = cd_words(arena, cd_replace(arena, path ? path->value : "", "\"", ""), ";");
    if (strchr(name, '.'))
        cd_strings_add(arena, &folders, ".");
    return folders;
}

const char *cd_locate_command(cd_host *host, cd_arena *arena, const cd_env *env, const char *name)
{
    cd_strings folders = *name ? folders_to_search(arena, host->os, env, name) : (cd_strings){0};
    cd_strings endings = endings_for(arena, host->os, env);
    const char *unusable = NULL;
    CD_EACH (const char, folder, folders) {
        CD_EACH (const char, ending, endings) {
            const char *path = cd_path_join(arena, host->os, folder, cd_format(arena, "%s%s", name, ending));
            cd_file_kind kind = host->file_kind(host, path);
            if (kind == CD_KIND_PROGRAM)
                return path;
            bool is_there = kind == CD_KIND_FILE || (cd_path_has_folder(host->os, name) && kind != CD_KIND_MISSING &&
                                                     kind != CD_KIND_BROKEN_LINK);
            if (is_there && !unusable)
                unusable = path;
        }
    }
    return unusable;
}
