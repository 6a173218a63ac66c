/* A report from another version may lack any fact. Described machines are judged with one kind of fact taken out. */
#include "machines.h"
#include "real_host.h"

#include "base/json.h"
#include "core/relations.h"
#include "doctor/facts_json.h"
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

/* What was not recorded is unknown, and so cannot be missing. */
static void an_absent_list_raises_no_error(void **state)
{
    static const char *const lists[] = {"programs", "libraries", "headers", "cmake"};
    const real_host *real = *state;
    cd_strings machines = machine_names(real->host, real->arena);
    cd_strings faults = {0};
    int healthy = 0;
    CD_EACH (const char, machine, machines) {
        cd_arena *arena = cd_arena_create();
        cJSON *json = load_machine(real->host, arena, machine);
        bool is_healthy =
            !cd_json_member(json, "log") && !cd_first_error(&cd_judge(arena, facts_of_machine(arena, json))->findings);
        healthy += is_healthy;
        for (size_t i = 0; i < CD_COUNT(lists) && is_healthy; i++) {
            cJSON *lacking = cJSON_Duplicate(json, true);
            cJSON *facts = cd_json_member(lacking, "facts");
            /* Without CMake's facts, a project's own cures are unknown too, so only its absence is at stake. */
            bool is_cmake = cd_equals(lists[i], "cmake");
            remove_everywhere(is_cmake ? facts : cd_json_member(facts, "places"), lists[i]);
            const cd_findings *findings = &cd_judge(arena, facts_of_machine(arena, lacking))->findings;
            const cd_finding *error = is_cmake ? cd_finding_of(findings, CD_CMAKE_MISSING) : cd_first_error(findings);
            if (error)
                cd_strings_add(real->arena, &faults,
                               cd_format(real->arena, "%s without %s: %s\n", machine, lists[i], error->message));
            cJSON_Delete(lacking);
        }
        cJSON_Delete(json);
        cd_arena_destroy(arena);
    }
    assert_true(healthy > 0);
    (void)cd_write_text(real->host, CD_STDERR, cd_join(real->arena, faults, ""));
    assert_int_equal(faults.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {REAL_HOST_TEST(any_fact_may_be_absent),
                                       REAL_HOST_TEST(an_absent_list_raises_no_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
