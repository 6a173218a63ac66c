#include "redact/literals.h"

#include <string.h>

/* The longest comes first. */
typedef struct length_list {
    size_t length;
    struct length_list *shorter;
} length_list;

cd_literals cd_no_literals(cd_arena *arena)
{
    return (cd_literals){{arena}, {arena}};
}

void cd_add_literal(cd_literals *literals, const char *text, const char *replacement)
{
    cd_span whole = cd_span_of(text);
    cd_span start = {text, CD_SHORTEST_LITERAL};
    if (whole.length < start.length)
        return;
    cd_table_put(&literals->replacements, whole, replacement);

    length_list *longest = cd_table_find(&literals->lengths, start);
    length_list **place = &longest;
    while (*place && (*place)->length > whole.length)
        place = &(*place)->shorter;
    if (*place && (*place)->length == whole.length)
        return;
    length_list *added = CD_NEW(literals->lengths.arena, length_list);
    *added = (length_list){whole.length, *place};
    *place = added;
    cd_table_put(&literals->lengths, start, longest);
}

size_t cd_literal_length(const cd_literals *literals, cd_span rest)
{
    if (rest.length < CD_SHORTEST_LITERAL)
        return 0;
    const length_list *next = cd_table_find(&literals->lengths, (cd_span){rest.start, CD_SHORTEST_LITERAL});
    for (; next; next = next->shorter)
        if (next->length <= rest.length && cd_table_find(&literals->replacements, (cd_span){rest.start, next->length}))
            return next->length;
    return 0;
}

const char *cd_replace_literals(const cd_literals *literals, const char *text)
{
    cd_buffer out = {.arena = literals->lengths.arena};
    const char *copied = text;
    const char *end = text + strlen(text);
    for (const char *at = text; literals->lengths.count && *at;) {
        size_t length = cd_literal_length(literals, cd_span_between(at, end));
        if (!length) {
            at++;
            continue;
        }
        cd_put_part(&out, copied, (size_t)(at - copied));
        cd_put(&out, cd_table_find(&literals->replacements, (cd_span){at, length}));
        copied = at += length;
    }
    if (copied == text)
        return text;
    cd_put(&out, copied);
    return cd_buffer_text(&out);
}
