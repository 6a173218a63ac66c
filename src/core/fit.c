/* Whether a toolkit accepts a compiler, an architecture or a C++ standard. The installation's own word comes first. */
#include "core/toolchain.h"

typedef struct release {
    int major, minor;
    int newest_gcc, newest_clang, oldest_msvc, newest_msvc;
    int newest_standard;
    int oldest_arch, newest_arch;
} release;

/* A row holds until the next one. */
static const release releases[] = {
    {9, 0, 6, 4, 1600, 1911, 14, 30, 72},     {9, 2, 7, 5, 1600, 1913, 14, 30, 72},
    {10, 0, 7, 6, 1700, 1919, 14, 30, 75},    {10, 1, 8, 8, 1700, 1929, 14, 30, 75},
    {11, 0, 9, 9, 1700, 1929, 17, 35, 80},    {11, 1, 10, 10, 1700, 1929, 17, 35, 86},
    {11, 2, 10, 11, 1910, 1929, 17, 35, 86},  {11, 4, 11, 12, 1910, 1929, 17, 35, 87},
    {11, 6, 11, 13, 1910, 1939, 17, 35, 87},  {11, 8, 11, 14, 1910, 1939, 17, 35, 90},
    {12, 0, 12, 14, 1910, 1939, 20, 50, 90},  {12, 1, 12, 15, 1910, 1939, 20, 50, 90},
    {12, 2, 12, 16, 1910, 1939, 20, 50, 90},  {12, 4, 13, 17, 1910, 1949, 20, 50, 90},
    {12, 6, 13, 18, 1910, 1949, 20, 50, 90},  {12, 8, 14, 19, 1910, 1949, 20, 50, 120},
    {12, 9, 14, 19, 1910, 1949, 20, 50, 121}, {13, 0, 15, 20, 1920, 1949, 20, 75, 121},
    {13, 1, 15, 21, 1920, 1949, 20, 75, 121}, {13, 2, 15, 21, 1920, 1959, 20, 75, 121},
    {13, 3, 15, 21, 1920, 1959, 23, 75, 121},
};

/* NULL outside the table: of a later release, nothing is assumed. */
static const release *release_of(const cd_toolkit *toolkit)
{
    const release *last = &releases[CD_COUNT(releases) - 1];
    const release *found = NULL;
    if (!toolkit || cd_version_at_least(toolkit->version, last->major, last->minor + 1))
        return NULL;
    for (const release *row = releases; row <= last; row++)
        if (cd_version_at_least(toolkit->version, row->major, row->minor))
            found = row;
    return found;
}

static cd_limit limit_in(const release *row, cd_family family)
{
    if (row && family == CD_MSVC)
        return (cd_limit){.oldest = row->oldest_msvc, .newest = row->newest_msvc};
    if (row && (family == CD_GCC || family == CD_CLANG))
        return (cd_limit){.newest = family == CD_GCC ? row->newest_gcc : row->newest_clang};
    return (cd_limit){0};
}

cd_limit cd_limit_for(const cd_toolkit *toolkit, const cd_headers *headers, cd_family family)
{
    if (!headers || !headers->host_config)
        return limit_in(release_of(toolkit), family);
    return family == CD_GCC     ? headers->gcc
           : family == CD_CLANG ? headers->clang
           : family == CD_MSVC  ? headers->msvc
                                : (cd_limit){0};
}

/* The number that host_config.h tests. */
static int tested_number(const cd_compiler *compiler)
{
    cd_version version = compiler->version;
    return compiler->family == CD_MSVC ? version.major % 100 * 100 + version.minor % 100 : version.major;
}

bool cd_clashes_with_glibc(const cd_headers *headers, cd_version glibc)
{
    return headers && ((cd_version_at_least(glibc, 2, 41) && headers->cospi_fits_glibc == CD_NO) ||
                       (cd_version_at_least(glibc, 2, 42) && headers->rsqrt_fits_glibc == CD_NO));
}

/* Before 11.6 Update 1, nvcc cannot parse <functional> as GCC 11.2 rewrote it. */
static bool clashes_with_libstdcxx(const cd_toolkit *toolkit, const cd_compiler *compiler)
{
    const cd_version first_good = {11, 6, 100, 0, 3};
    return toolkit && cd_version_known(toolkit->version) && cd_version_compare(toolkit->version, first_good) < 0 &&
           compiler->family == CD_GCC && cd_version_at_least(compiler->version, 11, 2);
}

bool cd_is_newer_than_nvcc(const cd_toolkit *toolkit, const cd_compiler *compiler)
{
    cd_limit shipped = limit_in(release_of(toolkit), compiler->family);
    return shipped.newest && tested_number(compiler) > shipped.newest;
}

cd_fit cd_compiler_fit(const cd_toolkit *toolkit, const cd_headers *headers, const cd_compiler *compiler)
{
    cd_limit limit = cd_limit_for(toolkit, headers, compiler->family);
    if (compiler->family == CD_INTEL && headers && headers->rejects_intel == CD_YES)
        return CD_WRONG_FAMILY;
    if (!cd_version_known(compiler->version))
        return CD_FITS;
    if (limit.newest && tested_number(compiler) > limit.newest)
        return CD_TOO_NEW;
    if (tested_number(compiler) < limit.oldest)
        return CD_TOO_OLD;
    if (cd_clashes_with_glibc(headers, compiler->glibc))
        return CD_CLASHES_WITH_GLIBC;
    return clashes_with_libstdcxx(toolkit, compiler) ? CD_CLASHES_WITH_LIBSTDCXX : CD_FITS;
}

static cd_version version_of(const release *row)
{
    return row < releases + CD_COUNT(releases) ? cd_version_of(row->major, row->minor) : (cd_version){0};
}

cd_version cd_first_release_for(const cd_compiler *compiler)
{
    const release *row = releases;
    while (row < releases + CD_COUNT(releases) && limit_in(row, compiler->family).newest < tested_number(compiler))
        row++;
    return version_of(row);
}

cd_version cd_first_release_with(int arch, int standard)
{
    const release *row = releases;
    while (row < releases + CD_COUNT(releases) && (row->newest_arch < arch || row->newest_standard < standard))
        row++;
    return version_of(row);
}

cd_version cd_last_release_with(int arch)
{
    const release *row = releases;
    while (row < releases + CD_COUNT(releases) && row->oldest_arch <= arch)
        row++;
    return row > releases ? version_of(row - 1) : (cd_version){0};
}

static bool lists(cd_strings archs, const cd_arch *arch, char suffix)
{
    CD_EACH (const char, text, archs) {
        cd_arch listed = cd_parse_arch(text);
        if (listed.number == arch->number && listed.suffix == suffix)
            return true;
    }
    return false;
}

cd_answer cd_toolkit_has_arch(const cd_toolkit *toolkit, const cd_arch *arch)
{
    if (arch->kind == CD_ARCH_INVALID)
        return CD_NO;
    if (!toolkit)
        return CD_UNKNOWN;
    if (arch->kind != CD_ARCH_NUMBERED)
        return cd_answer_of(!cd_version_below(toolkit->version, 11, arch->kind == CD_ARCH_NATIVE ? 6 : 5));
    if (!toolkit->archs.count) {
        const release *row = release_of(toolkit);
        return row && (arch->number < row->oldest_arch || arch->number > row->newest_arch) ? CD_NO : CD_UNKNOWN;
    }
    if (!lists(toolkit->archs, arch, '\0'))
        return CD_NO;
    if (!arch->suffix)
        return CD_YES;
    return toolkit->arch_extras.known ? cd_answer_of(lists(toolkit->arch_extras, arch, arch->suffix)) : CD_UNKNOWN;
}

cd_answer cd_toolkit_has_standard(const cd_toolkit *toolkit, int standard)
{
    if (toolkit && toolkit->standards.count) {
        CD_EACH (const char, listed, toolkit->standards)
            if (cd_leading_number(listed) == standard)
                return CD_YES;
        return CD_NO;
    }
    const release *row = release_of(toolkit);
    return row ? cd_answer_of(standard <= row->newest_standard) : CD_UNKNOWN;
}

const char *cd_toolkit_title(cd_arena *arena, const cd_toolkit *toolkit)
{
    if (!toolkit || !cd_version_known(toolkit->version))
        return "CUDA";
    return cd_format(arena, "CUDA %s", cd_release_text(arena, toolkit->version));
}

const char *cd_compiler_title(cd_arena *arena, const cd_compiler *compiler)
{
    static const char *const families[] = {"an unknown compiler", "GCC", "Clang", "nvc++", "Intel C++", "MSVC"};
    const char *family = families[compiler ? compiler->family : CD_FAMILY_UNKNOWN];
    if (!compiler || !cd_version_known(compiler->version))
        return family;
    return cd_format(arena, "%s %s", family, cd_release_text(arena, compiler->version));
}
