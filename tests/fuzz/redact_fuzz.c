/* The input is a line of a log with the text on each side of it, which form feeds set apart. */
#include "machine.h"

#include "base/json.h"
#include "redact/redact.h"

#include <string.h>

#define SECRET "Zq81vvKp3X"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cd_arena *arena = cd_arena_create();
    const char *input = fuzz_copy(arena, data, size).data;
    cd_strings parts = cd_split(arena, input, '\f');
    cd_surrounded_quotes quotes = {0};
    *CD_ADD(arena, &quotes) = (cd_surrounded_quote){"line 1: ", parts.items[parts.count / 2], "", parts.items[0],
                                                    parts.items[parts.count - 1]};
    cd_personal personal = {.users = CD_STRINGS(arena, parts.items[0]), .secrets = CD_STRINGS(arena, SECRET)};
    cd_add_masked_quotes(arena, &personal, quotes);

    cJSON *report = cJSON_CreateObject();
    cJSON *log = cJSON_AddObjectToObject(cJSON_AddObjectToObject(report, "facts"), "log");
    cd_json_add_strings(log, "lines", parts);
    cJSON_AddStringToObject(log, "name", cd_format(arena, "%s" SECRET "%s", input, parts.items[0]));
    cd_redact(arena, report, &personal);
    const char *shared = cd_json_text(log, "name");
    fuzz_require(!strstr(shared, SECRET), "a known secret is hidden in any text", shared);
    cJSON_Delete(report);
    cd_arena_destroy(arena);
    return 0;
}
