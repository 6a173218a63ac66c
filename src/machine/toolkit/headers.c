/* What a toolkit's headers say of their release, and of the compilers that they accept. */
#include "machine/toolkit/probe.h"

#include <string.h>

enum { CONFIG_LIMIT = 256 * 1024, API_LIMIT = 32 * 1024, MATH_LIMIT = 1024 * 1024 };

/* Takes the bounds from a condition under which the header refuses, such as "X < 1920 || X >= 1950". */
static cd_limit limit_from(const char *condition, const char *macro, int line)
{
    cd_limit limit = {.line = line};
    for (const char *rest = cd_after(condition, macro); rest; rest = cd_after(rest, macro)) {
        rest += strspn(rest, " \t");
        bool or_equal = rest[0] && rest[1] == '=';
        int bound = rest[0] ? cd_leading_number(rest + (or_equal ? 2 : 1)) : 0;
        if (rest[0] == '>' && bound)
            limit.newest = or_equal ? bound - 1 : bound;
        else if (rest[0] == '<' && bound)
            limit.oldest = or_equal ? bound + 1 : bound;
    }
    return limit;
}

/* The message says which test this is; the numbers in it are often wrong, so they come from the condition. */
static void take_refusal(cd_headers *headers, const char *message, const char *condition, int line)
{
    if (cd_contains(message, "unsupported GNU") && !headers->gcc.line)
        headers->gcc = limit_from(condition, "__GNUC__", line);
    else if (cd_contains(message, "unsupported clang") && !headers->clang.line)
        headers->clang = limit_from(condition, "__clang_major__", line);
    else if (cd_contains(message, "unsupported Microsoft") && !headers->msvc.line)
        headers->msvc = limit_from(condition, "_MSC_VER", line);
    else if (cd_contains(message, "unsupported Intel ICX"))
        headers->rejects_intel = CD_YES;
}

static const char *without_comments(cd_arena *arena, const char *text)
{
    char *code = cd_copy(arena, text);
    for (char *c = strchr(code, '/'); c; c = strchr(c, '/')) {
        const char *end = c[1] == '*' ? cd_after(c + 2, "*/") : c[1] == '/' ? strchr(c, '\n') : c;
        if (end == c)
            c++;
        else
            for (; *c && c != end; c++)
                *c = *c == '\n' ? '\n' : ' ';
    }
    return code;
}

void cd_parse_host_config(cd_arena *arena, const char *text, cd_headers *headers)
{
    cd_strings lines = cd_lines(arena, without_comments(arena, text));
    cd_buffer condition = {.arena = arena};
    int condition_line = 0;
    bool continues = false;
    CD_EACH (const char, raw, lines) {
        const char *line = cd_trim(arena, raw);
        const char *directive = cd_trim(arena, cd_after_prefix(line, "#"));
        bool opens = cd_starts_with(directive, "if") || cd_starts_with(directive, "elif");
        if (opens || cd_starts_with(directive, "else") || cd_starts_with(directive, "endif")) {
            condition = (cd_buffer){.arena = arena};
            condition_line = (int)raw_index + 1;
        }
        if (opens || continues)
            cd_put(&condition, line);
        else if (cd_starts_with(directive, "error"))
            take_refusal(headers, directive, condition.text, condition_line);
        continues = (opens || continues) && cd_ends_with(line, "\\");
    }
}

/* Whether the declaration has an exception specification, by a macro or by a distribution's patch. */
static cd_answer is_declared_noexcept(const char *text, const char *declaration)
{
    const char *rest = cd_after(text, declaration);
    return rest ? cd_answer_of(rest[strspn(rest, " \t")] != ';') : CD_UNKNOWN;
}

static const char *read_header(cd_survey *survey, const char *folder, const char *name, size_t limit)
{
    return cd_read_text(survey->host, survey->arena, cd_path_in(survey, folder, name), limit);
}

void cd_note_cuda_headers(cd_survey *survey, const char *folder)
{
    if (cd_headers_at(survey->facts, folder))
        return;
    cd_headers *headers = CD_ADD(survey->arena, &survey->facts->headers);
    headers->folder = folder;

    const char *api = read_header(survey, folder, "cuda_runtime_api.h", API_LIMIT);
    int number = cd_leading_number(cd_after(api, "define CUDART_VERSION"));
    if (number)
        headers->version = cd_version_of(number / 1000, number % 1000 / 10);

    const char *config = read_header(survey, folder, "crt/host_config.h", CONFIG_LIMIT);
    if (config) {
        headers->host_config = cd_path_in(survey, folder, "crt/host_config.h");
        cd_parse_host_config(survey->arena, config, headers);
    }
}

void cd_note_math_headers(cd_survey *survey)
{
    bool matters = false;
    CD_EACH (const cd_compiler, compiler, survey->facts->compilers)
        matters = matters || cd_version_at_least(compiler->glibc, 2, 41);
    CD_EACH (cd_headers, headers, survey->facts->headers) {
        if (!matters || headers->cospi_fits_glibc != CD_UNKNOWN)
            continue;
        /* The text is large, and only two answers are kept. */
        cd_arena *scrap = cd_arena_create();
        const char *path = cd_path_join(scrap, survey->os, headers->folder, "crt/math_functions.h");
        const char *math = cd_read_text(survey->host, scrap, path, MATH_LIMIT);
        headers->cospi_fits_glibc = is_declared_noexcept(math, " cospi(double x)");
        headers->rsqrt_fits_glibc = is_declared_noexcept(math, " rsqrt(double x)");
        cd_arena_destroy(scrap);
    }
}
