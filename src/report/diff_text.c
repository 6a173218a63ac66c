/* A diff for a terminal: "-" is the first report, and "+" the second. */
#include "base/json.h"
#include "report/report.h"
#include "report/text.h"

enum { MOST_FACTS = 40, MOST_ENTRIES = 30, MOST_OUTPUT_LINES = 4, WIDEST_OUTPUT_LINE = 200 };

static void put_line(cd_buffer *out, const char *start, const char *text)
{
    cd_put_format(out, "%s%s\n", start, cd_printable(out->arena, text));
}

static void put_findings(cd_buffer *out, const char *heading, const char *sign, const cJSON *findings)
{
    if (findings->child)
        cd_put_format(out, "%s%s\n", out->length ? "\n" : "", heading);
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings)
        put_line(out, sign,
                 cd_format(out->arena, "%s[%s]: %s", cd_json_text(finding, "severity"), cd_json_text(finding, "id"),
                           cd_json_text(finding, "message")));
}

static const char *value_text(cd_arena *arena, const cJSON *value)
{
    if (cJSON_IsNull(value))
        return "(none)";
    if (cJSON_IsString(value))
        return *value->valuestring ? value->valuestring : "(empty)";
    if (!cJSON_IsObject(value))
        return cd_trim(arena, cd_json_print(arena, value, false));
    const char *about = cd_format(arena, "%s %s%s", cd_json_text(value, "family"), cd_json_text(value, "version"),
                                  cd_json_text(value, "value"));
    return *cd_trim(arena, about) ? cd_trim(arena, about) : "(present)";
}

static void put_entries(cd_buffer *out, const char *sign, cd_strings entries, bool is_output)
{
    size_t most = is_output ? MOST_OUTPUT_LINES : MOST_ENTRIES;
    for (size_t i = 0; i < entries.count && i < most; i++) {
        const char *entry = *entries.items[i] ? entries.items[i] : "(empty)";
        const char *shown = is_output ? cd_format(out->arena, "%.*s", WIDEST_OUTPUT_LINE, entry) : entry;
        put_line(out, sign, cd_equals(shown, entry) ? entry : cd_format(out->arena, "%s ...", shown));
    }
    if (entries.count > most)
        cd_put_format(out, "%s... and %d more\n", sign, (int)(entries.count - most));
}

static void put_fact(cd_buffer *out, const cJSON *difference)
{
    cd_arena *arena = out->arena;
    const char *fact = cd_json_text(difference, "fact");
    put_line(out, "  ", fact);
    if (cd_json_member(difference, "before")) {
        put_line(out, "    - ", value_text(arena, cd_json_member(difference, "before")));
        put_line(out, "    + ", value_text(arena, cd_json_member(difference, "after")));
        return;
    }
    bool is_output = cd_ends_with(fact, "output");
    put_entries(out, "    - ", cd_json_strings(arena, difference, "removed"), is_output);
    put_entries(out, "    + ", cd_json_strings(arena, difference, "added"), is_output);
    cd_strings moves = {0};
    const cJSON *moved = cd_json_member(difference, "moved");
    const cJSON *move = NULL;
    cJSON_ArrayForEach (move, moved)
        cd_strings_add(arena, &moves,
                       cd_format(arena, "%s moved from position %d to %d", cd_json_text(move, "entry"),
                                 cd_json_member(move, "from")->valueint, cd_json_member(move, "to")->valueint));
    put_entries(out, "    ~ ", moves, false);
}

static void put_facts(cd_buffer *out, const char *heading, const cJSON *differences)
{
    if (differences->child)
        cd_put_format(out, "%s%s\n", out->length ? "\n" : "", heading);
    int count = 0;
    const cJSON *difference = NULL;
    cJSON_ArrayForEach (difference, differences)
        if (count++ < MOST_FACTS)
            put_fact(out, difference);
    if (count > MOST_FACTS)
        cd_put_format(out, "  ... and %d more; --json lists them all\n", count - MOST_FACTS);
}

const char *cd_render_diff(cd_arena *arena, const cJSON *diff)
{
    if (!cd_json_flag(diff, "different"))
        return "The reports do not differ.\n";
    cd_buffer out = {.arena = arena};
    const cJSON *findings = cd_json_member(diff, "findings");
    put_findings(&out, "Findings that came:", "  + ", cd_json_member(findings, "came"));
    put_findings(&out, "Findings that went:", "  - ", cd_json_member(findings, "went"));
    if (!out.length)
        cd_put(&out, "The findings are the same.\n");
    put_facts(&out, "What the build uses (- first report, + second):", cd_json_member(diff, "overview"));
    put_facts(&out, "Facts that differ (- first report, + second):", cd_json_member(diff, "facts"));
    return cd_buffer_text(&out);
}
