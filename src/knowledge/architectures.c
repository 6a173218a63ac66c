/* GPU architectures, as nvcc, CMake and PyTorch spell them. */
#include "core/toolchain.h"

#include <string.h>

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

void cd_add_arch(cd_toolchain *picked, const char *spelled, const char *source)
{
    cd_arch *arch = CD_ADD(picked->arena, &picked->archs);
    *arch = cd_parse_arch(spelled);
    arch->source = source;
}
