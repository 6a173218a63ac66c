#include "tools/cmake/reader/script.h"

#include <string.h>

typedef struct scanner {
    cd_arena *arena;
    const char *at;
    int line;
    bool failed;
} scanner;

static void move_to(scanner *in, const char *place)
{
    for (; in->at < place; in->at++)
        in->line += *in->at == '\n';
}

/* The length of "[[" or "[==[", or 0. */
static size_t bracket_opening(const char *at)
{
    size_t length = *at == '[' ? 1 + strspn(at + 1, "=") : 0;
    return length && at[length] == '[' ? length + 1 : 0;
}

static const char *take_bracketed(scanner *in)
{
    size_t length = bracket_opening(in->at);
    const char *start = in->at + length;
    for (const char *end = strchr(start, ']'); end; end = strchr(end + 1, ']')) {
        if (strspn(end + 1, "=") == length - 2 && end[length - 1] == ']') {
            move_to(in, end + length);
            return cd_copy_part(in->arena, start, (size_t)(end - start));
        }
    }
    in->failed = true;
    return "";
}

static void skip_blanks_and_comments(scanner *in)
{
    while (!in->failed && (cd_is_space(*in->at) || *in->at == '#')) {
        bool comment = *in->at == '#';
        move_to(in, in->at + 1);
        if (comment && bracket_opening(in->at))
            take_bracketed(in);
        else if (comment)
            in->at += strcspn(in->at, "\n");
    }
}

static const char *closing_quote(const char *at)
{
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at;
}

static const char *take_quoted(scanner *in)
{
    const char *start = in->at + 1;
    const char *end = closing_quote(start);
    in->failed = !*end;
    move_to(in, *end ? end + 1 : end);
    return cd_copy_part(in->arena, start, (size_t)(end - start));
}

/* Old code writes -DNAME="a b" as one word. */
static const char *take_unquoted(scanner *in)
{
    const char *start = in->at;
    const char *end = start;
    while (*end && !cd_is_space(*end) && !strchr("()#", *end)) {
        if (*end == '"')
            end = closing_quote(end + 1);
        if (*end)
            end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    move_to(in, end);
    return cd_copy_part(in->arena, start, (size_t)(end - start));
}

static void take_words(scanner *in, cd_statement *statement)
{
    for (int depth = 0;;) {
        skip_blanks_and_comments(in);
        in->failed |= !*in->at;
        if (in->failed)
            return;
        cd_word word = {0};
        if (*in->at == '(' || *in->at == ')') {
            bool opens = *in->at++ == '(';
            depth += opens ? 1 : -1;
            if (depth < 0)
                return;
            word.text = opens ? "(" : ")";
        } else if (*in->at == '"') {
            word = (cd_word){take_quoted(in), CD_QUOTED};
        } else if (bracket_opening(in->at)) {
            word = (cd_word){take_bracketed(in), CD_BRACKETED};
        } else {
            word.text = take_unquoted(in);
        }
        *CD_ADD(in->arena, &statement->words) = word;
    }
}

static bool take_statement(scanner *in, cd_statement *statement)
{
    const char *start = in->at;
    while (cd_is_letter(*in->at) || cd_is_digit(*in->at) || *in->at == '_')
        in->at++;
    statement->name = cd_lower(in->arena, cd_copy_part(in->arena, start, (size_t)(in->at - start)));
    statement->line = in->line;
    in->at += strspn(in->at, " \t");
    if (!*statement->name || *in->at != '(')
        return false;
    in->at++;
    take_words(in, statement);
    return !in->failed;
}

static bool is_block(const char *name)
{
    static const char *const names[] = {"if", "foreach", "while", "function", "macro", "block"};
    for (size_t i = 0; i < CD_COUNT(names); i++)
        if (cd_equals(name, names[i]))
            return true;
    return false;
}

/* A block that is never closed runs to the end of the file. */
static void pair_blocks(cd_arena *arena, cd_cmake_script *script)
{
    CD_LIST(cd_statement) open = {0};
    CD_EACH (cd_statement, statement, script->statements) {
        bool continues = cd_equals(statement->name, "elseif") || cd_equals(statement->name, "else");
        if (continues || is_block(cd_after_prefix(statement->name, "end"))) {
            script->malformed |= !open.count;
            if (open.count)
                open.items[--open.count]->partner = statement_index;
        }
        if (continues || is_block(statement->name)) {
            statement->partner = script->statements.count;
            CD_APPEND(arena, &open, statement);
        }
    }
    script->malformed |= open.count > 0;
}

void cd_parse_script(cd_arena *arena, const char *text, cd_cmake_script *script)
{
    scanner in = {.arena = arena, .at = cd_replace(arena, text, "\r\n", "\n"), .line = 1};
    for (skip_blanks_and_comments(&in); *in.at && !in.failed; skip_blanks_and_comments(&in)) {
        cd_statement *statement = CD_NEW(arena, cd_statement);
        if (take_statement(&in, statement))
            CD_APPEND(arena, &script->statements, statement);
        else
            in.failed = true;
    }
    script->malformed = in.failed;
    pair_blocks(arena, script);
}
