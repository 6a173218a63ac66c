/* MSBuild, run by itself or through one of CMake's Visual Studio generators. */
#include "tools/cmake/resolve.h"
#include "tools/cmake/rules.h"
#include "tools/msbuild/msbuild.h"

static bool claims(const cd_toolchain *picked)
{
    const char *generator = cd_cmake_generator(picked).name;
    return cd_cmake_claims(picked) &&
           (generator ? cd_starts_with(generator, "Visual Studio") : cd_default_studio(picked) != NULL);
}

static bool takes_command(cd_arena *arena, cd_os os, const char *name, cd_strings command, cd_build *build)
{
    (void)arena, (void)os, (void)command, (void)build;
    return cd_equals(name, "msbuild");
}

static cd_check *const checks[] = {cd_judge_msbuild, cd_judge_cmake, NULL};

const cd_build_tool cd_msbuild_tool = {
    .name = "msbuild",
    .title = "MSBuild",
    .traits = CD_WINDOWS_ONLY | CD_HAS_CMAKE_GENERATOR,
    .log_clue = "msbuild",
    .takes_command = takes_command,
    .look = cd_look_at_msbuild,
    .plan_trial = cd_plan_msbuild_trial,
    .claims = claims,
    .invoke = cd_invoke_msbuild,
    .complete = cd_resolve_cmake_components,
    .checks = checks,
    .excuse = cd_cmake_excuse,
    .skimmed = cd_cmake_skimmed,
    .row_title = "CMake",
    .describe = cd_describe_cmake,
    .arch_example = "86",
    .use_toolkit = cd_msbuild_use_toolkit,
    .use_cl = cd_msbuild_use_cl,
    .finish_fix = cd_renew_build_folders,
};
