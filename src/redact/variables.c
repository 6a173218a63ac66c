#include "redact/variables.h"
#include "redact/harmless.h"
#include "redact/secrecy.h"

#include <string.h>

static bool shows_other_variable(const cd_table *recorded, const char *line, bool is_output)
{
    const char *start = cd_after(line, "#$ ");
    /* Windows keeps each drive's current folder in a variable called "=C:". */
    if (start && *start == '=')
        return true;
    if (!start && !is_output)
        return false;
    if (!start) {
        start = line + strspn(line, "> ");
        start = cd_or(cd_after_prefix(start, "declare -x "), start);
    }
    cd_span name = {start, strcspn(start, "= \t\r\"/\\")};
    return *cd_span_end(name) == '=' && (cd_is_letter(*start) || *start == '_') && !cd_is_build_variable(name) &&
           !cd_table_find(recorded, name);
}

const char *cd_without_other_variables(const cd_table *recorded, const char *text)
{
    if (!strchr(text, '\n')) {
        bool is_quoted_output = cd_starts_with(text, "> ");
        return shows_other_variable(recorded, text, is_quoted_output) ? CD_REDACTED : text;
    }
    cd_strings lines = cd_split(recorded->arena, text, '\n');
    cd_strings kept = {0};
    CD_EACH (const char, line, lines)
        if (!shows_other_variable(recorded, line, true))
            cd_strings_add(recorded->arena, &kept, line);
    return cd_join(recorded->arena, kept, "\n");
}
