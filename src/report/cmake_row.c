#include <cudadoctor/report/text.h>

const char *cd_cmake_row(cd_arena *arena, const cd_toolchain *picked)
{
    return cd_copy(arena, picked->facts->cmake.program);
}
