#include "support/machines.h"

#include "base/json.h"
#include "core/relations.h"
#include "doctor/facts_json.h"
#include "explain/explain.h"
#include "report/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { FILE_LIMIT = 4 * 1024 * 1024 };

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

static const cd_field *field_named(const cd_shape *shape, const char *name)
{
    for (const cd_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (cd_equals(field->name, name))
            return field;
    return NULL;
}

static bool is_repeated(const cJSON *object, const cJSON *member)
{
    return cJSON_GetObjectItemCaseSensitive(object, member->string) != member;
}

/* The reader passes over unknown members, so a misspelled one would silently describe another machine.
 * Gives the path of the first member that would have no effect, or NULL. */
static const char *unread_fact(cd_arena *arena, const cd_shape *shape, const cJSON *record, bool is_item)
{
    const cJSON *member = NULL;
    if (!cJSON_IsObject(record))
        return NULL;
    cJSON_ArrayForEach (member, record) {
        if (is_item && cd_equals(member->string, "remove") && cJSON_IsTrue(member))
            continue;
        const cd_field *field = field_named(shape, member->string);
        if (!field || is_repeated(record, member))
            return member->string;
        const char *text = cJSON_GetStringValue(member);
        if (field->type == CD_FIELD_VERSION && text && !cd_version_known(cd_version_parse(text)))
            return member->string;
        const char *inner = field->type == CD_FIELD_RECORD ? unread_fact(arena, field->shape, member, false) : NULL;
        if (field->type == CD_FIELD_LIST)
            for (const cJSON *item = member->child; item && !inner; item = item->next)
                inner = unread_fact(arena, field->shape, item, true);
        if (inner)
            return cd_format(arena, "%s.%s", member->string, inner);
    }
    return NULL;
}

/* The shared facts and every section. Only the names and shapes of its fields mean anything. */
static cd_shape shape_of_all_facts(cd_arena *arena)
{
    cd_section_list sections = cd_all_sections(arena);
    cd_shape all = cd_facts_shape;
    cd_field *fields = cd_alloc(arena, (all.field_count + sections.count) * sizeof *fields);
    for (size_t i = 0; i < all.field_count; i++)
        fields[i] = all.fields[i];
    CD_EACH (const cd_section, section, sections)
        fields[all.field_count++] = (cd_field){section->name, CD_FIELD_RECORD, 0, section->shape};
    all.fields = fields;
    return all;
}

/* The same for a whole file, where a misspelled "says" or "near_misses" would assert nothing. */
static const char *unread_member(cd_arena *arena, const cJSON *file)
{
    cd_strings texts = CD_STRINGS(arena, "about", "base");
    cd_strings lists = CD_STRINGS(arena, "log", "findings", "says", "near_misses");
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, file) {
        bool is_read = (cd_strings_has(texts, member->string) && cJSON_IsString(member)) ||
                       (cd_strings_has(lists, member->string) && cJSON_IsArray(member)) ||
                       (cd_equals(member->string, "facts") && cJSON_IsObject(member));
        if (!is_read || is_repeated(file, member))
            return member->string;
    }
    cd_shape all = shape_of_all_facts(arena);
    const char *fact = unread_fact(arena, &all, cd_json_member(file, "facts"), false);
    return fact ? cd_format(arena, "facts.%s", fact) : NULL;
}

/* Each file is taken alone, because merging drops a null and what a later file replaces. */
static void assert_all_is_read(const subject *s, const char *name)
{
    const char *path = cd_format(s->arena, CD_SOURCE_DIR "/tests/machines/%s.json", name);
    cJSON *file = cJSON_Parse(cd_read_text(s->host, s->arena, path, FILE_LIMIT));
    const char *unread = unread_member(s->arena, file);
    const char *base = cd_json_text(file, "base");
    const char *fault = unread ? cd_format(s->arena, "%s.json: nothing reads \"%s\"", name, unread) : NULL;
    const char *base_name = *base ? cd_format(s->arena, "bases/%s", base) : NULL;
    cJSON_Delete(file);
    if (fault)
        fail_msg("%s", fault);
    if (base_name)
        assert_all_is_read(s, base_name);
}

static void a_member_without_effect_is_noticed(void **state)
{
    static const char *const samples[][2] = {
        {"{\"near_miss\": []}", "near_miss"},
        {"{\"says\": \"text\"}", "says"},
        {"{\"says\": [], \"says\": []}", "says"},
        {"{\"facts\": {\"drivre\": {}}}", "facts.drivre"},
        {"{\"facts\": {\"drivre\": null}}", "facts.drivre"},
        {"{\"facts\": {\"driver\": {\"lods\": false}}}", "facts.driver.lods"},
        {"{\"facts\": {\"driver\": {\"loads\": false, \"loads\": true}}}", "facts.driver.loads"},
        {"{\"facts\": {\"driver\": {\"cuda\": \"new\"}}}", "facts.driver.cuda"},
        {"{\"facts\": {\"driver\": {\"remove\": true}}}", "facts.driver.remove"},
        {"{\"facts\": {\"driver\": {\"gpus\": [{\"name\": \"a\"}, {\"arc\": 0}]}}}", "facts.driver.gpus.arc"},
        {"{\"facts\": {\"driver\": {\"gpus\": [{\"name\": \"a\", \"arch\": 0, \"remove\": true}]}}}", "none"},
    };
    const subject *s = *state;
    for (size_t i = 0; i < sizeof samples / sizeof samples[0]; i++) {
        cJSON *file = cJSON_Parse(samples[i][0]);
        assert_non_null(file);
        const char *unread = unread_member(s->arena, file);
        assert_string_equal(unread ? unread : "none", samples[i][1]);
        cJSON_Delete(file);
    }
}

static void gives_its_findings(void **state)
{
    subject *s = *state;
    s->machine = load_machine(s->host, s->arena, s->name);
    assert_string_not_equal(cd_json_text(s->machine, "about"), "");
    assert_non_null(cd_json_member(s->machine, "findings"));
    assert_all_is_read(s, s->name);
    const cd_facts *facts = facts_of_machine(s->arena, s->machine);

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
    size_t machine_count = names.count;
    cd_strings_add(arena, &names, "coverage");
    cd_strings_add(arena, &names, "spelling");
    struct CMUnitTest *tests = cd_alloc(arena, names.count * sizeof *tests);
    size_t count = 0;
    CD_EACH (const char, name, names) {
        subject *s = CD_NEW(arena, subject);
        *s = (subject){host, arena, name, NULL};
        CMUnitTestFunction test = name_index < machine_count    ? gives_its_findings
                                  : name_index == machine_count ? every_id_has_a_page_a_case_and_a_near_miss
                                                                : a_member_without_effect_is_noticed;
        if (argc < 2 || cd_starts_with(name, argv[1]))
            tests[count++] = (struct CMUnitTest){name, test, NULL, forget_machine, s};
    }
    int failed = _cmocka_run_group_tests("machines", tests, count, NULL, NULL);
    if (!count)
        (void)cd_write_text(host, CD_STDERR, cd_format(arena, "no machine's name starts with %s\n", argv[1]));
    cd_arena_destroy(arena);
    cd_host_close(host);
    return failed != 0 || !count;
}
