/* Variables that Windows has saved, and that a shell which was open during an installation has not seen. */
#include "machine/system/system.h"

const char *cd_unseen_value(const cd_facts *facts, const char *name)
{
    const char *saved = cd_or(cd_env_get(&facts->windows.user.variables, CD_WINDOWS, name),
                              cd_env_get(&facts->windows.system.variables, CD_WINDOWS, name));
    return cd_path_equals(CD_WINDOWS, saved, cd_env_get(&facts->environment, CD_WINDOWS, name)) ? NULL : saved;
}

void cd_mention_unseen(cd_finding *finding, const cd_facts *facts, const char *name)
{
    const char *saved = cd_unseen_value(facts, name);
    if (saved)
        cd_add_evidence(finding,
                        "the saved %s is %s, which this shell has not seen: open a new terminal, or restart the IDE",
                        name, saved);
}
