/* The facts in docs/report.schema.json are made from the shapes that write and read them. */
#include "real_host.h"

#include "base/json.h"
#include "doctor/facts_json.h"
#include "report/report.h"

#include <string.h>

static cJSON *of_type(const char *type)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *array_of(cJSON *items)
{
    cJSON *schema = of_type("array");
    cJSON_AddItemToObject(schema, "items", items);
    return schema;
}

static cJSON *record_schema(cd_arena *arena, const cd_shape *shape, bool is_item);

static cJSON *field_schema(cd_arena *arena, const cd_field *field)
{
    static const char *const types[] = {
        [CD_FIELD_TEXT] = "string",    [CD_FIELD_NUMBER] = "integer", [CD_FIELD_FLAG] = "boolean",
        [CD_FIELD_ANSWER] = "boolean", [CD_FIELD_VERSION] = "string", [CD_FIELD_CHOICE] = "string",
        [CD_FIELD_ENTRY] = "string"};
    if (field->type == CD_FIELD_RECORD)
        return record_schema(arena, field->shape, false);
    if (field->type == CD_FIELD_LIST)
        return array_of(record_schema(arena, field->shape, true));
    if (field->type == CD_FIELD_STRINGS)
        return array_of(of_type("string"));
    cJSON *schema = of_type(types[field->type]);
    if (field->type == CD_FIELD_VERSION)
        cJSON_AddStringToObject(schema, "pattern", "^[0-9]+([.][0-9]+){0,3}$");
    cd_strings choices = {0};
    for (const char *const *name = field->names; name && *name; name++)
        cd_strings_add(arena, &choices, **name ? *name : NULL);
    for (size_t i = 0; field->entries && cd_entry_name(field, i); i++)
        cd_strings_add(arena, &choices, cd_entry_name(field, i));
    if (choices.count)
        cd_json_add_strings(schema, "enum", choices);
    return schema;
}

static cJSON *record_schema(cd_arena *arena, const cd_shape *shape, bool is_item)
{
    cJSON *schema = of_type("object");
    if (is_item && shape->fields[0].type == CD_FIELD_TEXT)
        cd_json_add_strings(schema, "required", CD_STRINGS(arena, shape->fields[0].name));
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    for (const cd_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        cJSON_AddItemToObject(properties, field->name, field_schema(arena, field));
    return schema;
}

/* Each small object goes on one line, and so does each fact. */
static void put_json(cd_buffer *out, const cJSON *json, int depth)
{
    enum { LONGEST_LINE = 140 };
    const char *flat = cd_trim(out->arena, cd_json_print(out->arena, json, false));
    if (!cJSON_IsObject(json) || (strlen(flat) < LONGEST_LINE && !cd_contains(flat, "},"))) {
        cd_put(out, flat);
        return;
    }
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, json) {
        cd_put_format(out, "%s\n%*s\"%s\": ", member == json->child ? "{" : ",", 2 * depth + 2, "", member->string);
        put_json(out, member, depth + 1);
    }
    cd_put_format(out, "\n%*s}", 2 * depth, "");
}

static void the_schema_is_current(void **state)
{
    const real_host *real = *state;
    const char *saved =
        cd_read_text(real->host, real->arena, CD_SOURCE_DIR "/docs/report.schema.json", CD_REPORT_LIMIT);
    cJSON *schema = cJSON_Parse(saved);
    assert_non_null(cd_json_member(cd_json_member(schema, "$defs"), "facts"));
    cJSON *facts = record_schema(real->arena, &cd_facts_shape, false);
    cd_section_list sections = cd_all_sections(real->arena);
    CD_EACH (const cd_section, section, sections)
        cJSON_AddItemToObject(cd_json_member(facts, "properties"), section->name,
                              record_schema(real->arena, section->shape, false));
    cJSON_ReplaceItemInObject(cd_json_member(schema, "$defs"), "facts", facts);
    cd_buffer current = {.arena = real->arena};
    put_json(&current, schema, 0);
    cd_put_char(&current, '\n');
    cJSON_Delete(schema);
    if (cd_equals(cd_replace(real->arena, saved, "\r\n", "\n"), current.text))
        return;
    const char *folder = cd_path_parent(real->arena, real->host->os, real->host->own_path(real->host, real->arena));
    const char *path = cd_path_join(real->arena, real->host->os, folder, "report.schema.json");
    assert_true(real->host->write_file(real->host, path, current.text, current.length));
    fail_msg("the facts have changed: copy %s to docs/", path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {REAL_HOST_TEST(the_schema_is_current)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
