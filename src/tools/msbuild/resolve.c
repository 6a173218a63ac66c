/* MSBuild, and CMake's Visual Studio generators. Neither looks at PATH: the instance's CUDA files choose the toolkit.
 */
#include "machine/msvc/resolve.h"
#include "tools/cmake/resolve.h"
#include "tools/msbuild/msbuild.h"

#include <limits.h>

const char *cd_versioned_variable(cd_arena *arena, cd_version release)
{
    return cd_format(arena, "CUDA_PATH_V%d_%d", release.major, release.minor);
}

/* Of one version's instances, CMake prefers the one whose developer prompt is open. */
static const cd_studio *instance_of(const cd_toolchain *picked, int major)
{
    const char *tools = cd_variable_of(picked, cd_format(picked->arena, "VS%d0COMNTOOLS", major));
    const cd_studio *open = cd_studio_holding(picked->facts, tools);
    const cd_studio *studio = open && open->toolsets.count ? open : cd_newest_studio(picked->facts, major);
    return studio && studio->version.major == major ? studio : NULL;
}

const cd_studio *cd_default_studio(const cd_toolchain *picked)
{
    cd_version cmake = cd_cmake_in(picked->facts)->version;
    int newest_known = cd_version_below(cmake, 3, 14)   ? 15
                       : cd_version_below(cmake, 3, 21) ? 16
                       : cd_version_below(cmake, 4, 2)  ? 17
                                                        : INT_MAX;
    const cd_studio *newest = cd_newest_studio(picked->facts, newest_known);
    return newest ? instance_of(picked, newest->version.major) : NULL;
}

static const cd_studio *studio_of(const cd_toolchain *picked, cd_generator generator)
{
    const cd_facts *facts = picked->facts;
    const cd_studio *named = cd_studio_holding(facts, cd_until(picked->arena, generator.instance, ","));
    int major = cd_leading_number(cd_after_prefix(generator.name, "Visual Studio "));
    if (named || major)
        return named ? named : instance_of(picked, major);
    if (cd_cmake_in(facts)->project.folder || cd_cmake_in(facts)->cache.folder)
        return cd_default_studio(picked);
    const cd_studio *open = cd_studio_holding(facts, cd_variable_of(picked, "VSINSTALLDIR"));
    return open && open->toolsets.count ? open : cd_newest_studio(facts, INT_MAX);
}

/* One field of a toolset specification such as "v143,version=14.39,cuda=12.4". */
static const char *field_of(cd_arena *arena, const char *specification, const char *prefix)
{
    cd_strings fields = cd_words(arena, specification, ",");
    CD_EACH (const char, field, fields)
        if (cd_starts_with(field, prefix))
            return cd_after_prefix(field, prefix);
    return NULL;
}

static const cd_toolset *toolset_of(const cd_toolchain *picked, const cd_studio *studio, const char *specification)
{
    const char *version = field_of(picked->arena, specification, "version=");
    if (version)
        return cd_toolset_numbered(studio, cd_version_parse(version));
    const cd_toolset *toolset = cd_toolset_numbered(studio, cd_version_parse(cd_variable_of(picked, "VCToolsVersion")));
    int family = cd_leading_number(field_of(picked->arena, specification, "v14"));
    if (!toolset && family == 3) /* v143 also covers 14.40 to 14.44 */
        toolset = cd_toolset_numbered(studio, cd_version_of(14, 4));
    if (!toolset && family)
        toolset = cd_toolset_numbered(studio, cd_version_of(14, family));
    return toolset ? toolset : cd_default_toolset(studio);
}

/* Up to Visual Studio 2017, a generator builds 32-bit code unless it is told otherwise. */
static const char *platform_of(cd_generator generator)
{
    int major = cd_leading_number(cd_after_prefix(generator.name, "Visual Studio "));
    bool defaults_to_32_bits = major && major <= 15 && !cd_ends_with(generator.name, "Win64");
    return cd_is_empty(generator.platform) ? (defaults_to_32_bits ? "Win32" : "x64") : generator.platform;
}

static void choose_integration(const cd_toolchain *picked, const char *specification, cd_msbuild_setup *setup)
{
    const char *cuda = field_of(picked->arena, specification, "cuda=");
    if (cd_path_has_folder(CD_WINDOWS, cuda)) {
        setup->custom_root = cuda;
        setup->integration = cd_shipped_integration(picked->arena, picked->facts, cuda);
        return;
    }
    const cd_nvcc *nvcc = cd_nvcc_at(picked->facts, cd_choose(picked, picked->facts->build.nvcc, "--nvcc").path);
    const cd_toolkit *named = nvcc ? cd_toolkit_at(picked->facts, nvcc->toolkit) : NULL;
    setup->wanted = cuda || !named ? cd_version_parse(cuda) : named->version;
    setup->integration = cd_integration_of(setup->studio, setup->wanted);
}

static void choose_toolkit_dir(const cd_toolchain *picked, cd_msbuild_setup *setup)
{
    cd_version release = setup->integration->release;
    cd_strings variables = CD_STRINGS(picked->arena, "CudaToolkitDir", "CudaToolkitCustomDir",
                                      cd_versioned_variable(picked->arena, release));
    if (setup->custom_root) {
        setup->toolkit_dir = setup->custom_root;
        setup->toolkit_dir_source = "the generator's toolset";
        variables.count = 1;
    }
    CD_EACH (const char, variable, variables)
        if (cd_variable_of(picked, variable)) {
            setup->toolkit_dir = cd_variable_of(picked, variable);
            setup->toolkit_dir_source = setup->toolkit_dir_variable = variable;
            return;
        }
    if (!setup->toolkit_dir && setup->integration->reads_registry == CD_YES) {
        const char *key = cd_format(picked->arena, "v%d.%d", release.major, release.minor);
        setup->toolkit_dir = cd_env_get(&picked->facts->windows.registered_toolkits, CD_WINDOWS, key);
        setup->toolkit_dir_source = "the registry";
    }
}

cd_msbuild_setup cd_msbuild_setup_of(const cd_toolchain *picked)
{
    cd_generator generator = cd_cmake_generator(picked);
    cd_msbuild_setup setup = {.studio = studio_of(picked, generator), .platform = platform_of(generator)};
    setup.toolset = toolset_of(picked, setup.studio, generator.toolset);
    choose_integration(picked, generator.toolset, &setup);
    if (setup.integration)
        choose_toolkit_dir(picked, &setup);
    return setup;
}

static cd_choice nvcc_in(const cd_toolchain *picked, const char *root, const char *source)
{
    const char *path = cd_path_join(picked->arena, CD_WINDOWS, root, "bin/nvcc.exe");
    return (cd_choice){.source = source, .path = cd_nvcc_at(picked->facts, path) ? path : NULL};
}

/* Where MSBuild finds none, the toolkit that the user means stands in, so that the faults behind that one show too. */
static cd_choice intended_nvcc(const cd_toolchain *picked, const cd_msbuild_setup *setup)
{
    bool names_release = cd_version_known(setup->wanted) || !setup->integration;
    cd_version release = names_release ? setup->wanted : setup->integration->release;
    const cd_toolkit *newest = NULL;
    CD_EACH (const cd_toolkit, toolkit, picked->facts->toolkits) {
        if (cd_version_known(release) && !cd_releases_differ(toolkit->version, release))
            return (cd_choice){.source = "its version", .path = toolkit->nvcc};
        if (!newest || cd_version_compare(toolkit->version, newest->version) > 0)
            newest = toolkit;
    }
    cd_choice choice = nvcc_in(picked, cd_variable_of(picked, "CUDA_PATH"), "CUDA_PATH");
    if (!choice.path)
        choice = cd_choose_from_path(picked, "nvcc");
    return choice.path || !newest ? choice : (cd_choice){.source = "the installed toolkits", .path = newest->nvcc};
}

cd_invocation cd_invoke_msbuild(cd_toolchain *picked)
{
    cd_msbuild_setup setup = cd_msbuild_setup_of(picked);
    cd_choice nvcc = nvcc_in(picked, setup.toolkit_dir, setup.toolkit_dir_source);
    nvcc.variable = setup.toolkit_dir_variable;
    picked->available = setup.studio != NULL;
    cd_invocation invocation = cd_invoke_studio_generator(picked, nvcc.path ? nvcc : intended_nvcc(picked, &setup));
    invocation.studio =
        (cd_activation){.source = "the platform toolset", .toolset = setup.toolset, .passes_own_ccbin = true};
    invocation.tool_judges_absence |= picked->facts->toolkits.count > 0;
    return invocation;
}
