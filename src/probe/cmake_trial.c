#include <cudadoctor/probe.h>

void cd_plan_cmake_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    cd_plan_nvcc_trial(survey, picked, plan);
}
