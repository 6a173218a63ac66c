#include "pattern.h"

#include <string.h>

/* One walk away from the anchor: forwards when the step is 1, and backwards when it is -1. */
typedef struct walk {
    const cd_pattern *pattern;
    const cd_window *window;
    cd_match *match;
    int step;
} walk;

static bool match_from(const walk *way, int index, size_t at);

static size_t keys_ahead(const walk *way, size_t at)
{
    return way->step > 0 ? cd_window_key_count(way->window) - at : at;
}

static size_t moved(const walk *way, size_t at, size_t distance)
{
    return way->step > 0 ? at + distance : at - distance;
}

static char key_ahead(const walk *way, size_t at, size_t distance)
{
    return way->window->keys[way->step > 0 ? at + distance : at - distance - 1];
}

static bool word_is_ahead(const walk *way, const cd_word *word, size_t at)
{
    if (word->length > keys_ahead(way, at))
        return false;
    const char *keys = way->window->keys + (way->step > 0 ? at : at - word->length);
    return word->length == 0 || (keys[0] == word->keys[0] && memcmp(keys, word->keys, word->length) == 0);
}

/* Lets the part cover so many keys, and goes on to the next part. */
static bool cover(const walk *way, int index, size_t at, size_t length)
{
    size_t next = moved(way, at, length);
    way->match->from[index] = way->step > 0 ? at : next;
    way->match->to[index] = way->step > 0 ? next : at;
    return match_from(way, index + way->step, next);
}

static uint64_t near_keys(const walk *way, const cd_word_set *choice)
{
    return way->step > 0 ? choice->first_keys : choice->last_keys;
}

static bool match_words(const walk *way, int index, size_t at)
{
    const cd_word_set *choice = way->pattern->parts[index].choice;
    if (keys_ahead(way, at) > 0 && !(near_keys(way, choice) & cd_key_bit(key_ahead(way, at, 0))))
        return false;
    CD_EACH (const cd_word, word, choice->words) {
        way->match->word[index] = word;
        if (word_is_ahead(way, word, at) && cover(way, index, at, word->length))
            return true;
    }
    return false;
}

static bool match_none_of(const walk *way, int index, size_t at)
{
    CD_EACH (const cd_word, word, way->pattern->parts[index].choice->words)
        if (word_is_ahead(way, word, at))
            return false;
    return cover(way, index, at, 0);
}

static bool match_number(const walk *way, int index, size_t at)
{
    size_t most = keys_ahead(way, at);
    size_t length = 0;
    for (size_t i = 0; i < most && i < way->pattern->parts[index].reach; i++) {
        char key = key_ahead(way, at, i);
        if (cd_is_digit(key))
            length = i + 1;
        else if (key != '.' || i == 0 || length < i)
            break;
    }
    return length > 0 && cover(way, index, at, length);
}

static bool match_gap(const walk *way, int index, size_t at)
{
    int next = index + way->step;
    bool words_follow = next >= 0 && next < way->pattern->count && way->pattern->parts[next].kind == CD_PART_WORDS;
    uint64_t wanted = words_follow ? near_keys(way, way->pattern->parts[next].choice) : UINT64_MAX;
    size_t most = keys_ahead(way, at);
    for (size_t length = 0; length <= most && length <= way->pattern->parts[index].reach; length++) {
        if (length < most && !(wanted & cd_key_bit(key_ahead(way, at, length))))
            continue;
        if (cover(way, index, at, length))
            return true;
    }
    return false;
}

static bool match_from(const walk *way, int index, size_t at)
{
    if (index < 0 || index == way->pattern->count)
        return true;
    switch (way->pattern->parts[index].kind) {
    case CD_PART_WORDS:
        return match_words(way, index, at);
    case CD_PART_NOT:
        return match_none_of(way, index, at);
    case CD_PART_NUMBER:
        return match_number(way, index, at);
    case CD_PART_WORD_EDGE:
        return cd_window_word_breaks_at(way->window, at) && cover(way, index, at, 0);
    case CD_PART_LINE_EDGE:
        return cd_window_line_breaks_at(way->window, at) && cover(way, index, at, 0);
    default:
        return match_gap(way, index, at);
    }
}

bool cd_pattern_match(const cd_pattern *pattern, const cd_window *window, const cd_word *word, size_t at,
                      cd_match *match)
{
    int anchor = pattern->anchor;
    match->word[anchor] = word;
    match->from[anchor] = at;
    match->to[anchor] = at + word->length;
    walk way = {pattern, window, match, pattern->first_step};
    for (int side = 0; side < 2; side++, way.step = -way.step)
        if (!match_from(&way, anchor + way.step, way.step > 0 ? at + word->length : at))
            return false;
    return true;
}
