/* The few literals of torch's Python sources that decide a build. What is not found stays unknown. */
#include "tools/pip/probe.h"

#include <string.h>

/* The contents of each quoted string. */
static cd_strings quoted_in(cd_arena *arena, const char *text)
{
    cd_strings parts = cd_split(arena, cd_replace(arena, cd_or(text, ""), "\"", "'"), '\'');
    cd_strings quoted = {0};
    for (size_t i = 1; i + 1 < parts.count; i += 2)
        cd_strings_add(arena, &quoted, parts.items[i]);
    return quoted;
}

/* What follows the "=" of `name = ...` or `name: type = ...` at the start of a line. */
static const char *assigned_to(cd_arena *arena, const char *text, const char *name)
{
    const char *marker = cd_format(arena, "\n%s", name);
    const char *rest = cd_or(cd_after_prefix(text, name), cd_after(text, marker));
    while (rest && rest[0] != ' ' && rest[0] != ':' && rest[0] != '=')
        rest = cd_after(rest, marker);
    return cd_after(rest, "=");
}

static const char *string_assigned_to(cd_arena *arena, const char *text, const char *name)
{
    cd_strings quoted = quoted_in(arena, cd_until(arena, assigned_to(arena, text, name), "\n"));
    return quoted.count ? quoted.items[0] : NULL;
}

void cd_parse_torch_version(cd_arena *arena, const char *text, cd_torch_facts *torch)
{
    const char *cuda = string_assigned_to(arena, text, "cuda");
    torch->version = string_assigned_to(arena, text, "__version__");
    torch->cuda = cd_version_parse(cuda);
    torch->rocm = string_assigned_to(arena, text, "hip") != NULL;
    if (cuda || cd_starts_with(cd_trim(arena, assigned_to(arena, text, "cuda")), "None"))
        torch->has_cuda = cd_answer_of(cuda != NULL);
}

/* A tuple such as "(6, 0, 0)", or the name of one. `*rest` is left behind it. */
static cd_version tuple_at(cd_arena *arena, const char *source, const char **rest)
{
    const char *start = *rest + strspn(*rest, " ,");
    bool is_name = start[0] != '(';
    *rest = cd_or(cd_after(start, is_name ? "," : ")"), "");
    const char *tuple = is_name ? assigned_to(arena, source, cd_until(arena, start, ",")) : start;
    cd_strings numbers = cd_words(arena, cd_until(arena, tuple, ")\n"), "(, ");
    return cd_version_parse(cd_join(arena, numbers, "."));
}

/* Rows such as:  '11.4': ((6, 0, 0), (12, 0)), */
static void read_bounds(cd_arena *arena, const char *source, bool clang, cd_extension_rules *rules)
{
    enum { MOST_ROWS = 200 };
    const char *table = assigned_to(arena, source, clang ? "CUDA_CLANG_VERSIONS" : "CUDA_GCC_VERSIONS");
    cd_strings rows = cd_lines(arena, cd_until(arena, table, "}"));
    for (size_t i = 0; i < rows.count && i < MOST_ROWS; i++) {
        cd_strings key = quoted_in(arena, cd_until(arena, rows.items[i], "#"));
        const char *rest = cd_after(rows.items[i], ": (");
        if (!key.count || !rest)
            continue;
        cd_torch_bounds *bounds = clang ? CD_ADD(arena, &rules->clang_bounds) : CD_ADD(arena, &rules->gcc_bounds);
        bounds->cuda = key.items[0];
        bounds->oldest = tuple_at(arena, source, &rest);
        bounds->limit = tuple_at(arena, source, &rest);
    }
}

void cd_parse_cpp_extension(cd_arena *arena, const char *text, cd_extension_rules *rules)
{
    rules->standard = cd_leading_number(cd_after(cd_until(arena, cd_after(text, "cpp_flag = "), "\n"), "c++"));
    rules->archs = quoted_in(arena, cd_until(arena, cd_after(text, "supported_arches = ["), "]"));
    cd_strings named =
        quoted_in(arena, cd_until(arena, cd_after(text, "named_arches = collections.OrderedDict(["), "]"));
    for (size_t i = 0; i + 1 < named.count; i += 2)
        cd_strings_add(arena, &rules->named_archs, cd_format(arena, "%s=%s", named.items[i], named.items[i + 1]));

    rules->takes_native = cd_contains(text, "== \"native\"") || cd_contains(text, "== 'native'");
    rules->reads_nvcc_variable = cd_contains(text, "PYTORCH_NVCC");
    rules->reads_include_variable = cd_contains(text, "CUDA_INC_PATH");
    rules->conforming_preprocessor = cd_contains(text, "/Zc:preprocessor");
    read_bounds(arena, text, false, rules);
    read_bounds(arena, text, true, rules);
    rules->limits_are_inclusive = cd_contains(text, "> TorchVersion(max_compiler_version");
}
