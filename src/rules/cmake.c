#include <cudadoctor/rules.h>

void cd_judge_cmake(const cd_toolchain *picked, cd_findings *out)
{
    (void)picked;
    (void)out;
}
