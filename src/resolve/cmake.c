#include <cudadoctor/resolve/cmake.h>

cd_generator cd_cmake_generator(const cd_toolchain *picked)
{
    return (cd_generator){.name = cd_variable_of(picked, "CMAKE_GENERATOR")};
}

void cd_add_project_needs(cd_toolchain *picked)
{
    (void)picked;
}

void cd_resolve_cmake_components(cd_toolchain *picked)
{
    picked->component_folders = picked->library_folders;
}

void cd_resolve_cmake(cd_toolchain *picked)
{
    cd_resolve_nvcc_run(picked, cd_choose_from_path(picked, "nvcc"), cd_choose_by_variable(picked, "CUDAHOSTCXX"),
                        (cd_strings){0});
    cd_resolve_cmake_components(picked);
}
