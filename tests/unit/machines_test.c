#include "support/machines.h"

#include "core/relations.h"
#include "doctor/facts_json.h"
#include "explain/explain.h"
#include "report/report.h"
#include "report/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct subject {
    cd_host *host;
    cd_arena *arena;
    const char *name;
    cJSON *machine;
} subject;

static cd_diagnosis *diagnose(const subject *s, const cd_facts *facts)
{
    cd_strings log = cd_json_strings(s->arena, s->machine, "log");
    if (!log.count)
        return cd_judge(s->arena, facts);
    cd_diagnosis *diagnosis = CD_NEW(s->arena, cd_diagnosis);
    diagnosis->facts = facts;
    diagnosis->findings = cd_explain_output(s->arena, facts, cd_format(s->arena, "%s\n", cd_join(s->arena, log, "\n")));
    return diagnosis;
}

static const char *labels_of(const subject *s, const cd_diagnosis *diagnosis, cd_strings expected)
{
    cd_strings labels = {0};
    CD_EACH (const cd_finding, finding, diagnosis->findings.all) {
        const char *label =
            cd_format(s->arena, "%s:%s", cd_severity_name(finding->severity), cd_rule_of(finding->rule)->id);
        if (finding->severity != CD_NOTE || cd_strings_has(expected, label))
            cd_strings_add(s->arena, &labels, label);
    }
    return cd_join(s->arena, labels, " ");
}

/* The reader passes over unknown members, so a misspelled one would silently describe another machine. */
static void assert_all_was_read(const cJSON *described, const cJSON *written)
{
    const cJSON *member = NULL;
    int index = 0;
    cJSON_ArrayForEach (member, described) {
        const cJSON *twin = member->string ? cJSON_GetObjectItemCaseSensitive(written, member->string)
                                           : cJSON_GetArrayItem(written, index++);
        bool is_zero = cJSON_IsFalse(member) || cJSON_IsNull(member) || (cJSON_IsNumber(member) && !member->valueint) ||
                       (cJSON_IsObject(member) && !member->child);
        if (!twin && !is_zero && !cJSON_IsObject(member))
            fail_msg("there is no fact called \"%s\"", member->string);
        assert_all_was_read(member, twin);
    }
}

static void gives_its_findings(void **state)
{
    subject *s = *state;
    s->machine = load_machine(s->host, s->arena, s->name);
    assert_non_null(cd_json_text(s->machine, "about"));
    const cd_facts *facts = facts_of_machine(s->arena, s->machine);
    cJSON *written = cd_facts_to_json(s->arena, facts);
    assert_all_was_read(cJSON_GetObjectItem(s->machine, "facts"), written);
    cJSON_Delete(written);

    const cd_diagnosis *diagnosis = diagnose(s, facts);
    const char *report = cd_render_text(s->arena, diagnosis, (cd_text_style){.verbose = true});
    cd_strings expected = cd_json_strings(s->arena, s->machine, "findings");
    cd_strings says = cd_json_strings(s->arena, s->machine, "says");
    cd_strings near_misses = cd_json_strings(s->arena, s->machine, "near_misses");
    const char *labels = labels_of(s, diagnosis, expected);
    const char *fault =
        cd_equals(labels, cd_join(s->arena, expected, " ")) ? NULL : cd_format(s->arena, "it gives: %s", labels);
    CD_EACH (const char, text, says)
        if (!cd_contains(report, text))
            fault = cd_format(s->arena, "it does not say: %s", text);
    CD_EACH (const char, id, near_misses)
        if (cd_rule_named(id) == CD_NO_RULE || cd_finding_of(&diagnosis->findings, cd_rule_named(id)))
            fault = cd_format(s->arena, "%s is no near miss", id);
    CD_EACH (const cd_finding, finding, diagnosis->findings.all)
        if (finding->severity != CD_NOTE && (!finding->evidence.count || !finding->fix.summary))
            fault = cd_format(s->arena, "%s lacks evidence or a fix", cd_rule_of(finding->rule)->id);
    if (cd_contains(report, "(null)"))
        fault = "it prints a missing value";
    if (fault) {
        (void)cd_write_text(s->host, CD_STDERR, report);
        fail_msg("%s", fault);
    }
}

static void every_id_has_a_page_a_case_and_a_near_miss(void **state)
{
    const subject *s = *state;
    cd_strings fired = {0};
    cd_strings missed = {0};
    cd_strings names = machine_names(s->host, s->arena);
    CD_EACH (const char, name, names) {
        cJSON *machine = load_machine(s->host, s->arena, name);
        cd_strings findings = cd_json_strings(s->arena, machine, "findings");
        CD_EACH (const char, label, findings)
            cd_strings_add(s->arena, &fired, cd_copy(s->arena, cd_after(label, ":")));
        cd_strings near_misses = cd_json_strings(s->arena, machine, "near_misses");
        CD_EACH (const char, id, near_misses)
            cd_strings_add(s->arena, &missed, cd_copy(s->arena, id));
        cJSON_Delete(machine);
    }

    cd_strings gaps = {0};
    cd_strings ids = cd_rule_ids(s->arena);
    cd_strings sections = CD_STRINGS(s->arena, "\n## Messages", "\n## Cause", "\n## Fix", "\n## Wrong fixes");
    CD_EACH (const char, id, ids) {
        const char *page = cd_rule_page_text(id);
        bool is_whole = cd_starts_with(page, cd_format(s->arena, "# %s", id));
        CD_EACH (const char, section, sections)
            is_whole = is_whole && cd_contains(page, section);
        const char *gap = !is_whole                     ? "whole page"
                          : !cd_strings_has(fired, id)  ? "case"
                          : !cd_strings_has(missed, id) ? "near miss"
                                                        : NULL;
        if (gap)
            cd_strings_add(s->arena, &gaps, cd_format(s->arena, "%s has no %s\n", id, gap));
    }
    (void)cd_write_text(s->host, CD_STDERR, cd_join(s->arena, gaps, ""));
    assert_int_equal(gaps.count, 0);
}

static int forget_machine(void **state)
{
    subject *s = *state;
    cJSON_Delete(s->machine);
    return 0;
}

/* An argument selects the machines whose names start with it. */
int main(int argc, char **argv)
{
    cd_host *host = cd_host_open();
    cd_arena *arena = cd_arena_create();
    cd_strings names = machine_names(host, arena);
    cd_strings_add(arena, &names, "coverage");
    struct CMUnitTest *tests = cd_alloc(arena, names.count * sizeof *tests);
    size_t count = 0;
    CD_EACH (const char, name, names) {
        subject *s = CD_NEW(arena, subject);
        *s = (subject){host, arena, name, NULL};
        CMUnitTestFunction test =
            name_index + 1 < names.count ? gives_its_findings : every_id_has_a_page_a_case_and_a_near_miss;
        if (argc < 2 || cd_starts_with(name, argv[1]))
            tests[count++] = (struct CMUnitTest){name, test, NULL, forget_machine, s};
    }
    int failed = _cmocka_run_group_tests("machines", tests, count, NULL, NULL);
    cd_arena_destroy(arena);
    cd_host_close(host);
    return failed != 0;
}
