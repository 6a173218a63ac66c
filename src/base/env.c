#include "base/base.h"
#include "base/utf8.h"

static bool same_name(cd_os os, const char *a, const char *b)
{
    return os == CD_WINDOWS ? cd_equals_any_case(a, b) : cd_equals(a, b);
}

const cd_variable *cd_env_find(const cd_env *env, cd_os os, const char *name)
{
    CD_EACH (const cd_variable, variable, *env)
        if (same_name(os, variable->name, name))
            return variable;
    return NULL;
}

const char *cd_env_get(const cd_env *env, cd_os os, const char *name)
{
    const cd_variable *variable = cd_env_find(env, os, name);
    return variable && !cd_is_empty(variable->value) ? variable->value : NULL;
}

cd_strings cd_env_list(cd_arena *arena, const cd_env *env, cd_os os, const char *name)
{
    const char separators[] = {cd_path_list_separator(os), '\0'};
    return cd_words(arena, cd_env_get(env, os, name), separators);
}

void cd_env_set(cd_arena *arena, cd_env *env, cd_os os, const char *name, const char *value)
{
    const cd_variable *old = cd_env_find(env, os, name);
    cd_variable *variable = CD_NEW(arena, cd_variable);
    *variable = (cd_variable){old ? old->name : name, value, cd_character_count(value)};
    size_t kept = 0;
    CD_EACH (cd_variable, other, *env) {
        if (other == old && value)
            env->items[kept++] = variable;
        else if (!same_name(os, other->name, name))
            env->items[kept++] = other;
    }
    env->count = kept;
    if (!old && value)
        (void)CD_APPEND(arena, env, variable);
}

cd_env cd_env_copy(cd_arena *arena, const cd_env *env)
{
    cd_env copy = {.known = env->known};
    CD_EACH (const cd_variable, variable, *env) {
        cd_variable *added = CD_ADD(arena, &copy);
        *added = *variable;
    }
    return copy;
}

int cd_character_count(const char *text)
{
    int count = 0;
    while (text && *text) {
        cd_character next = cd_character_at(text, SIZE_MAX);
        count += next.code > CD_LAST_16_BIT_CHARACTER ? 2 : 1;
        text += next.length;
    }
    return count;
}
