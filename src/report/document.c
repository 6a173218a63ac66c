/* Builds the report from a diagnosis. docs/report.schema.json describes it. */
#include "base/json.h"
#include "doctor/facts_json.h"
#include "report/report.h"
#include "report/text.h"

static bool fails_gate(const cJSON *report, const cJSON *finding)
{
    const char *severity = cd_json_text(finding, "severity");
    const char *fail_on = cd_json_text(report, "fail_on");
    if (cd_json_flag(finding, "ignored") || cd_equals(fail_on, "never"))
        return false;
    return cd_equals(severity, "error") || cd_equals(severity, fail_on);
}

bool cd_report_fails_gate(const cJSON *report)
{
    const cJSON *findings = cd_json_member(report, "findings");
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings)
        if (fails_gate(report, finding))
            return true;
    return false;
}

bool cd_finding_fails(const cJSON *report, const cJSON *finding)
{
    return fails_gate(report, finding) ||
           (cd_equals(cd_json_text(finding, "severity"), "error") && !cd_json_flag(finding, "ignored"));
}

static cJSON *finding_to_json(cd_arena *arena, const cd_facts *facts, const cd_finding *finding)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", cd_rule_of(finding->rule)->id);
    cJSON_AddStringToObject(json, "severity", cd_severity_name(finding->severity));
    cJSON_AddStringToObject(json, "message", finding->message);
    if (finding->caused_by != CD_NO_RULE)
        cJSON_AddStringToObject(json, "caused_by", cd_rule_of(finding->caused_by)->id);
    if (finding->ignored)
        cJSON_AddTrueToObject(json, "ignored");
    cd_json_add_strings(json, "evidence", finding->evidence);
    cJSON *fix = cJSON_AddObjectToObject(json, "fix");
    cJSON_AddStringToObject(fix, "summary", cd_or(finding->fix.summary, ""));
    cd_json_add_strings(fix, "commands", cd_fix_commands(arena, &finding->fix, &facts->system));
    return json;
}

static void add_findings(cd_arena *arena, cJSON *report, const cd_diagnosis *diagnosis)
{
    cJSON *findings = cJSON_AddArrayToObject(report, "findings");
    cd_strings ignored = {0};
    CD_EACH (const cd_finding, finding, diagnosis->findings.all) {
        cJSON *json = finding_to_json(arena, diagnosis->facts, finding);
        cJSON_AddItemToArray(findings, json);
        if (cd_finding_fails(report, json))
            cJSON_SetValuestring(cd_json_member(report, "verdict"), "fail");
        if (finding->ignored)
            cd_strings_add_once(arena, &ignored, cd_rule_of(finding->rule)->id);
    }
    cd_json_add_strings(report, "ignored", ignored);
}

static void add_overview(cd_arena *arena, cJSON *report, const cd_diagnosis *diagnosis)
{
    static const char *const statuses[] = {
        [CD_ROW_OK] = "ok", [CD_ROW_IDLE] = "idle", [CD_ROW_WARNING] = "warning", [CD_ROW_FAILED] = "failed"};
    cJSON *overview = cJSON_AddArrayToObject(report, "overview");
    cd_rows rows = cd_overview(arena, diagnosis);
    CD_EACH (const cd_row, row, rows) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "status", statuses[row->status]);
        cJSON_AddStringToObject(json, "subject", row->subject);
        cJSON_AddStringToObject(json, "text", cd_or(row->text, ""));
        cJSON_AddItemToArray(overview, json);
    }
}

cJSON *cd_report_of(cd_arena *arena, const cd_diagnosis *diagnosis, const char *fail_on)
{
    const cd_facts *facts = diagnosis->facts;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "schema_version", CD_SCHEMA_VERSION);
    cJSON *tool = cJSON_AddObjectToObject(report, "tool");
    cJSON_AddStringToObject(tool, "name", "cudadoctor");
    cJSON_AddStringToObject(tool, "version", CD_VERSION);
    cJSON_AddStringToObject(report, "verdict", "pass");
    cJSON_AddStringToObject(report, "summary", cd_verdict_sentence(arena, diagnosis));
    cJSON_AddStringToObject(report, "fail_on", fail_on);
    cJSON_AddFalseToObject(report, "redacted");
    cJSON *trial = cJSON_AddObjectToObject(report, "trial");
    cJSON_AddStringToObject(trial, "status", cd_trial_status_names[facts->trial.status]);
    if (facts->trial.reason)
        cJSON_AddStringToObject(trial, "reason", facts->trial.reason);
    add_overview(arena, report, diagnosis);
    add_findings(arena, report, diagnosis);
    cJSON_AddItemToObject(report, "facts", cd_facts_to_json(arena, facts));
    return report;
}
