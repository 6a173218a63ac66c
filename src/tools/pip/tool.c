#include "report/text.h"

const char *cd_pytorch_row(cd_arena *arena, const cd_toolchain *picked)
{
    const cd_torch_facts *torch = &picked->facts->torch;
    if (torch->found != CD_YES)
        return picked->tool == CD_TOOL_PYTORCH ? "not found" : NULL;
    const char *kind = torch->rocm ? "ROCm" : "the CPU only";
    if (torch->has_cuda != CD_NO)
        kind = cd_format(arena, "CUDA %s", cd_release_text(arena, torch->cuda));
    return cd_format(arena, "%s, for %s  %s", cd_or(torch->version, "?"), kind, cd_or(torch->folder, ""));
}
