/* Who and what a machine's report must not name. */
#include "report/redaction.h"

#include <string.h>

typedef struct search {
    const char *wanted;
    bool found;
} search;

static void add_variables(cd_host *host, cd_arena *arena, const cd_env *env, cd_strings *values, cd_strings names)
{
    CD_EACH (const char, name, names)
        cd_strings_add_once(arena, values, cd_env_get(env, host->os, name));
}

static void add_secrets(cd_arena *arena, const cd_env *env, cd_personal *personal)
{
    /* With no words to spare, all is collected; cd_redact decides what is distinct enough to look for. */
    cd_vocabulary none = {arena, "", ""};
    cd_secrets secrets = {&none};
    CD_EACH (const cd_variable, variable, *env)
        if (cd_secrecy_of(variable->name, strlen(variable->name)))
            cd_learn_secret(&secrets, variable->value);
    CD_EACH (const cd_variable, variable, *env)
        cd_learn_secrets(&secrets, variable->value, false);
    cd_strings_add_all(arena, &personal->secrets, secrets.values);
}

void cd_add_local_personal(cd_host *host, cd_arena *arena, const cd_env *env, cd_personal *personal)
{
    cd_identity identity = host->identity(host, arena);
    cd_strings homes = {0};
    add_variables(host, arena, env, &homes, CD_STRINGS(arena, "USERPROFILE", "HOME"));
    cd_strings_add_once(arena, &homes, identity.home);
    CD_EACH (const char, home, homes) {
        cd_strings_add_once(arena, &personal->homes, home);
        cd_strings_add_once(arena, &personal->homes, host->real_path(host, arena, home));
    }
    cd_strings_add_once(arena, &personal->users, identity.user);
    add_variables(host, arena, env, &personal->users, CD_STRINGS(arena, "USER", "LOGNAME", "USERNAME", "SUDO_USER"));
    cd_strings_add_once(arena, &personal->machines, identity.machine);
    add_variables(host, arena, env, &personal->machines,
                  CD_STRINGS(arena, "HOSTNAME", "COMPUTERNAME", "USERDOMAIN", "USERDNSDOMAIN", "LOGONSERVER"));
    add_secrets(arena, env, personal);
}

void cd_add_personal(cd_arena *arena, cd_personal *personal, const cd_personal *more)
{
    cd_strings_add_all(arena, &personal->users, more->users);
    cd_strings_add_all(arena, &personal->machines, more->machines);
    cd_strings_add_all(arena, &personal->homes, more->homes);
    cd_strings_add_all(arena, &personal->secrets, more->secrets);
}

static void look_for(void *context, cJSON *string, const cJSON *parent)
{
    (void)parent;
    search *for_text = context;
    for_text->found = for_text->found || strstr(string->valuestring, for_text->wanted);
}

void cd_save_personal(cd_arena *arena, cJSON *report, const cd_personal *personal)
{
    /* Only secrets that the report shows anyway: it must not gain one from the environment. */
    cd_strings shown = {0};
    CD_EACH (const char, secret, personal->secrets) {
        search for_secret = {secret};
        cd_each_string(report, look_for, &for_secret);
        if (for_secret.found)
            cd_strings_add(arena, &shown, secret);
    }
    cJSON *saved = cJSON_AddObjectToObject(report, "personal");
    cd_json_add_strings(saved, "users", personal->users);
    cd_json_add_strings(saved, "machines", personal->machines);
    cd_json_add_strings(saved, "homes", personal->homes);
    cd_json_add_strings(saved, "secrets", shown);
}

static cd_strings saved_list(cd_arena *arena, const cJSON *saved, const char *name)
{
    enum { MOST_DETAILS = 200 };
    cd_strings list = cd_json_strings(arena, saved, name);
    list.count = list.count < MOST_DETAILS ? list.count : MOST_DETAILS;
    return list;
}

cd_personal cd_saved_personal(cd_arena *arena, const cJSON *report)
{
    const cJSON *saved = cd_json_member(report, "personal");
    return (cd_personal){saved_list(arena, saved, "users"), saved_list(arena, saved, "machines"),
                         saved_list(arena, saved, "homes"), saved_list(arena, saved, "secrets")};
}
