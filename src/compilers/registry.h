/* The CUDA compilers, and resolving a build with whichever it starts. */
#ifndef CUDADOCTOR_COMPILERS_REGISTRY_H
#define CUDADOCTOR_COMPILERS_REGISTRY_H

#include "core/build_tool.h"

/* Ends with NULL. The first is taken for a program that none recognizes. */
extern const cd_cuda_compiler *const cd_cuda_compilers[];

/* NULL if none recognizes the program. */
const cd_cuda_compiler *cd_compiler_named(cd_arena *arena, cd_os os, const char *program);
/* Pure. The build's own options (--nvcc, --arch, ...) apply to every tool. */
cd_toolchain *cd_resolve(cd_arena *arena, const cd_facts *facts, const cd_build_tool *tool);

#endif
