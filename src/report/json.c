/* Small conveniences over cJSON. */
#include "report/report.h"

cJSON *cd_json_member(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *cd_json_text(const cJSON *object, const char *name)
{
    return cd_or(cJSON_GetStringValue(cd_json_member(object, name)), "");
}

bool cd_json_flag(const cJSON *object, const char *name)
{
    return cJSON_IsTrue(cd_json_member(object, name));
}

cd_strings cd_json_strings(cd_arena *arena, const cJSON *object, const char *name)
{
    const cJSON *array = cd_json_member(object, name);
    cd_strings strings = {.known = cJSON_IsArray(array)};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array)
        cd_strings_add(arena, &strings, cd_copy(arena, item->valuestring));
    return strings;
}

void cd_json_add_strings(cJSON *object, const char *name, cd_strings strings)
{
    cJSON *array = cJSON_AddArrayToObject(object, name);
    CD_EACH (const char, text, strings)
        cJSON_AddItemToArray(array, cJSON_CreateString(text));
}

const char *cd_json_print(cd_arena *arena, const cJSON *json, bool indented)
{
    char *printed = indented ? cJSON_Print(json) : cJSON_PrintUnformatted(json);
    cd_buffer out = {.arena = arena};
    /* cJSON escapes the C0 controls, but not DEL or the C1 controls. */
    for (const unsigned char *c = (const unsigned char *)printed; c && *c; c++) {
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] <= 0x9F)
            cd_put_format(&out, "\\u%04x", *++c);
        else if (*c == 0x7F)
            cd_put(&out, "\\u007f");
        else
            cd_put_char(&out, (char)*c);
    }
    cJSON_free(printed);
    cd_put_char(&out, '\n');
    return cd_buffer_text(&out);
}
