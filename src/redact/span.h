/* Stretches of text, and the words in them. */
#ifndef CUDADOCTOR_REDACT_SPAN_H
#define CUDADOCTOR_REDACT_SPAN_H

#include "base/table.h"

#include <string.h>

#define CD_DIGITS "0123456789"
#define CD_CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define CD_SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define CD_ALPHANUMERIC CD_DIGITS CD_CAPITALS CD_SMALL_LETTERS
/* What joins the words of one name, as in maria.garcia. */
#define CD_GLUE "._-"

static inline cd_span cd_span_between(const char *start, const char *end)
{
    return (cd_span){start, (size_t)(end - start)};
}

static inline const char *cd_span_end(cd_span span)
{
    return span.start + span.length;
}

static inline bool cd_is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static inline bool cd_is_slash(char c)
{
    return c == '/' || c == '\\';
}

static inline bool cd_is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool cd_span_has_any(cd_span span, const char *set);
bool cd_span_has_only(cd_span span, const char *set);
/* Whether the span is in a list that has a blank before and after each word, in any letter case. */
bool cd_is_listed(const char *list, cd_span span);

/* The letters and digits, of any script, that the text starts with. */
cd_span cd_word_at(const char *text);
/* The first word in the span from `from` on; empty if there is none. */
cd_span cd_next_word(cd_span span, const char *from);
/* The word that the text starts with, and those that are glued to it. */
cd_span cd_name_at(const char *text);

#define CD_EACH_WORD(word, span)                                                                                       \
    for (cd_span word = cd_next_word(span, (span).start); word.length; word = cd_next_word(span, cd_span_end(word)))

#endif
