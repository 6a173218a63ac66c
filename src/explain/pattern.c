#include "pattern.h"

#include <string.h>

#define MARKS "{<*@%~^!"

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
    choice->first_keys |= length ? cd_key_bit(keys[0]) : UINT64_MAX;
    choice->last_keys |= length ? cd_key_bit(keys[length - 1]) : UINT64_MAX;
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
        for (; **text == '*' && part->reach < CD_REACH; ++*text)
            part->reach *= 5;
        return true;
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

/* Keys that command lines and ordinary errors are full of. Anchored there, a pattern would be tried all the time. */
static bool is_everyday(const cd_word *word)
{
    return strstr("usrlocalcudabinnvcc.exe usrincludec++ cmakefiles programfilesnvidiagpucomputingtoolkitcudav "
                  "communityvctoolsmsvc :nosuchfileordirectory: ):error:identifier :fatalerror: isundefined",
                  word->keys) != NULL;
}

/* 0 for a part that cannot be the anchor. */
static size_t worth_as_anchor(const cd_pattern_part *part)
{
    if (part->kind != CD_PART_WORDS)
        return 0;
    size_t shortest = part->choice->words.items[part->choice->words.count - 1]->length;
    if (shortest < CD_ANCHOR_KEYS)
        return 0;
    CD_EACH (const cd_word, word, part->choice->words)
        if (is_everyday(word))
            return 1;
    return shortest;
}

static bool add_part(cd_pattern *pattern, cd_pattern_part part)
{
    if (part.choice && part.choice->words.items[0]->length == 0)
        return true;
    if (pattern->count > 0 && part.kind == CD_PART_GAP && pattern->parts[pattern->count - 1].kind == CD_PART_GAP) {
        pattern->parts[pattern->count - 1].reach += part.reach;
        return true;
    }
    if (pattern->count == CD_MOST_PARTS)
        return false;
    pattern->parts[pattern->count++] = part;
    return true;
}

static bool choose_anchor(cd_pattern *pattern)
{
    size_t best = 0;
    for (int i = 0; i < pattern->count; i++) {
        size_t worth = worth_as_anchor(&pattern->parts[i]);
        if (worth > best) {
            best = worth;
            pattern->anchor = i;
        }
    }
    size_t before = 0;
    size_t after = 0;
    for (int i = 0; i < pattern->count; i++)
        *(i < pattern->anchor ? &before : &after) += pattern->parts[i].reach;
    pattern->first_step = before < after ? -1 : 1;
    return best > 0 && before < CD_REACH && after < CD_REACH;
}

const cd_pattern *cd_pattern_compile(cd_arena *arena, const cd_vocabulary *vocabulary, const char *text)
{
    cd_pattern *pattern = CD_NEW(arena, cd_pattern);
    while (*text) {
        cd_pattern_part part;
        if (!read_part(arena, vocabulary, &text, &part) || !add_part(pattern, part))
            return NULL;
    }
    return choose_anchor(pattern) ? pattern : NULL;
}
