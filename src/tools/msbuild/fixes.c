/* How MSBuild is told to use another toolset or toolkit. */
#include "core/fit.h"
#include "machine/msvc/rules.h"
#include "tools/cmake/facts.h"
#include "tools/msbuild/msbuild.h"

static const char *platform_toolset_of(cd_arena *arena, const cd_toolset *toolset)
{
    int minor = toolset->version.minor;
    return cd_format(arena, "v%d%d", toolset->version.major % 100, minor / 10 == 4 ? 3 : minor / 10);
}

/* MSBuild refuses a VCToolsVersion that belongs to another platform toolset than the project's (MSB8052). */
bool cd_msbuild_use_cl(cd_finding *finding, const cd_toolchain *picked, const cd_compiler *cl)
{
    cd_arena *arena = picked->arena;
    const cd_cmake_facts *cmake = cd_cmake_in(picked->facts);
    const cd_studio *studio = cd_studio_holding(picked->facts, cl->path);
    const cd_toolset *toolset = cd_toolset_holding(picked->facts, cl->path);
    const char *version = cd_version_text(arena, toolset->version);
    const char *platform = platform_toolset_of(arena, toolset);
    const char *generator = cd_format(arena, "Visual Studio %d %d", studio->version.major, cd_studio_year(studio));
    const char *specification = cd_format(arena, "%s,version=%s", platform, version);
    bool is_default = toolset == cd_default_toolset(studio);
    bool is_foreign = !cd_equals(platform, platform_toolset_of(arena, cd_default_toolset(studio)));
    bool is_same_studio = studio == cd_msbuild_setup_of(picked).studio;

    cd_fix_summary(finding, "Build with toolset %s of %s%s; for CMake, that is -G \"%s\"%s in a new build folder",
                   version, cd_studio_title(arena, studio),
                   is_foreign || !is_same_studio
                       ? cd_format(arena, ", and set the project's Platform Toolset to %s", platform)
                       : "",
                   generator, is_default ? "" : cd_format(arena, " -T %s", specification));
    bool is_cmake = cmake->project.folder || cmake->cache.folder;
    if (is_same_studio && !(is_foreign && is_cmake)) {
        cd_fix_change(finding, CD_SET, "VCToolsVersion", version);
    } else if (!is_cmake) {
        cd_fix_activate(finding, picked, cl);
    } else if (!cmake->cache.folder) {
        /* The toolkit's own MSBuild files serve whichever instance and platform toolset is chosen. */
        bool ships_files = picked->toolkit && cd_shipped_integration(arena, picked->facts, picked->toolkit->root);
        cd_fix_change(finding, CD_SET, "CMAKE_GENERATOR", generator);
        if (!is_default)
            cd_fix_change(finding, CD_SET, "CMAKE_GENERATOR_TOOLSET",
                          ships_files ? cd_format(arena, "%s,cuda=%s", specification, picked->toolkit->root)
                                      : specification);
    }
    return true;
}

bool cd_msbuild_use_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit)
{
    cd_fix_summary(finding, "Use %s: configure with -T cuda=%s, or import that release's build customization",
                   cd_toolkit_title(picked->arena, toolkit), cd_release_text(picked->arena, toolkit->version));
    return true;
}
