/* The parts of cd_judge_cmake, and the fixes that they share. */
#ifndef CUDADOCTOR_TOOLS_CMAKE_RULES_H
#define CUDADOCTOR_TOOLS_CMAKE_RULES_H

#include "doctor/judge.h"
#include "tools/cmake/resolve.h"

void cd_judge_cmake_cache(const cd_toolchain *picked, cd_findings *out);
void cd_judge_cmake_features(const cd_toolchain *picked, cd_findings *out);
void cd_judge_cmake_hpc_sdk(const cd_toolchain *picked, cd_findings *out);

/* Like cd_fix_use_toolkit, but also where the cache has fixed the choice. */
void cd_fix_cmake_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);
/* Where a fix changes variables that CMake reads only once, adds the steps that make it read them again. */
void cd_renew_build_folders(cd_finding *finding, const cd_toolchain *picked);
/* Takes back what other rules found under that id. */
void cd_withdraw(cd_findings *out, cd_rule_id rule);

#endif
