/* What only MSBuild's build needs looked at, and its trial, which CMake generates. */
#include "machine/msvc/probe.h"
#include "machine/msvc/resolve.h"
#include "machine/toolkit/probe.h"
#include "tools/cmake/probe.h"
#include "tools/cmake/resolve.h"
#include "tools/msbuild/msbuild.h"

#include <string.h>

void cd_look_at_msbuild(cd_survey *survey, const cd_toolchain *picked)
{
    const cd_cmake_facts *cmake = cd_cmake_in(survey->facts);
    const char *custom = cd_msbuild_setup_of(picked).custom_root;
    if (custom && (picked->available || cd_is_judged(picked))) {
        cd_note_place(survey, custom);
        cd_note_nvcc(survey, cd_path_in(survey, custom, "bin/nvcc.exe"),
                     !cmake->cache.folder && !cmake->project.folder);
        cd_note_windows_files(survey, cd_real_path(survey->facts, custom));
    }
    cd_note_cmake_libraries(survey, picked);
}

static const char *studio_toolset(const cd_toolchain *picked, const cd_msbuild_setup *setup)
{
    cd_arena *arena = picked->arena;
    cd_strings parts = {0};
    cd_strings given = cd_words(arena, cd_cmake_generator(picked).toolset, ",");
    CD_EACH (const char, part, given)
        if (cd_is_plain_for_cmake(part) &&
            (!strchr(part, '=') || cd_starts_with(part, "version=") || cd_starts_with(part, "host=")))
            cd_strings_add(arena, &parts, part);
    if (setup->custom_root)
        cd_strings_add(arena, &parts, cd_format(arena, "cuda=%s", setup->custom_root));
    else if (cd_version_known(setup->wanted))
        cd_strings_add(arena, &parts, cd_format(arena, "cuda=%s", cd_release_text(arena, setup->wanted)));
    return cd_join(arena, parts, ",");
}

/* CMake takes an instance that the installer does not know only together with its version. */
static const char *studio_instance(const cd_toolchain *picked, const cd_studio *studio)
{
    const char *fields = cd_after(cd_cmake_generator(picked).instance, ",");
    return fields && cd_is_plain_for_cmake(fields) ? cd_format(picked->arena, "%s,%s", studio->root, fields)
                                                   : studio->root;
}

static const char *obstacle_to(cd_survey *survey, const cd_studio *studio)
{
    if (!studio || studio->untrusted)
        return "there is no Visual Studio to run";
    if (!cd_is_legacy_studio(studio) && !cd_glob(survey, studio->root, "MSBuild/*/Bin/MSBuild.exe").count)
        return "this Visual Studio has no MSBuild.exe to run";
    if (cd_version_compare(cd_cmake_in(survey->facts)->version, cd_first_cmake_with_studio(studio->version.major)) < 0)
        return "this CMake cannot drive this Visual Studio";
    return NULL;
}

static cd_strings generator_options(const cd_toolchain *picked, const cd_msbuild_setup *setup)
{
    cd_arena *arena = picked->arena;
    const cd_studio *studio = setup->studio;
    const char *toolset = studio_toolset(picked, setup);
    const char *instance =
        cd_is_legacy_studio(studio) ? NULL : cd_as_cmake_path(picked, studio_instance(picked, studio));
    cd_strings options =
        CD_STRINGS(arena, "-G", cd_format(arena, "Visual Studio %d %d", studio->version.major, cd_studio_year(studio)));
    if (cd_is_plain_for_cmake(setup->platform))
        cd_strings_add_all(arena, &options, CD_STRINGS(arena, "-A", setup->platform));
    if (*toolset)
        cd_strings_add_all(arena, &options, CD_STRINGS(arena, "-T", toolset));
    if (instance)
        cd_strings_add(arena, &options, cd_format(arena, "-DCMAKE_GENERATOR_INSTANCE=%s", instance));
    return options;
}

void cd_plan_msbuild_trial(cd_survey *survey, const cd_toolchain *picked, cd_trial_plan *plan)
{
    cd_msbuild_setup setup = cd_msbuild_setup_of(picked);
    plan->skip_reason = obstacle_to(survey, setup.studio);
    cd_plan_generator_trial(survey, picked, plan->skip_reason ? (cd_strings){0} : generator_options(picked, &setup),
                            plan);
}
