#include "report/compare.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define ALPHANUMERIC DIGITS SMALL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct indexed {
    const char *key;
    size_t index;
} indexed;

static int by_key(const void *first, const void *second)
{
    const indexed *a = first;
    const indexed *b = second;
    int order = strcmp(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static indexed *sorted(cd_arena *arena, cd_strings keys)
{
    indexed *all = cd_alloc(arena, keys.count * sizeof *all);
    CD_EACH (const char, key, keys)
        all[key_index] = (indexed){key, key_index};
    qsort(all, keys.count, sizeof *all, by_key);
    return all;
}

size_t *cd_pair_keys(cd_arena *arena, cd_strings keys, cd_strings others)
{
    size_t *pairs = cd_alloc(arena, keys.count * sizeof *pairs);
    const indexed *a = sorted(arena, keys);
    const indexed *b = sorted(arena, others);
    for (size_t i = 0, j = 0; i < keys.count && j < others.count;) {
        int order = strcmp(a[i].key, b[j].key);
        if (!order)
            pairs[a[i].index] = b[j].index + 1;
        i += order <= 0;
        j += order >= 0;
    }
    return pairs;
}

/* What stays in place is the longest increasing subsequence of the pairs. */
bool *cd_moved_keys(cd_arena *arena, const size_t *pairs, size_t count)
{
    bool *moved = cd_alloc(arena, count * sizeof *moved);
    size_t *ends = cd_alloc(arena, count * sizeof *ends);
    size_t *previous = cd_alloc(arena, count * sizeof *previous);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        moved[i] = pairs[i] != 0;
        if (!pairs[i])
            continue;
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            size_t middle = (low + high) / 2;
            if (pairs[ends[middle]] < pairs[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? ends[low - 1] : 0;
        ends[low] = i;
        longest += low == longest;
    }
    for (size_t i = longest ? ends[longest - 1] : 0; longest; longest--, i = previous[i])
        moved[i] = false;
    return moved;
}

/* The length of the random part of a temporary name here; `*kept` is then the length of its prefix. */
static size_t temporary_name_at(const char *text, size_t *kept)
{
    static const struct {
        const char *prefix;
        const char *characters;
        size_t shortest;
        size_t longest;
    } names[] = {
        {"cudadoctor-", ALPHANUMERIC, 6, 6},
        {"tmpxft_", DIGITS "abcdef_", 8, 32},
        {"cmTC_", ALPHANUMERIC, 5, 5},
        {"TryCompile-", ALPHANUMERIC, 6, 6},
        {"tmp.", ALPHANUMERIC, 10, 10},
        {"tmp", DIGITS SMALL_LETTERS "_", 8, 8},
        {"pip-build-env-", DIGITS SMALL_LETTERS "_", 8, 8},
        {"pip-req-build-", DIGITS SMALL_LETTERS "_", 8, 8},
        {"pip-install-", DIGITS SMALL_LETTERS "_", 8, 8},
    };
    for (size_t i = 0; i < CD_COUNT(names); i++) {
        const char *rest = cd_after_prefix(text, names[i].prefix);
        size_t length = rest ? strspn(rest, names[i].characters) : 0;
        *kept = strlen(names[i].prefix);
        if (length >= names[i].shortest && length <= names[i].longest)
            return length;
    }
    /* GCC's: ccA1b2C3.o */
    *kept = strlen("cc");
    bool is_gcc_file = cd_starts_with(text, "cc") && strspn(text, ALPHANUMERIC) == 8 && text[8] == '.';
    return is_gcc_file ? 6 : 0;
}

static size_t form_at(const char *text, const char *form)
{
    for (const char *c = text; *form; form++) {
        size_t length = *form == '9' ? strspn(c, DIGITS) : (size_t)(*c == *form);
        if (!length)
            return 0;
        c += length;
        if (!form[1])
            return (size_t)(c - text);
    }
    return 0;
}

static size_t time_at(const char *text)
{
    static const char *const forms[] = {"9-9-9T9:9:9.9", "9-9-9T9:9:9", "9-9-9 9:9:9.9", "9-9-9 9:9:9", "9/9/9 9:9:9",
                                        "9:9:9.9",       "9:9:9",       "9.9s)",         "9.9 seconds"};
    for (size_t i = 0; i < CD_COUNT(forms); i++) {
        size_t length = form_at(text, forms[i]);
        if (length)
            return length;
    }
    return 0;
}

const char *cd_without_noise(cd_arena *arena, const char *text)
{
    cd_buffer out = {.arena = arena};
    while (*text) {
        size_t kept = 0;
        size_t noise = cd_is_digit(*text) ? time_at(text) : cd_is_letter(*text) ? temporary_name_at(text, &kept) : 0;
        if (!noise)
            kept = strspn(text, ALPHANUMERIC) ? strspn(text, ALPHANUMERIC) : 1;
        cd_put_part(&out, text, kept);
        cd_put(&out, noise ? "*" : "");
        text += kept + noise;
    }
    return cd_buffer_text(&out);
}
