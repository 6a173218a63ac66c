#include "pattern.h"

#include <string.h>

#define MARKS "{<*@%~^!"

static uint64_t key_bit(char key)
{
    return UINT64_C(1) << ((unsigned char)key - ((unsigned char)key >> 6 << 5)) % 64;
}

/* Single words such as "compil" or "nvidia" fill every command line, so the best run spans several. */
static size_t rarest_run(const bool *follows_break, size_t length)
{
    size_t best = 0;
    int best_score = 0;
    for (size_t at = 0; at + CD_ANCHOR_KEYS <= length; at++) {
        int score = 0;
        for (int i = 1; i < CD_ANCHOR_KEYS; i++)
            score += follows_break[at + (size_t)i] ? i * (CD_ANCHOR_KEYS - i) : 0;
        if (score >= best_score) {
            best = at;
            best_score = score;
        }
    }
    return best;
}

static cd_word *add_word(cd_arena *arena, cd_word_set *choice, const char *text, size_t size)
{
    char *keys = cd_alloc(arena, size + 1);
    bool *follows_break = cd_alloc(arena, size + 1);
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        keys[length] = cd_key_of(text[i]);
        follows_break[length] = follows_break[length] || !cd_is_letter(text[i]);
        length += keys[length] != 0;
    }
    cd_word *word = CD_NEW(arena, cd_word);
    *word = (cd_word){keys, length, rarest_run(follows_break, length), NULL};

    /* Longest first, so that "cudart" is never read as "cuda". */
    CD_APPEND(arena, &choice->words, word);
    cd_word **words = choice->words.items;
    for (size_t i = choice->words.count - 1; i > 0 && words[i - 1]->length < length; i--) {
        words[i] = words[i - 1];
        words[i - 1] = word;
    }
    choice->first_keys |= length ? key_bit(keys[0]) : UINT64_MAX;
    choice->last_keys |= length ? key_bit(keys[length - 1]) : UINT64_MAX;
    return word;
}

static cd_word_set *find_choice(const cd_vocabulary *vocabulary, const char *name)
{
    CD_EACH (cd_word_set, choice, *vocabulary)
        if (cd_equals(choice->name, name))
            return choice;
    return NULL;
}

void cd_vocabulary_add(cd_arena *arena, cd_vocabulary *vocabulary, const char *name, const char *words, bool is_kept)
{
    cd_word_set *choice = CD_ADD(arena, vocabulary);
    choice->name = name;
    choice->is_kept = is_kept;
    cd_strings spellings = cd_words(arena, words, "|");
    CD_EACH (const char, spelling, spellings)
        add_word(arena, choice, spelling, strlen(spelling))->spelling = spelling;
}

/* Reads a literal, "{a|b}" or "<name>", and moves the text past it. NULL if it is malformed. */
static const cd_word_set *read_choice(cd_arena *arena, const cd_vocabulary *vocabulary, const char **text)
{
    const char *start = *text;
    if (*start != '{' && *start != '<') {
        cd_word_set *literal = CD_NEW(arena, cd_word_set);
        *text += strcspn(start, MARKS);
        add_word(arena, literal, start, (size_t)(*text - start));
        return literal;
    }
    const char *end = strchr(start, *start == '{' ? '}' : '>');
    if (!end)
        return NULL;
    *text = end + 1;
    if (*start == '<')
        return find_choice(vocabulary, cd_until(arena, start + 1, ">"));

    cd_word_set *choice = CD_NEW(arena, cd_word_set);
    for (const char *word = start + 1; word <= end; word += strcspn(word, "|}") + 1)
        add_word(arena, choice, word, strcspn(word, "|}"));
    return choice;
}

static bool read_part(cd_arena *arena, const cd_vocabulary *vocabulary, const char **text, cd_pattern_part *part)
{
    switch (*(*text)++) {
    case '*':
        *part = (cd_pattern_part){CD_PART_GAP, 24};
        for (; **text == '*'; ++*text)
            part->reach *= 5;
        return part->reach <= CD_REACH;
    case '@':
        *part = (cd_pattern_part){CD_PART_KEPT_GAP, 400};
        return true;
    case '%':
        *part = (cd_pattern_part){CD_PART_NUMBER, 20};
        return true;
    case '~':
        *part = (cd_pattern_part){CD_PART_WORD_EDGE};
        return true;
    case '^':
        *part = (cd_pattern_part){CD_PART_LINE_EDGE};
        return true;
    case '!':
        *part = (cd_pattern_part){CD_PART_NOT, 0, read_choice(arena, vocabulary, text)};
        return part->choice;
    default:
        --*text;
        *part = (cd_pattern_part){CD_PART_WORDS, 0, read_choice(arena, vocabulary, text)};
        return part->choice;
    }
}

static size_t shortest_word(const cd_pattern_part *part)
{
    return part->kind == CD_PART_WORDS ? part->choice->words.items[part->choice->words.count - 1]->length : 0;
}

const cd_pattern *cd_pattern_compile(cd_arena *arena, const cd_vocabulary *vocabulary, const char *text)
{
    cd_pattern *pattern = CD_NEW(arena, cd_pattern);
    while (*text) {
        cd_pattern_part part;
        if (!read_part(arena, vocabulary, &text, &part))
            return NULL;
        if (part.choice && part.choice->words.items[0]->length == 0)
            continue;
        if (pattern->count == CD_MOST_PARTS)
            return NULL;
        pattern->parts[pattern->count] = part;
        if (shortest_word(&part) > shortest_word(&pattern->parts[pattern->anchor]))
            pattern->anchor = pattern->count;
        pattern->count++;
    }
    return pattern->count > 0 && shortest_word(&pattern->parts[pattern->anchor]) >= CD_ANCHOR_KEYS ? pattern : NULL;
}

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
    if (keys_ahead(way, at) > 0 && !(near_keys(way, choice) & key_bit(key_ahead(way, at, 0))))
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
        if (length < most && !(wanted & key_bit(key_ahead(way, at, length))))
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
    const walk forwards = {pattern, window, match, 1};
    const walk backwards = {pattern, window, match, -1};
    match->word[pattern->anchor] = word;
    return cover(&forwards, pattern->anchor, at, word->length) && match_from(&backwards, pattern->anchor - 1, at);
}
