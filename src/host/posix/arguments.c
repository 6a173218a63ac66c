/* Arguments and environments in the form that a new program takes. */
#include "system.h"

char **cd_argument_vector(cd_arena *arena, cd_strings arguments)
{
    char **vector = (char **)cd_alloc(arena, (arguments.count + 1) * sizeof *vector);
    CD_EACH (const char, argument, arguments)
        vector[argument_index] = cd_copy(arena, argument);
    return vector;
}

char **cd_environment_vector(cd_arena *arena, const cd_env *env)
{
    char **vector = (char **)cd_alloc(arena, (env->count + 1) * sizeof *vector);
    CD_EACH (const cd_variable, variable, *env)
        vector[variable_index] = cd_format(arena, "%s=%s", variable->name, cd_or(variable->value, ""));
    return vector;
}

static bool is_text_file(const char *path)
{
    char start[80];
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t size = read(file, start, sizeof start);
    close(file);
    return size >= 0 && !memchr(start, '\0', (size_t)size);
}

char **cd_shell_script_vector(cd_arena *arena, const char *program, cd_strings arguments)
{
    if (!is_text_file(program))
        return NULL;
    cd_strings command = CD_STRINGS(arena, "/bin/sh", program);
    for (size_t i = 1; i < arguments.count; i++)
        cd_strings_add(arena, &command, arguments.items[i]);
    return cd_argument_vector(arena, command);
}
