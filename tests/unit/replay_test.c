/* Every described machine gives the same findings from its redacted report, whoever owns it. */
#include "machines.h"
#include "real_host.h"

#include "base/json.h"
#include "doctor/facts_json.h"
#include "redact/redact.h"
#include "report/report.h"

#include <string.h>

static const char *outcome_of(cd_arena *arena, const char *name, const cd_diagnosis *diagnosis)
{
    cd_buffer out = {.arena = arena};
    cd_put(&out, name);
    CD_EACH (const cd_finding, finding, diagnosis->findings.all)
        cd_put_format(&out, " %s:%s", cd_severity_name(finding->severity), cd_rule_of(finding->rule)->id);
    CD_EACH (const cd_outlook, outlook, diagnosis->outlooks)
        cd_put_format(&out, " %s:%d", outlook->tool->name, (int)outlook->first_error);
    return cd_buffer_text(&out);
}

static cd_facts *facts_in(cd_arena *arena, cJSON *holder)
{
    const char *problem = NULL;
    cd_facts *facts = cd_facts_from_json(arena, cd_json_member(holder, "facts"), &problem);
    cJSON_Delete(holder);
    assert_non_null(facts);
    return facts;
}

/* Gives the redacted report. */
static const char *check_replay(cd_arena *arena, const char *name, const char *machine, cd_personal owner)
{
    const cd_diagnosis *original = cd_judge(arena, facts_in(arena, cJSON_Parse(machine)));
    cJSON *report = cd_report_of(arena, original, "error");
    cd_redact(arena, report, &owner);
    const char *text = cd_json_print(arena, report, false);
    cJSON_Delete(report);
    const char *problem = NULL;
    cd_facts *replayed = facts_in(arena, cd_parse_report(arena, text, &problem));
    assert_string_equal(outcome_of(arena, name, cd_judge(arena, replayed)), outcome_of(arena, name, original));
    return text;
}

static void check_machine(cd_host *host, const char *name)
{
    cd_arena *arena = cd_arena_create();
    cJSON *json = load_machine(host, arena, name);
    const char *machine = cd_json_print(arena, json, false);
    bool has_facts = !cd_json_member(json, "log");
    cJSON_Delete(json);
    if (has_facts) {
        cd_strings words = CD_STRINGS(arena, "cuda", "gcc", "error", "linux", "windows", "dev", "nvidia", "root",
                                      "build", "user", "conda", "cmake", "torch", "bin", "lib", "host", "pascal", "v",
                                      "x64", "abi", "geforce", "platform", "msystem", "unix");
        check_replay(arena, name, machine, (cd_personal){words, words, CD_STRINGS(arena, "/root", "/opt/conda", "/")});

        /* The same machine, with what it has installed moved into a home folder. */
        machine = cd_replace(arena, machine, "/opt/", "/srv/quillon/");
        machine = cd_replace(arena, machine, "/usr/local/cuda-", "/home/ostrander/cuda-");
        machine = cd_replace(arena, machine, "C:\\\\Program Files\\\\NVIDIA", "C:\\\\Users\\\\Quillon Vex\\\\NVIDIA");
        cd_personal owner = {.users = CD_STRINGS(arena, "quillon"),
                             .homes = CD_STRINGS(arena, "/srv/quillon", "C:\\Users\\Quillon Vex")};
        const char *report = cd_lower(arena, check_replay(arena, name, machine, owner));
        assert_null(strstr(report, "quillon"));
        assert_null(strstr(report, "ostrander"));
    }
    cd_arena_destroy(arena);
}

static void every_machine_replays(void **state)
{
    const real_host *real = *state;
    cd_strings names = machine_names(real->host, real->arena);
    assert_true(names.count > 0);
    CD_EACH (const char, name, names)
        check_machine(real->host, name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {REAL_HOST_TEST(every_machine_replays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
