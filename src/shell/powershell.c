/* Windows PowerShell 5.1 and PowerShell 7. */
#include "base/utf8.h"
#include "shell/writer.h"

#include <string.h>

static void put_unit(cd_buffer *out, unsigned unit)
{
    cd_put_format(out, "$([char]0x%04X)", unit);
}

static size_t put_escaped_character(cd_buffer *out, const char *text)
{
    cd_character first = cd_character_at(text, SIZE_MAX);
    unsigned code = first.code;
    if (code > 0xFFFF)
        put_unit(out, 0xD800 + ((code - 0x10000) >> 10));
    put_unit(out, code > 0xFFFF ? 0xDC00 + (code & 0x3FF) : code);
    return first.length;
}

static const char *ascii_string(cd_arena *arena, const char *text)
{
    cd_buffer out = {.arena = arena};
    cd_put_char(&out, '"');
    while (*text) {
        if (cd_printable_length(text) != 1) {
            text += put_escaped_character(&out, text);
            continue;
        }
        if (strchr("\"`$", *text))
            cd_put_char(&out, '`');
        cd_put_char(&out, *text++);
    }
    cd_put_char(&out, '"');
    return out.text;
}

static const char *string(cd_arena *arena, const char *text)
{
    /* The typographic single quotes end a string too. */
    static const char *const quotes[] = {"'", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9A", "\xE2\x80\x9B"};
    if (!cd_is_printable(text))
        return ascii_string(arena, text);
    for (size_t i = 0; i < CD_COUNT(quotes); i++)
        text = cd_replace(arena, text, quotes[i], cd_format(arena, "%s%s", quotes[i], quotes[i]));
    return cd_format(arena, "'%s'", text);
}

/* PowerShell splits a bare -option at a dot or a colon. */
static const char *quote(cd_arena *arena, const char *word)
{
    return cd_is_plain_word(word, word[0] == '-' ? "_=-" : "_=-./\\:") ? word : string(arena, word);
}

static const char *assignment(cd_arena *arena, const char *name, const char *expression)
{
    return cd_format(arena, "$env:%s = %s", name, expression);
}

static const char *set(cd_arena *arena, const char *name, const char *value)
{
    if (!value)
        return cd_format(arena, "Remove-Item env:%s -ErrorAction Ignore", name);
    return assignment(arena, name, string(arena, value));
}

const char *cd_powershell_ascii_set(cd_arena *arena, const char *name, const char *value)
{
    return !value || cd_is_ascii(value) ? set(arena, name, value) : assignment(arena, name, ascii_string(arena, value));
}

/* PowerShell runs on both systems, and an entry shows which one it is for. */
static char separator_for(const char *entry)
{
    return cd_path_list_separator(cd_path_is_absolute(CD_LINUX, entry) ? CD_LINUX : CD_WINDOWS);
}

static const char *prepend(cd_arena *arena, const char *name, const char *entry)
{
    char separator = separator_for(entry);
    const char *joined =
        cd_format(arena, "%s + $env:%s", string(arena, cd_format(arena, "%s%c", entry, separator)), name);
    return assignment(arena, name,
                      cd_equals(name, "PATH") ? joined : cd_format(arena, "(%s).TrimEnd('%c')", joined, separator));
}

static const char *remove_entries(cd_arena *arena, const char *name, cd_strings entries)
{
    char separator = separator_for(entries.items[0]);
    cd_strings strings = {0};
    CD_EACH (const char, entry, entries)
        cd_strings_add(arena, &strings, string(arena, entry));
    return assignment(arena, name,
                      cd_format(arena, "($env:%s -split '%c' | Where-Object { $_ -notin %s }) -join '%c'", name,
                                separator, cd_join(arena, strings, ", "), separator));
}

/* A batch file cannot change PowerShell's variables, so they are copied from the cmd that ran it. PowerShell quotes
   a word for cmd only if it holds a blank. */
static const char *activate(cd_arena *arena, const char *script, cd_strings arguments)
{
    if (cd_cmd_obstacle(script) || strchr(script, '^') || (strpbrk(script, "&|<>(),;=") && !strchr(script, ' ')))
        return NULL;
    const char *words = cd_join_quoted(arena, &cd_powershell_writer, arguments, " ");
    return cd_format(arena,
                     "cmd /d /c call %s %s%s'>nul' '&&' set | ForEach-Object { $name, $value = $_ -split '=', 2; "
                     "if ($name -and $value) { Set-Item -LiteralPath \"env:$name\" $value } }",
                     string(arena, script), words, *words ? " " : "");
}

const cd_shell_writer cd_powershell_writer = {"#", quote, set, prepend, remove_entries, activate};
