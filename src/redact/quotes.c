/* A quoted line is judged together with what was cut off it, and with the lines that it may have been wrapped from. */
#include "redact/names.h"
#include "redact/secrets.h"

#include <string.h>

static bool *private_bytes(const cd_known_words *known, const char *text)
{
    bool *flags = cd_alloc(known->arena, strlen(text) + 1);
    cd_flag_secrets(known, text, flags);
    cd_flag_names(known, text, flags);
    return flags;
}

/* A console wraps in mid-word, and CMake at a blank that it drops. The break next to the quote matters most, so it is
   read both ways whatever the others are taken for. */
static const char *unwrapped(cd_arena *arena, const char *text, bool is_before, const char *nearest, const char *others)
{
    size_t length = strlen(text);
    if (!length || text[is_before ? length - 1 : 0] != '\n')
        return cd_replace(arena, text, "\n", others);
    const char *rest = cd_replace(arena, cd_copy_part(arena, text + !is_before, length - 1), "\n", others);
    bool has_blank = *rest && rest[is_before ? strlen(rest) - 1 : 0] == ' ';
    nearest = has_blank ? "" : nearest;
    return cd_format(arena, "%s%s", is_before ? rest : nearest, is_before ? nearest : rest);
}

/* Two lines may have nothing to do with each other, so a word or a file name that is harmless by itself stays. */
static bool stands_alone(const cd_known_words *known, const char *quote, cd_span part)
{
    const char *start = part.start;
    while (start > quote && cd_is_one_of(start[-1], CD_ALPHANUMERIC CD_GLUE))
        start--;
    cd_span name = cd_name_at(start);
    const char *after = cd_span_end(name);
    if (cd_is_file_name(name) && (cd_is_one_of(*after, "(:") || (start > quote && cd_is_slash(start[-1]))))
        return true;
    return part.length > 1 && !cd_span_has_any(part, "!#&*?@^") && !cd_is_digit(*part.start) &&
           cd_is_harmless(known, part, CD_MESSAGE_WORD);
}

static void flag_in_context(const cd_known_words *known, const char *before, const char *quote, const char *after,
                            const bool *alone, bool *flags)
{
    const bool *together =
        private_bytes(known, cd_format(known->arena, "%s%s%s", before, quote, after)) + strlen(before);
    for (size_t at = 0; quote[at];) {
        size_t end = at;
        while (quote[end] && together[end])
            end++;
        /* What the quote gives away by itself gets its usual placeholder later. */
        if (memchr(alone + at, false, end - at) && !stands_alone(known, quote, (cd_span){quote + at, end - at}))
            memset(flags + at, true, end - at);
        at = end > at ? end : at + 1;
    }
}

static const char *masked_text(const cd_known_words *known, const cd_surrounded_quote *quote)
{
    static const char *const joints[] = {"", " "};
    cd_arena *arena = known->arena;
    const bool *alone = private_bytes(known, quote->text);
    bool *flags = cd_alloc(arena, strlen(quote->text) + 1);
    for (size_t nearest = 0; nearest < CD_COUNT(joints); nearest++)
        for (size_t others = 0; others < CD_COUNT(joints); others++)
            flag_in_context(known, unwrapped(arena, quote->before, true, joints[nearest], joints[others]), quote->text,
                            unwrapped(arena, quote->after, false, joints[nearest], joints[others]), alone, flags);
    return cd_redact_flagged(arena, quote->text, flags);
}

void cd_add_masked_quotes(cd_arena *arena, cd_personal *personal, cd_surrounded_quotes quotes)
{
    const cd_known_words *known = quotes.count ? cd_load_known_words(arena) : NULL;
    CD_EACH (const cd_surrounded_quote, quote, quotes) {
        const char *masked = masked_text(known, quote);
        if (masked == quote->text)
            continue;
        cd_masked_quote *added = CD_ADD(arena, &personal->quotes);
        added->text = cd_format(arena, "%s%s%s", quote->lead, quote->text, quote->tail);
        added->masked = cd_format(arena, "%s%s%s", quote->lead, masked, quote->tail);
    }
}
