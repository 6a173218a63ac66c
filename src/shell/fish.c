#include "shell/writer.h"

static const char *quote(cd_arena *arena, const char *word)
{
    if (cd_is_plain_word(word, "_@+=:,./-"))
        return word;
    cd_buffer out = {.arena = arena};
    cd_put_char(&out, '\'');
    while (*word) {
        size_t length = cd_printable_length(word);
        if (*word == '\'' || *word == '\\')
            cd_put_char(&out, '\\');
        if (length)
            cd_put_part(&out, word, length);
        else
            cd_put_format(&out, "'\\X%02x'", (unsigned)(unsigned char)*word);
        word += length ? length : 1;
    }
    cd_put_char(&out, '\'');
    return out.text;
}

/* fish itself splits a variable whose name ends in PATH at its colons. */
static const char *set(cd_arena *arena, const char *name, const char *value)
{
    return value ? cd_format(arena, "set -gx %s %s", name, quote(arena, value)) : cd_format(arena, "set -e %s", name);
}

static const char *prepend(cd_arena *arena, const char *name, const char *entry)
{
    return cd_format(arena, "set -gx %s %s $%s", name, quote(arena, entry), name);
}

static const char *remove_entries(cd_arena *arena, const char *name, cd_strings entries)
{
    return cd_format(arena, "for entry in %s; while set -l at (contains -i -- $entry $%s); set -e %s[$at]; end; end",
                     cd_join_quoted(arena, &cd_fish_writer, entries, " "), name, name);
}

const cd_shell_writer cd_fish_writer = {"#", quote, set, prepend, remove_entries, NULL};
