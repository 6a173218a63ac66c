#include "core/facts/shape.h"

#include <cjson/cJSON.h>

typedef CD_LIST(const void) record_list;

static cJSON *strings_to_json(const cd_strings *strings)
{
    cJSON *array = cJSON_CreateArray();
    CD_EACH (const char, text, *strings)
        cJSON_AddItemToArray(array, cJSON_CreateString(text));
    return array;
}

static cJSON *list_to_json(cd_arena *arena, const cd_shape *shape, const record_list *list)
{
    cJSON *array = cJSON_CreateArray();
    CD_EACH (const void, record, *list)
        cJSON_AddItemToArray(array, cd_record_to_json(arena, shape, record));
    return array;
}

static cJSON *unless_empty(cJSON *object)
{
    if (cJSON_GetArraySize(object))
        return object;
    cJSON_Delete(object);
    return NULL;
}

/* NULL for a value that is left out. */
static cJSON *value_to_json(cd_arena *arena, const cd_field *field, const void *value)
{
    const char *const *text = value;
    const int *number = value;
    const cd_version *version = value;
    switch (field->type) {
    case CD_FIELD_TEXT:
        return *text ? cJSON_CreateString(*text) : NULL;
    case CD_FIELD_NUMBER:
        return *number ? cJSON_CreateNumber(*number) : NULL;
    case CD_FIELD_FLAG:
        return *(const bool *)value ? cJSON_CreateTrue() : NULL;
    case CD_FIELD_ANSWER:
        return *number != CD_UNKNOWN ? cJSON_CreateBool(*number == CD_YES) : NULL;
    case CD_FIELD_VERSION:
        return cd_version_known(*version) ? cJSON_CreateString(cd_version_text(arena, *version)) : NULL;
    case CD_FIELD_CHOICE:
        return *field->names[*number] ? cJSON_CreateString(field->names[*number]) : NULL;
    case CD_FIELD_ENTRY: {
        const char *const *entry = *(const void *const *)value;
        return cJSON_CreateString(entry ? *entry : cd_entry_name(field, 0));
    }
    case CD_FIELD_STRINGS:
        return ((const cd_strings *)value)->known ? strings_to_json(value) : NULL;
    case CD_FIELD_RECORD:
        return unless_empty(cd_record_to_json(arena, field->shape, value));
    case CD_FIELD_LIST:
        return ((const record_list *)value)->known ? list_to_json(arena, field->shape, value) : NULL;
    }
    return NULL;
}

cJSON *cd_record_to_json(cd_arena *arena, const cd_shape *shape, const void *record)
{
    cJSON *object = cJSON_CreateObject();
    for (const cd_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        cJSON *value = value_to_json(arena, field, (const char *)record + field->offset);
        if (value)
            cJSON_AddItemToObject(object, field->name, value);
    }
    return object;
}
