/* MSBuild, and CMake's Visual Studio generators. */
#ifndef CUDADOCTOR_TOOLS_MSBUILD_MSBUILD_H
#define CUDADOCTOR_TOOLS_MSBUILD_MSBUILD_H

#include "core/findings.h"
#include "core/trial.h"

typedef struct cd_msbuild_setup {
    const cd_studio *studio;
    const cd_toolset *toolset;
    const char *platform;    /* "x64", "Win32", "ARM64" */
    cd_version wanted;       /* the CUDA release that the build names, if it does */
    const char *custom_root; /* from -T cuda=FOLDER */
    const cd_integration *integration;
    const char *toolkit_dir; /* what CudaToolkitDir comes to */
    const char *toolkit_dir_source;
    const char *toolkit_dir_variable; /* if that is one */
} cd_msbuild_setup;

cd_msbuild_setup cd_msbuild_setup_of(const cd_toolchain *picked);
/* The instance of CMake's default generator; NULL if that would not be Visual Studio. */
const cd_studio *cd_default_studio(const cd_toolchain *picked);
/* "CUDA_PATH_V12_4" */
const char *cd_versioned_variable(cd_arena *arena, cd_version release);

cd_invocation cd_invoke_msbuild(cd_toolchain *picked);
void cd_look_at_msbuild(cd_survey *survey, const cd_toolchain *picked);
void cd_plan_msbuild_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan);
void cd_judge_msbuild(const cd_toolchain *picked, cd_findings *out);
bool cd_msbuild_use_cl(cd_finding *finding, const cd_toolchain *picked, const cd_compiler *cl);
bool cd_msbuild_use_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);

#endif
