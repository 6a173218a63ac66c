/* JUnit XML: a test case for each finding, which fails if the finding fails the verdict. */
#include "base/json.h"
#include "report/report.h"
#include "report/text.h"

/* The text is printable already. XML has no spelling at all for U+FFFE and U+FFFF. */
static const char *as_xml(cd_arena *arena, const char *text)
{
    static const char *const escapes[][2] = {{"&", "&amp;"},
                                             {"<", "&lt;"},
                                             {">", "&gt;"},
                                             {"\"", "&quot;"},
                                             {"\xEF\xBF\xBE", "&#xFFFD;"},
                                             {"\xEF\xBF\xBF", "&#xFFFD;"}};
    for (size_t i = 0; i < CD_COUNT(escapes); i++)
        text = cd_replace(arena, text, escapes[i][0], escapes[i][1]);
    return text;
}

static const char *member_as_xml(cd_arena *arena, const cJSON *object, const char *name)
{
    return as_xml(arena, cd_printable(arena, cd_json_text(object, name)));
}

static void put_case(cd_buffer *out, const char *name, const char *content)
{
    cd_put_format(out, "    <testcase classname=\"cudadoctor\" name=\"%s\" time=\"0\">\n      %s\n    </testcase>\n",
                  name, content);
}

static const char *outcome_of(cd_arena *arena, const cJSON *report, const cJSON *finding)
{
    const char *severity = cd_json_text(finding, "severity");
    const char *message = member_as_xml(arena, finding, "message");
    const char *lines = as_xml(arena, cd_join(arena, cd_finding_lines(arena, finding), "\n"));
    if (cd_finding_fails(report, finding))
        return cd_format(arena, "<failure type=\"%s\" message=\"%s\">%s\n%s</failure>", severity, message, message,
                         lines);
    if (cd_json_flag(finding, "ignored"))
        return cd_format(arena, "<skipped message=\"ignored %s: %s\"/>", severity, message);
    return cd_format(arena, "<system-out>%s: %s\n%s</system-out>", severity, message, lines);
}

/* GitLab keeps only the first of the cases that share a name. */
static const char *case_name(cd_arena *arena, const cJSON *finding, int counts[CD_RULE_END])
{
    const char *id = cd_json_text(finding, "id");
    int count = ++counts[cd_rule_named(id)];
    return count == 1 ? id : cd_format(arena, "%s (%d)", id, count);
}

const char *cd_render_junit(cd_arena *arena, const cJSON *report)
{
    cd_buffer cases = {.arena = arena};
    int counts[CD_RULE_END] = {0};
    int tests = 0;
    int failures = 0;
    int skipped = 0;
    const cJSON *findings = cd_json_member(report, "findings");
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings) {
        put_case(&cases, case_name(arena, finding, counts), outcome_of(arena, report, finding));
        tests++;
        failures += cd_finding_fails(report, finding);
        skipped += cd_json_flag(finding, "ignored");
    }
    const char *summary = member_as_xml(arena, report, "summary");
    /* Jenkins fails a run whose report has no test. */
    if (!failures) {
        put_case(&cases, "verdict", cd_format(arena, "<system-out>%s</system-out>", summary));
        tests++;
    }

    const char *totals =
        cd_format(arena, "name=\"cudadoctor\" tests=\"%d\" failures=\"%d\" errors=\"0\"", tests, failures);
    cd_buffer out = {.arena = arena};
    cd_put_format(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n", totals);
    cd_put_format(&out, "  <testsuite %s skipped=\"%d\" time=\"0\">\n%s", totals, skipped, cd_buffer_text(&cases));
    cd_put_format(&out, "    <system-out>%s\n%s</system-out>\n  </testsuite>\n</testsuites>\n",
                  as_xml(arena, cd_join(arena, cd_overview_lines(arena, report), "\n")), summary);
    return cd_buffer_text(&out);
}
