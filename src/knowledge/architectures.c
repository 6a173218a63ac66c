/* GPU architectures, as nvcc, CMake and PyTorch spell them, and the releases that have each. */
#include "knowledge/architectures.h"
#include "knowledge/releases.h"

#include <string.h>

typedef struct lifetime {
    int number;
    const char *first;
    const char *last; /* NULL while the newest release has it */
} lifetime;

/* The numbers are not in order of age, and have gaps, so a release has a set of them and not a range. */
static const lifetime lifetimes[] = {
    {30, "9.0", "10.2"},   {32, "9.0", "10.2"}, {35, "9.0", "11.8"}, {37, "9.0", "11.8"}, {50, "9.0", "12.9"},
    {52, "9.0", "12.9"},   {53, "9.0", "12.9"}, {60, "9.0", "12.9"}, {61, "9.0", "12.9"}, {62, "9.0", "12.9"},
    {70, "9.0", "12.9"},   {72, "9.0", "12.9"}, {75, "10.0", NULL},  {80, "11.0", NULL},  {86, "11.1", NULL},
    {87, "11.4", NULL},    {88, "13.0", NULL},  {89, "11.8", NULL},  {90, "11.8", NULL},  {100, "12.8", NULL},
    {101, "12.8", "12.9"}, {103, "12.9", NULL}, {107, "13.4", NULL}, {110, "13.0", NULL}, {120, "12.8", NULL},
    {121, "12.9", NULL},
};

static const char *skip_digits(const char *text)
{
    return text + strspn(text, "0123456789");
}

static cd_arch parse_numbered(const char *spelled)
{
    const char *real = cd_after_prefix(spelled, "sm_");
    const char *intermediate = cd_after_prefix(spelled, "compute_");
    const char *link_time = cd_after_prefix(spelled, "lto_");
    const char *digits = cd_or(real, cd_or(intermediate, cd_or(link_time, spelled)));
    cd_arch arch = {
        .spelled = spelled, .number = cd_leading_number(digits), .binary = !intermediate, .ptx = !link_time};
    const char *rest = skip_digits(digits);
    if (rest == digits || rest - digits > 4)
        return (cd_arch){.spelled = spelled};

    if (digits == spelled && rest[0] == '.' && cd_is_digit(rest[1])) {
        arch.number = arch.number * 10 + (rest[1] - '0');
        arch.ptx = false;
        rest += 2;
    }
    if (*rest == 'a' || *rest == 'f')
        arch.suffix = *rest++;

    if (cd_equals(rest, "-real"))
        arch.ptx = false;
    else if (cd_equals(rest, "-virtual"))
        arch.binary = false;
    else if (cd_equals_any_case(rest, "+PTX"))
        arch.ptx = true;
    else if (*rest)
        return (cd_arch){.spelled = spelled};
    arch.kind = CD_ARCH_NUMBERED;
    return arch;
}

cd_arch cd_parse_arch(const char *spelled)
{
    cd_arch_kind kind = cd_equals(spelled, "native")      ? CD_ARCH_NATIVE
                        : cd_equals(spelled, "all")       ? CD_ARCH_ALL
                        : cd_equals(spelled, "all-major") ? CD_ARCH_ALL_MAJOR
                                                          : CD_ARCH_INVALID;
    if (kind == CD_ARCH_INVALID)
        return parse_numbered(spelled);
    return (cd_arch){.kind = kind, .binary = true, .ptx = kind != CD_ARCH_NATIVE, .spelled = spelled};
}

const char *cd_arch_text(cd_arena *arena, const cd_arch *arch)
{
    if (arch->kind != CD_ARCH_NUMBERED)
        return arch->spelled;
    return cd_format(arena, "%d%.*s", arch->number, arch->suffix ? 1 : 0, &arch->suffix);
}

const char *cd_capability_text(cd_arena *arena, int arch)
{
    return cd_format(arena, "%d.%d", arch / 10, arch % 10);
}

bool cd_is_among_options(const cd_arch *arch)
{
    return arch->origin == CD_ARCH_OF_SINGLE_OPTION || arch->origin == CD_ARCH_OF_LIST_OPTION;
}

/* The suffix "a" exists from 90 on, and "f" from 100 on. */
static const lifetime *lifetime_of(const cd_arch *arch)
{
    if (arch->suffix && arch->number < (arch->suffix == 'a' ? 90 : 100))
        return NULL;
    for (size_t i = 0; i < CD_COUNT(lifetimes); i++)
        if (lifetimes[i].number == arch->number)
            return &lifetimes[i];
    return NULL;
}

cd_version cd_first_release_with_arch(const cd_arch *arch)
{
    if (arch->kind != CD_ARCH_NUMBERED)
        return arch->kind == CD_ARCH_INVALID ? (cd_version){0}
                                             : cd_version_of(11, arch->kind == CD_ARCH_NATIVE ? 6 : 5);
    const lifetime *life = lifetime_of(arch);
    if (!life)
        return (cd_version){0};
    cd_version first = cd_version_parse(life->first);
    cd_version suffixed = cd_version_of(12, arch->suffix == 'f' ? 9 : 0);
    return arch->suffix && cd_version_compare(suffixed, first) > 0 ? suffixed : first;
}

cd_version cd_last_release_with_arch(const cd_arch *arch)
{
    const lifetime *life = arch->kind == CD_ARCH_NUMBERED ? lifetime_of(arch) : NULL;
    if (life && life->last)
        return cd_version_parse(life->last);
    return cd_version_known(cd_first_release_with_arch(arch)) ? cd_newest_release() : (cd_version){0};
}

cd_answer cd_release_has_arch(cd_version release, const cd_arch *arch)
{
    cd_version first = cd_first_release_with_arch(arch);
    cd_version last = cd_last_release_with_arch(arch);
    if (arch->kind != CD_ARCH_NUMBERED)
        return cd_answer_of(arch->kind != CD_ARCH_INVALID && !cd_version_below(release, first.major, first.minor));
    if (!cd_is_described_release(release))
        return CD_UNKNOWN;
    return cd_answer_of(cd_version_known(first) && cd_version_at_least(release, first.major, first.minor) &&
                        cd_version_below(release, last.major, last.minor + 1));
}

int cd_renamed_arch(int number)
{
    return number == 101 ? 110 : 0;
}
