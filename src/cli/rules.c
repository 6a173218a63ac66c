/* cudadoctor rules */
#include "base/json.h"
#include "cli/cli.h"

#include <cjson/cJSON.h>

static cJSON *rule_to_json(cd_arena *arena, cd_rule_id rule)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", cd_rule_of(rule)->id);
    cJSON_AddStringToObject(json, "group", cd_group_title(cd_rule_of(rule)->group));
    cJSON_AddStringToObject(json, "title", cd_rule_title(arena, rule));
    return json;
}

static int print_json(cd_app *app, cJSON *json)
{
    int status = cd_print(app, cd_json_print(app->arena, json, true));
    cJSON_Delete(json);
    return status;
}

static int list_rules(cd_app *app)
{
    cd_buffer text = {.arena = app->arena};
    cJSON *json = cJSON_CreateArray();
    cd_strings ids = cd_rule_ids(app->arena);
    cd_strings_sort(&ids);
    for (cd_rule_group group = 0; group < CD_RULE_GROUP_END; group++) {
        cd_put_format(&text, "%s\n", cd_group_title(group));
        CD_EACH (const char, id, ids) {
            cd_rule_id rule = cd_rule_named(id);
            if (cd_rule_of(rule)->group != group)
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
