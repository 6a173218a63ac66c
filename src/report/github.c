/* Workflow commands, which GitHub Actions shows as annotations. */
#include "base/json.h"
#include "report/report.h"
#include "report/text.h"

static const char *as_data(cd_arena *arena, const char *text)
{
    return cd_replace(arena, cd_replace(arena, text, "%", "%25"), "\n", "%0A");
}

/* The runner still obeys its older "##[command]" anywhere in a line. */
static const char *without_commands(cd_arena *arena, const char *text)
{
    return cd_replace(arena, text, "##[", "## [");
}

static const char *level_of(const cJSON *report, const cJSON *finding)
{
    if (cd_finding_fails(report, finding))
        return "error";
    bool is_warning = cd_equals(cd_json_text(finding, "severity"), "warning") && !cd_json_flag(finding, "ignored");
    return is_warning ? "warning" : "notice";
}

const char *cd_render_annotations(cd_arena *arena, const cJSON *report)
{
    cd_buffer out = {.arena = arena};
    cd_strings overview = cd_overview_lines(arena, report);
    CD_EACH (const char, line, overview)
        cd_put_format(&out, "  %s\n", line);

    const cJSON *findings = cd_json_member(report, "findings");
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings) {
        cd_strings lines = CD_STRINGS(arena, cd_printable(arena, cd_json_text(finding, "message")));
        cd_strings_add_all(arena, &lines, cd_finding_lines(arena, finding));
        cd_put_format(&out, "::%s title=cudadoctor %s%s::%s\n", level_of(report, finding), cd_json_text(finding, "id"),
                      cd_json_flag(finding, "ignored") ? " (ignored)" : "",
                      as_data(arena, cd_join(arena, lines, "\n")));
    }
    cd_put_format(&out, "cudadoctor: %s\n", cd_printable(arena, cd_json_text(report, "summary")));
    return without_commands(arena, cd_buffer_text(&out));
}
