#include "redact/harmless.h"

#include <string.h>

enum {
    LONGEST_SUFFIX = 3, /* the 310 of py310; longer numbers after two letters are university accounts */
    ROOM_FOR_WORDS = 4096,
    LONGEST_NUMBER = 4,
    LONGEST_PART_OF_VERSION = 6,
    SHORTEST_PASSWORD = 8,
    SHORTEST_RANDOM = 12,
    LONGEST_REAL_WORD = 23
};

const cd_known_words *cd_load_known_words(cd_arena *arena)
{
    static const cd_word_class classes[] = {CD_MESSAGE_WORD, CD_FOLDER_WORD, CD_SOFTWARE_WORD, CD_LAYOUT_WORD};
    static const char *const *const lists[] = {cd_message_words, cd_folder_words, cd_software_words, cd_layout_words};
    cd_known_words *known = CD_NEW(arena, cd_known_words);
    *known = (cd_known_words){arena, .ignores_case = true};
    cd_table_reserve(known, ROOM_FOR_WORDS);
    for (size_t i = 0; i < CD_COUNT(lists); i++)
        for (const char *const *line = lists[i]; *line; line++)
            for (const char *word = *line; *word; word += strspn(word, " ")) {
                cd_span key = {word, strcspn(word, " ")};
                cd_table_put(known, key, &classes[i]);
                word += key.length;
            }
    return known;
}

cd_word_class cd_class_of(const cd_known_words *known, cd_span word)
{
    const cd_word_class *found = cd_table_find(known, word);
    return found ? *found : CD_UNLISTED;
}

bool cd_is_placeholder(cd_span word)
{
    static const char *const labels[] = {CD_REDACTED, "USER",        "US\xC3\x89R", "NAME",      "NAM\xC3\x89",
                                         "HOST",      "H\xC3\x93ST", "DIR",         "D\xC3\x8DR"};
    while (word.length && cd_is_digit(word.start[word.length - 1]))
        word.length--;
    for (size_t i = 0; i < CD_COUNT(labels); i++)
        if (strlen(labels[i]) == word.length && cd_starts_with(word.start, labels[i]))
            return true;
    return false;
}

/* A run of digits, or of letters up to the capital that starts the next word. */
static cd_span piece_at(const char *start, const char *end)
{
    const char *at = start + 1;
    while (at < end && cd_is_digit(*at) == cd_is_digit(*start) && !(cd_is_capital(*at) && !cd_is_capital(at[-1])))
        at++;
    return cd_span_between(start, at);
}

static bool is_harmless_piece(const cd_known_words *known, cd_span word, cd_span piece, cd_word_class least)
{
    const char *end = cd_span_end(word);
    if (cd_is_digit(*piece.start))
        return piece.length <= LONGEST_NUMBER;
    bool is_last = cd_span_end(piece) == end;
    size_t digits = is_last || !cd_is_digit(*cd_span_end(piece)) ? 0 : piece_at(cd_span_end(piece), end).length;
    /* v170, x64 and 90a */
    if (piece.length == 1 && cd_is_letter(*piece.start))
        return is_last ? piece.start == word.start || cd_is_digit(piece.start[-1])
                       : digits && digits <= LONGEST_SUFFIX && cd_is_one_of(*piece.start, "vVxX");
    if (digits > LONGEST_SUFFIX && piece.length == 2)
        return cd_is_listed(" vs wd we ", piece);
    bool may_be_account = digits > LONGEST_SUFFIX || (digits && piece.length == 2);
    return cd_class_of(known, piece) >= (may_be_account ? CD_SOFTWARE_WORD : least);
}

bool cd_is_harmless_word(const cd_known_words *known, const char *text, cd_span word, cd_word_class least)
{
    if (cd_class_of(known, word) >= least || cd_is_placeholder(word))
        return true;
    bool continues_version = word.start - text >= 2 && word.start[-1] == '.' && cd_is_digit(word.start[-2]);
    if (continues_version && word.length <= LONGEST_PART_OF_VERSION && cd_span_has_only(word, CD_DIGITS))
        return true;
    for (const char *at = word.start; at < cd_span_end(word);) {
        cd_span piece = piece_at(at, cd_span_end(word));
        if (!is_harmless_piece(known, word, piece, least))
            return false;
        at += piece.length;
    }
    return true;
}

bool cd_is_harmless(const cd_known_words *known, cd_span text, cd_word_class least)
{
    CD_EACH_WORD (word, text)
        if (!cd_is_harmless_word(known, text.start, word, least))
            return false;
    return true;
}

bool cd_is_file_name(cd_span name)
{
    static const char extensions[] =
        " a bat bc bz2 c cc cfg cmake cmd conf cpp cu cubin cuh cxx dll exe f90 fatbin go gpu gz h hh hpp hxx ii in "
        "inc ini inl json lib log make md mk ninja o obj out pdb profile props ps1 ptx py pyd pyx rs rsp sh sln so "
        "stub targets tcc toml txt vcxproj whl xml xz yaml yml zip zst ";
    /* A shared library's version follows its extension. */
    while (name.length && cd_is_one_of(name.start[name.length - 1], CD_DIGITS "."))
        name.length--;
    for (size_t dot = name.length; dot > 0 && name.length - dot < sizeof "vcxproj"; dot--)
        if (name.start[dot - 1] == '.')
            return cd_is_listed(extensions, (cd_span){name.start + dot, strspn(name.start + dot, CD_ALPHANUMERIC)});
    return false;
}

/* Counts over the ASCII words of a text that are not harmless. */
typedef struct texture {
    size_t characters;
    size_t pieces;
    size_t numbers; /* pieces of digits that share their word with letters */
    size_t longest_piece;
} texture;

static texture texture_of(const cd_known_words *known, cd_span text)
{
    texture found = {0};
    CD_EACH_WORD (word, text) {
        if (!cd_span_has_only(word, CD_ALPHANUMERIC) || cd_is_harmless_word(known, text.start, word, CD_MESSAGE_WORD))
            continue;
        found.characters += word.length;
        for (const char *at = word.start; at < cd_span_end(word);) {
            cd_span piece = piece_at(at, cd_span_end(word));
            bool starts_with_capitals =
                piece.length > 2 && cd_is_capital(at[1]) && !cd_is_capital(at[piece.length - 1]);
            found.pieces += starts_with_capitals ? 2 : 1;
            found.numbers += cd_is_digit(*at) && piece.length < word.length;
            found.longest_piece = piece.length > found.longest_piece ? piece.length : found.longest_piece;
            at += piece.length;
        }
    }
    return found;
}

/* The pieces of nvJitLinkAddData average over three characters, and those of random text about two. */
bool cd_looks_random(const cd_known_words *known, cd_span text)
{
    if (text.length < SHORTEST_RANDOM)
        return false;
    texture found = texture_of(known, text);
    size_t longest_average = found.numbers >= 3 ? 6 : found.numbers == 2 ? 4 : 3;
    return found.characters >= SHORTEST_RANDOM &&
           (found.characters < longest_average * found.pieces || found.longest_piece > LONGEST_REAL_WORD);
}

bool cd_looks_like_password(const cd_known_words *known, cd_span text)
{
    return (text.length >= SHORTEST_PASSWORD && texture_of(known, text).numbers) || cd_looks_random(known, text);
}
