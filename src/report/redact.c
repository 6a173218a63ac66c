/* Makes a report safe to share, string by string. */
#include "report/redaction.h"

#include <string.h>

typedef struct redactor {
    cd_arena *arena;
    cd_secrets secrets;
    cd_names names;
    const cJSON *recorded_variables;
} redactor;

void cd_each_string(cJSON *json, cd_string_visitor *visit, void *context)
{
    cJSON *child = NULL;
    cJSON_ArrayForEach (child, json) {
        if (cJSON_IsString(child))
            visit(context, child, json);
        else
            cd_each_string(child, visit, context);
    }
}

static cd_secrecy secrecy_of(const char *name)
{
    return name ? cd_secrecy_of(name, strlen(name)) : CD_NOT_SECRET;
}

/* The argument after "--token", the value of a variable called API_TOKEN, or a member called "password". */
static bool is_secret_by_position(const cJSON *string, const cJSON *parent)
{
    if (cJSON_IsArray(parent)) {
        const char *option = string == parent->child ? "" : cd_or(string->prev->valuestring, "");
        return cd_starts_with(option, "--") && !strpbrk(option, "= ") && secrecy_of(option);
    }
    if (cd_equals(string->string, "value"))
        return secrecy_of(cd_json_text(parent, "name")) != CD_NOT_SECRET;
    return secrecy_of(string->string) == CD_SECRET || cd_equals(string->string, "uuid") ||
           cd_equals(string->string, "serial");
}

static bool is_argument(const cJSON *string, const cJSON *parent)
{
    return cJSON_IsArray(parent) && !strchr(string->valuestring, '\n') && !strstr(string->valuestring, " -");
}

static bool matters_to_a_build(const redactor *with, const char *name, size_t length)
{
    static const char *const prefixes[] = {"CUDA",      "NVCC",   "NVVM",       "NVHPC",     "CICC",
                                           "PTXAS",     "CMAKE",  "TORCH_CUDA", "VCINSTALL", "VCTools",
                                           "VSINSTALL", "VSCMD_", "WindowsSdk", "UCRT"};
    static const char names[] = " top path include includes system_includes lib libpath libraries ld_library_path "
                                "library_path compiler_path collect_gcc collect_gcc_options cl temp tmp tmpdir ";
    if (cd_is_listed(names, name, length) || (name[0] == '_' && name[length - 1] == '_' && length > 1))
        return true;
    for (size_t i = 0; i < CD_COUNT(prefixes); i++)
        if (cd_starts_with_any_case(name, prefixes[i]))
            return true;
    enum { MOST_VARIABLES = 500 };
    const cJSON *variable = cJSON_IsArray(with->recorded_variables) ? with->recorded_variables->child : NULL;
    for (int i = 0; variable && i < MOST_VARIABLES; i++, variable = variable->next) {
        const char *recorded = cd_json_text(variable, "name");
        if (strlen(recorded) == length && cd_starts_with_any_case(name, recorded))
            return true;
    }
    return false;
}

/* Whether the line shows a variable that no build reads. */
static bool shows_other_variable(const redactor *with, const char *line, bool is_output)
{
    const char *name = cd_after(line, "#$ ");
    /* Windows keeps each drive's current folder in a variable called "=C:". */
    if (name && *name == '=')
        return true;
    if (!name && !is_output)
        return false;
    if (!name) {
        name = line + strspn(line, "> ");
        name = cd_or(cd_after_prefix(name, "declare -x "), name);
    }
    size_t length = strcspn(name, "= \t\r\"/\\");
    return name[length] == '=' && (cd_is_letter(*name) || *name == '_') && !matters_to_a_build(with, name, length);
}

/* On Windows, `nvcc -v` and `--dryrun` print the whole environment; so does many a wrapper script. */
static const char *without_other_variables(const redactor *with, const char *text)
{
    if (!strchr(text, '\n')) {
        bool is_quoted_output = cd_starts_with(text, "> ");
        return shows_other_variable(with, text, is_quoted_output) ? CD_REDACTED : text;
    }
    cd_strings lines = cd_split(with->arena, text, '\n');
    cd_strings kept = {0};
    CD_EACH (const char, line, lines)
        if (!shows_other_variable(with, line, true))
            cd_strings_add(with->arena, &kept, line);
    return cd_join(with->arena, kept, "\n");
}

static void learn(void *context, cJSON *string, const cJSON *parent)
{
    redactor *with = context;
    if (is_secret_by_position(string, parent))
        cd_learn_secret(&with->secrets, string->valuestring);
    cd_learn_secrets(&with->secrets, string->valuestring, is_argument(string, parent));
    cd_learn_names(&with->names, string->valuestring);
}

static void hide(void *context, cJSON *string, const cJSON *parent)
{
    redactor *with = context;
    const char *text = CD_REDACTED;
    if (!is_secret_by_position(string, parent)) {
        text = cd_hide_secrets(&with->secrets, string->valuestring, is_argument(string, parent));
        text = cd_hide_names(&with->names, without_other_variables(with, text));
    }
    if (text != string->valuestring)
        cJSON_SetValuestring(string, text);
}

static void remove_members(cJSON *report, const char *name)
{
    while (cd_json_member(report, name))
        cJSON_DeleteItemFromObjectCaseSensitive(report, name);
}

void cd_redact(cd_arena *arena, cJSON *report, const cd_personal *personal)
{
    cd_personal all = cd_saved_personal(arena, report);
    cd_add_personal(arena, &all, personal);
    remove_members(report, "personal");
    if (cd_json_member(report, "redacted"))
        cJSON_ReplaceItemInObjectCaseSensitive(report, "redacted", cJSON_CreateTrue());
    else
        cJSON_AddTrueToObject(report, "redacted");

    cJSON *facts = cd_json_member(report, "facts");
    cd_os os = cd_equals(cd_json_text(cd_json_member(facts, "system"), "os"), "windows") ? CD_WINDOWS : CD_LINUX;
    cd_vocabulary vocabulary = cd_vocabulary_of_reports(arena);
    redactor with = {arena, {&vocabulary}, cd_names_of(&vocabulary, os, &all), cd_json_member(facts, "environment")};
    CD_EACH (const char, secret, all.secrets)
        cd_learn_secret(&with.secrets, secret);
    /* The facts come first. In them a path stands alone, so it is plain where a name ends; and people are then numbered
       alike in two reports whose findings differ. */
    cJSON_DetachItemViaPointer(report, facts);
    cd_each_string(facts, learn, &with);
    cd_each_string(report, learn, &with);
    cd_each_string(facts, hide, &with);
    cd_each_string(report, hide, &with);
    cJSON_AddItemToObject(report, "facts", facts);
}
