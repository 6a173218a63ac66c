/* Reads a saved report, and refuses one that is damaged or from a newer format. */
#include "base/json.h"
#include "doctor/facts_json.h"
#include "report/report.h"

#include <string.h>

static const char *syntax_problem(cd_arena *arena, const char *text, const char *fault)
{
    const char *start = text;
    while (cd_is_space(*start))
        start++;
    if (!*start)
        return "is empty";
    if (*start != '{')
        return "is not a JSON report; make one with `cudadoctor check --report FILE`";
    int line = 1;
    for (const char *c = text; fault && c < fault && *c; c++)
        line += *c == '\n';
    return cd_format(arena, "is damaged: its JSON is cut short or invalid at line %d", line);
}

static const char *findings_problem(cd_arena *arena, const cJSON *findings)
{
    if (findings && !cJSON_IsArray(findings))
        return "is damaged: findings must be an array";
    cd_strings severities = CD_STRINGS(arena, "error", "warning", "note");
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings)
        if (!*cd_json_text(finding, "id") || !cd_strings_has(severities, cd_json_text(finding, "severity")))
            return "is damaged: a finding lacks its id or its severity";
    return NULL;
}

static const char *content_problem(cd_arena *arena, const cJSON *report)
{
    const cJSON *version = cd_json_member(report, "schema_version");
    if (!version)
        return "is not a cudadoctor report: it has no schema_version";
    if (!cJSON_IsNumber(version) || version->valueint < 1)
        return "is damaged: schema_version must be a number from 1 up";
    if (version->valuedouble > CD_SCHEMA_VERSION)
        return cd_format(arena,
                         "has a newer format (schema_version %d) than this program reads (%d); upgrade cudadoctor",
                         version->valueint, CD_SCHEMA_VERSION);
    const cJSON *facts = cd_json_member(report, "facts");
    if (!facts)
        return "is damaged: it has no facts";
    const char *problem = NULL;
    if (!cd_facts_from_json(arena, facts, &problem))
        return cd_format(arena, "is damaged: %s", problem);
    return findings_problem(arena, cd_json_member(report, "findings"));
}

/* A report that was copied from a ticket, such as the comment of `attach`, still has its fence around it. */
static const char *unfenced(cd_arena *arena, const char *text)
{
    const char *block = text[strspn(text, " \t\r\n")] == '{' ? NULL : cd_after(text, "```json");
    const char *end = block ? strstr(block, "\n```") : NULL;
    return end ? cd_copy_part(arena, block, (size_t)(end - block)) : text;
}

cJSON *cd_parse_report(cd_arena *arena, const char *text, const char **problem)
{
    text = unfenced(arena, text);
    const char *end = NULL;
    cJSON *report = cJSON_ParseWithOpts(text, &end, true);
    *problem = report ? content_problem(arena, report) : syntax_problem(arena, text, end);
    if (!*problem)
        return report;
    cJSON_Delete(report);
    return NULL;
}
