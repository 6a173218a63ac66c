#include "redact/span.h"
#include "base/utf8.h"

#include <string.h>

typedef enum { NO_LETTER, ALPHABETIC, IDEOGRAPHIC } letter_kind;

bool cd_span_has_any(cd_span span, const char *set)
{
    for (size_t i = 0; i < span.length; i++)
        if (cd_is_one_of(span.start[i], set))
            return true;
    return false;
}

bool cd_span_has_only(cd_span span, const char *set)
{
    for (size_t i = 0; i < span.length; i++)
        if (!cd_is_one_of(span.start[i], set))
            return false;
    return true;
}

bool cd_is_listed(const char *list, cd_span span)
{
    for (const char *entry = list + 1; *entry; entry += strcspn(entry, " ") + 1) {
        size_t same = 0;
        while (same < span.length && entry[same] != ' ' && entry[same] == cd_lower_char(span.start[same]))
            same++;
        if (same == span.length && entry[same] == ' ')
            return true;
    }
    return false;
}

/* A stray byte is most likely a letter in some code page. */
static letter_kind kind_of_letter(uint32_t code)
{
    if (code < 0xC0)
        return code < 0x80 && (cd_is_letter((char)code) || cd_is_digit((char)code)) ? ALPHABETIC : NO_LETTER;
    bool is_punctuation =
        (code >= 0x2000 && code <= 0x2BFF) || (code >= 0x3000 && code <= 0x303F) || (code >= 0xFF00 && code <= 0xFF20);
    return is_punctuation ? NO_LETTER : code < 0x2E80 || code == CD_REPLACEMENT_CHARACTER ? ALPHABETIC : IDEOGRAPHIC;
}

/* Chinese and Japanese put no blank around a word in Latin letters, so a change of script ends a word. */
static cd_span word_within(const char *text, size_t most)
{
    cd_character next = cd_character_at(text, SIZE_MAX);
    letter_kind kind = kind_of_letter(next.code);
    size_t length = 0;
    while (kind != NO_LETTER && kind_of_letter(next.code) == kind && next.length <= most - length) {
        length += next.length;
        next = cd_character_at(text + length, SIZE_MAX);
    }
    return (cd_span){text, length};
}

cd_span cd_word_at(const char *text)
{
    return word_within(text, SIZE_MAX);
}

cd_span cd_next_word(cd_span span, const char *from)
{
    for (const char *end = cd_span_end(span); from < end; from += cd_character_at(from, SIZE_MAX).length) {
        cd_span word = word_within(from, (size_t)(end - from));
        if (word.length)
            return word;
    }
    return (cd_span){cd_span_end(span), 0};
}

cd_span cd_name_at(const char *text)
{
    const char *end = text;
    for (cd_span word = cd_word_at(text); word.length; word = cd_word_at(end + strspn(end, CD_GLUE)))
        end = cd_span_end(word);
    return cd_span_between(text, end);
}
