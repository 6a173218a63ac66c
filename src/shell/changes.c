/* Changing an environment, and telling how two differ. */
#include "shell/changes.h"

/* Empty entries are kept: they stand for the current folder, which is the user's choice. */
static cd_strings entries_but(cd_arena *arena, cd_os os, const char *list, const char *unwanted)
{
    cd_strings entries = list ? cd_split(arena, list, cd_path_list_separator(os)) : (cd_strings){0};
    cd_strings kept = {0};
    CD_EACH (const char, entry, entries)
        if (!cd_equals(entry, unwanted) && !cd_path_equals(os, entry, unwanted))
            cd_strings_add(arena, &kept, entry);
    return kept;
}

void cd_apply_change(cd_arena *arena, cd_os os, cd_env *env, const cd_change *change)
{
    if (change->kind == CD_SET || change->kind == CD_UNSET) {
        cd_env_set(arena, env, os, change->name, change->kind == CD_SET ? change->value : NULL);
        return;
    }
    cd_strings entries = {0};
    if (change->kind == CD_PREPEND)
        cd_strings_add(arena, &entries, change->value);
    cd_strings_add_all(arena, &entries, entries_but(arena, os, cd_env_get(env, os, change->name), change->value));
    const char separator[] = {cd_path_list_separator(os), '\0'};
    cd_env_set(arena, env, os, change->name, entries.count ? cd_join(arena, entries, separator) : NULL);
}

cd_changes cd_env_differences(cd_arena *arena, cd_os os, const cd_env *before, const cd_env *after)
{
    cd_changes changes = {.known = true};
    CD_EACH (const cd_variable, variable, *after) {
        const cd_variable *old = cd_env_find(before, os, variable->name);
        /* An environment can hold a name twice, and only the first counts. */
        bool counts = cd_env_find(after, os, variable->name) == variable;
        if (counts && (!old || !cd_equals(old->value, variable->value))) {
            cd_change *change = CD_ADD(arena, &changes);
            *change = (cd_change){.kind = CD_SET, .name = variable->name, .value = variable->value};
        }
    }
    CD_EACH (const cd_variable, variable, *before) {
        if (!cd_env_find(after, os, variable->name)) {
            cd_change *change = CD_ADD(arena, &changes);
            *change = (cd_change){.kind = CD_UNSET, .name = variable->name};
        }
    }
    return changes;
}

cd_strings cd_entries_missing_from(cd_arena *arena, cd_os os, const char *list, const char *other)
{
    const char separator[] = {cd_path_list_separator(os), '\0'};
    cd_strings entries = cd_words(arena, list, separator);
    cd_strings others = cd_words(arena, other, separator);
    cd_strings missing = {0};
    CD_EACH (const char, entry, entries)
        if (!cd_strings_has(others, entry))
            cd_strings_add_once(arena, &missing, entry);
    return missing;
}
