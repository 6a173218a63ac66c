/* cudadoctor rules */
#include "cli/cli.h"

#include <cjson/cJSON.h>

static cJSON *rule_to_json(cd_arena *arena, cd_rule_id rule)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", cd_rule_of(rule)->id);
    cJSON_AddStringToObject(json, "group", cd_rule_of(rule)->group);
    cJSON_AddStringToObject(json, "title", cd_rule_title(arena, rule));
    return json;
}

static int print_json(cd_app *app, cJSON *json)
{
    char *text = cJSON_Print(json);
    int status = cd_print(app, cd_format(app->arena, "%s\n", cd_or(text, "")));
    cJSON_free(text);
    cJSON_Delete(json);
    return status;
}

static int list_rules(cd_app *app)
{
    static const char *const groups[] = {"Toolkit", "Host compiler", "HPC SDK",   "Windows", "Driver",
                                         "CMake",   "PyTorch",       "Logs only", "The tool"};
    cd_buffer text = {.arena = app->arena};
    cJSON *json = cJSON_CreateArray();
    cd_strings ids = cd_rule_ids(app->arena);
    cd_strings_sort(&ids);
    for (size_t i = 0; i < CD_COUNT(groups); i++) {
        cd_put_format(&text, "%s\n", groups[i]);
        CD_EACH (const char, id, ids) {
            cd_rule_id rule = cd_rule_named(id);
            if (!cd_equals(cd_rule_of(rule)->group, groups[i]))
                continue;
            cd_put_format(&text, "  %-31s %s\n", id, cd_rule_title(app->arena, rule));
            cJSON_AddItemToArray(json, rule_to_json(app->arena, rule));
        }
    }
    if (app->options.format == CD_JSON)
        return print_json(app, json);
    cJSON_Delete(json);
    cd_put(&text, "\n'cudadoctor rules ID' shows a rule's page.\n");
    return cd_print(app, cd_buffer_text(&text));
}

int cd_command_rules(cd_app *app)
{
    if (!app->options.operands.count)
        return list_rules(app);
    const char *id = app->options.operands.items[0];
    cd_rule_id rule = cd_rule_named(id);
    if (rule == CD_NO_RULE)
        return cd_complain(app, "unknown rule '%s'%s", id, cd_suggestion(app->arena, id, cd_rule_ids(app->arena)));
    if (app->options.format != CD_JSON)
        return cd_print(app, cd_rule_page_text(id));
    cJSON *json = rule_to_json(app->arena, rule);
    cJSON_AddStringToObject(json, "page", cd_rule_page_text(id));
    return print_json(app, json);
}
