/* A report from another version may lack any fact. Described machines are judged with one kind of fact taken out. */
#include "machines.h"
#include "real_host.h"

#include "report/report.h"
#include "report/text.h"

/* Every pair of a machine and a fact would take minutes, so each machine loses a different share of its facts. */
enum { SHARES = 24 };

static void collect_names(cd_arena *arena, const cJSON *json, cd_strings *names)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, json) {
        cd_strings_add_once(arena, names, member->string);
        collect_names(arena, member, names);
    }
}

static void remove_everywhere(cJSON *json, const char *name)
{
    if (cJSON_IsObject(json))
        cJSON_DeleteItemFromObjectCaseSensitive(json, name);
    cJSON *member = NULL;
    cJSON_ArrayForEach (member, json)
        remove_everywhere(member, name);
}

static void judge_without(const char *machine, const cJSON *whole, const char *name)
{
    cd_arena *arena = cd_arena_create();
    cJSON *json = cJSON_Duplicate(whole, true);
    remove_everywhere(json, name);
    const char *problem = NULL;
    const cd_facts *facts = cd_facts_from_json(arena, json, &problem);
    cJSON_Delete(json);
    if (facts) {
        const char *text = cd_render_text(arena, cd_judge(arena, facts), (cd_text_style){.verbose = true});
        /* What the C library prints for a NULL string. */
        if (cd_contains(text, "(null)"))
            fail_msg("%s without %s:\n%s", machine, name, text);
    }
    cd_arena_destroy(arena);
}

static void any_fact_may_be_absent(void **state)
{
    const real_host *real = *state;
    cd_strings machines = machine_names(real->host, real->arena);
    assert_true(machines.count > 0);
    CD_EACH (const char, machine, machines) {
        cJSON *json = load_machine(real->host, real->arena, machine);
        cd_strings names = {0};
        collect_names(real->arena, cd_json_member(json, "facts"), &names);
        CD_EACH (const char, name, names)
            if ((machine_index + name_index) % SHARES == 0)
                judge_without(machine, cd_json_member(json, "facts"), name);
        cJSON_Delete(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {REAL_HOST_TEST(any_fact_may_be_absent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
