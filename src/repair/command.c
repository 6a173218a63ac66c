/* Finding the program of `run`'s command, as a shell would. */
#include "repair/repair.h"

#include <string.h>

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
