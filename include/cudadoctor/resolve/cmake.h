/* What CMake makes of a project, its cache and the environment. Pure. */
#ifndef CUDADOCTOR_RESOLVE_CMAKE_H
#define CUDADOCTOR_RESOLVE_CMAKE_H

#include <cudadoctor/resolve.h>

/* From the arguments, a preset, the cache or the variables. Members that nothing names are NULL. */
typedef struct cd_generator {
    const char *name;
    const char *instance;
    const char *toolset;
    const char *platform;
    const char *cxx_compiler;
} cd_generator;

cd_generator cd_cmake_generator(const cd_toolchain *picked);

/* For a build that CMake configures. The first adds the needs and architectures, before cd_resolve_nvcc_run; the
   second sets the standard and the folders in which CMake finds components, after it. */
void cd_add_project_needs(cd_toolchain *picked);
void cd_resolve_cmake_components(cd_toolchain *picked);

#endif
