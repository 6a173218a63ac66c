/* CUDA's MSBuild files: whether the instance has them, and whether they lead to a toolkit. */
#include "core/fit.h"
#include "machine/msvc/resolve.h"
#include "machine/system/system.h"
#include "tools/cmake/resolve.h"
#include "tools/msbuild/msbuild.h"

/* A package's toolkit need not be that of MSBuild's CUDA files. */
static bool imports_files(const cd_toolchain *picked)
{
    return !cd_is_cmake_build(picked) || cd_cuda_use_of(picked) == CD_USES_LANGUAGE;
}

static const char *props_of(const cd_toolchain *picked, const cd_integration *integration)
{
    return cd_format(picked->arena, "%s\\CUDA %s.props", integration->folder,
                     cd_release_text(picked->arena, integration->release));
}

/* CMake can also take the files from the toolkit itself, which needs no administrator. It reads the toolset's variable
   only together with the generator's. */
static void fix_integration(cd_finding *finding, const cd_toolchain *picked, const cd_studio *studio,
                            const cd_toolkit *toolkit)
{
    cd_arena *arena = picked->arena;
    const cd_cmake_facts *cmake = cd_cmake_in(picked->facts);
    const cd_integration *shipped = toolkit ? cd_shipped_integration(arena, picked->facts, toolkit->root) : NULL;
    if (!shipped || !studio->customizations) {
        cd_fix_summary(
            finding, "Run the CUDA installer again with its visual_studio_integration_%s package, or build with Ninja",
            toolkit ? cd_release_text(arena, toolkit->version) : "X.Y");
        return;
    }
    if (cmake->project.folder && !cmake->cache.folder && !cd_cmake_generator(picked).toolset &&
        cd_studio_year(studio) >= 2019) {
        cd_fix_summary(
            finding,
            "Have CMake take the files from the toolkit (-T cuda=FOLDER), or copy them from %s as an administrator",
            shipped->folder);
        cd_fix_change(finding, CD_SET, "CMAKE_GENERATOR",
                      cd_format(arena, "Visual Studio %d %d", studio->version.major, cd_studio_year(studio)));
        cd_fix_change(finding, CD_SET, "CMAKE_GENERATOR_TOOLSET", cd_format(arena, "cuda=%s", toolkit->root));
        return;
    }
    cd_fix_summary(
        finding,
        "Copy the toolkit's files there as an administrator, or give CMake -T \"cuda=%s\" in a new build folder",
        toolkit->root);
    cd_fix_step(finding, CD_STRINGS(arena, "xcopy", "/y", "/i", shipped->folder, studio->customizations));
}

static void integration_absent(const cd_toolchain *picked, const cd_msbuild_setup *setup, cd_findings *out)
{
    cd_arena *arena = picked->arena;
    const char *title = cd_studio_title(arena, setup->studio);
    const char *releases = cd_integrated_releases(arena, setup->studio);
    cd_finding *finding;
    if (setup->custom_root) {
        finding = cd_add_finding(out, CD_VS_INTEGRATION_MISSING, CD_ERROR,
                                 "the generator's toolset names %s, which has no MSBuild files", setup->custom_root);
        cd_add_evidence(finding, "they belong in its extras\\visual_studio_integration\\MSBuildExtensions");
    } else if (releases) {
        if (!imports_files(picked))
            return;
        finding = cd_add_finding(out, CD_VS_INTEGRATION_MISMATCH, CD_ERROR,
                                 "the build asks for CUDA %s, but %s has the MSBuild files of CUDA %s only",
                                 cd_release_text(arena, setup->wanted), title, releases);
        cd_add_evidence(finding, "they are in %s", cd_or(setup->studio->customizations, "its BuildCustomizations"));
    } else {
        finding = cd_add_finding(out, CD_VS_INTEGRATION_MISSING, CD_ERROR,
                                 "%s has no CUDA integration, so MSBuild cannot compile CUDA", title);
        cd_add_evidence(finding, "no CUDA X.Y.props is in %s",
                        cd_or(setup->studio->customizations, "its BuildCustomizations"));
    }
    CD_EACH (const cd_studio, other, picked->facts->windows.studios)
        if (other != setup->studio && other->integrations.count)
            cd_add_evidence(finding, "%s has those of CUDA %s, but each instance needs its own",
                            cd_studio_title(arena, other), cd_integrated_releases(arena, other));
    fix_integration(finding, picked, setup->studio, picked->toolkit);
}

static void integration_partial(const cd_toolchain *picked, const cd_msbuild_setup *setup, cd_findings *out)
{
    const cd_integration *shipped = cd_shipped_integration(picked->arena, picked->facts, picked->toolkit->root);
    if (!shipped || cd_releases_differ(shipped->release, setup->integration->release))
        return;
    cd_strings missing = {0};
    CD_EACH (const char, file, shipped->files)
        if (!cd_strings_has(setup->integration->files, file))
            cd_strings_add(picked->arena, &missing, file);
    if (!missing.count)
        return;
    cd_finding *finding =
        cd_add_finding(out, CD_VS_INTEGRATION_MISSING, CD_ERROR, "the CUDA integration of %s is incomplete",
                       cd_studio_title(picked->arena, setup->studio));
    cd_add_evidence(finding, "%s lacks %s", setup->integration->folder, cd_join(picked->arena, missing, ", "));
    fix_integration(finding, picked, setup->studio, picked->toolkit);
}

/* MSBuild takes the newest files, even if their toolkit is gone. */
static void fix_leftover(cd_finding *finding, const cd_toolchain *picked, const cd_msbuild_setup *setup,
                         cd_findings *out)
{
    cd_arena *arena = picked->arena;
    const char *leftover = cd_release_text(arena, setup->integration->release);
    cd_add_evidence(finding, "CUDA %s is not installed; its files were left behind", leftover);
    if (!picked->toolkit) {
        cd_fix_summary(finding, "Install CUDA %s", leftover);
        return;
    }
    const char *installed = cd_release_text(arena, picked->toolkit->version);
    cd_fix_summary(finding, "Delete the CUDA %s files from %s, or give CMake -T cuda=%s in a new build folder",
                   leftover, setup->integration->folder, installed);
    if (cd_integration_of(setup->studio, picked->toolkit->version) || !imports_files(picked))
        return;
    cd_finding *cause = cd_add_finding(
        out, CD_VS_INTEGRATION_MISMATCH, CD_ERROR, "%s has the MSBuild files of CUDA %s, but the toolkit is CUDA %s",
        cd_studio_title(arena, setup->studio), cd_integrated_releases(arena, setup->studio), installed);
    cd_add_evidence(cause, "MSBuild imports %s", props_of(picked, setup->integration));
    fix_integration(cause, picked, setup->studio, picked->toolkit);
}

static void toolkit_dir_unset(const cd_toolchain *picked, const cd_msbuild_setup *setup, cd_findings *out)
{
    cd_arena *arena = picked->arena;
    cd_version release = setup->integration->release;
    const char *variable = cd_versioned_variable(arena, release);
    cd_finding *finding =
        setup->toolkit_dir ? cd_add_finding(out, CD_CUDA_TOOLKIT_DIR_UNSET, CD_ERROR,
                                            "MSBuild takes CudaToolkitDir from %s, but %s holds no toolkit",
                                            setup->toolkit_dir_source, setup->toolkit_dir)
                           : cd_add_finding(out, CD_CUDA_TOOLKIT_DIR_UNSET, CD_ERROR,
                                            "MSBuild cannot resolve CudaToolkitDir, because %s is not set", variable);
    cd_add_evidence(finding, "it imports %s, which does not read CUDA_PATH or PATH",
                    props_of(picked, setup->integration));
    cd_mention_unseen(finding, picked->facts, variable);
    if (!picked->toolkit || cd_releases_differ(picked->toolkit->version, release)) {
        fix_leftover(finding, picked, setup, out);
        return;
    }
    cd_fix_summary(finding, "Set %s to the toolkit; in CI, pass it on to the later steps", variable);
    if (setup->toolkit_dir_variable && !cd_equals(setup->toolkit_dir_variable, variable))
        cd_fix_change(finding, CD_UNSET, setup->toolkit_dir_variable, NULL);
    cd_fix_change(finding, CD_SET, variable, picked->toolkit->root);
}

static void release_differs(const cd_toolchain *picked, const cd_msbuild_setup *setup, cd_findings *out)
{
    cd_arena *arena = picked->arena;
    cd_version release = setup->integration->release;
    if (cd_releases_differ(release, picked->toolkit->version)) {
        cd_finding *finding = cd_add_finding(out, CD_VS_INTEGRATION_MISMATCH, CD_ERROR,
                                             "MSBuild drives the nvcc of %s with the files of CUDA %s",
                                             cd_toolkit_title(arena, picked->toolkit), cd_release_text(arena, release));
        cd_add_evidence(finding, "it imports %s", props_of(picked, setup->integration));
        cd_add_evidence(finding, "%s leads to %s", setup->toolkit_dir_source, setup->toolkit_dir);
        fix_integration(finding, picked, setup->studio, picked->toolkit);
        CD_EACH (const cd_toolkit, own, picked->facts->toolkits)
            if (picked->cuda_choice.variable && cd_version_known(own->version) &&
                !cd_releases_differ(own->version, release)) {
                finding->fix = (cd_fix){0};
                cd_fix_summary(finding, "Point %s at the toolkit that those files belong to",
                               picked->cuda_choice.variable);
                cd_fix_change(finding, CD_SET, picked->cuda_choice.variable, own->root);
            }
        return;
    }
    const cd_nvcc *nvcc = cd_nvcc_at(picked->facts, cd_choose_from_path(picked, "nvcc").path);
    const cd_toolkit *on_path = nvcc ? cd_toolkit_at(picked->facts, nvcc->toolkit) : NULL;
    if (!on_path || setup->custom_root || cd_version_known(setup->wanted) ||
        cd_integration_of(setup->studio, on_path->version))
        return;
    cd_finding *finding = cd_add_finding(
        out, CD_VS_INTEGRATION_MISMATCH, CD_WARNING, "MSBuild uses CUDA %s, since %s has no files for the %s on PATH",
        cd_release_text(arena, release), cd_studio_title(arena, setup->studio), cd_toolkit_title(arena, on_path));
    cd_add_evidence(finding, "it imports %s", props_of(picked, setup->integration));
    fix_integration(finding, picked, setup->studio, on_path);
}

static void wrong_platform(const cd_toolchain *picked, const cd_msbuild_setup *setup, cd_findings *out)
{
    const char *platform = cd_until(picked->arena, setup->platform, ",");
    if (!cd_equals_any_case(platform, "Win32") && !cd_equals_any_case(platform, "x86"))
        return;
    cd_finding *finding =
        cd_add_finding(out, CD_CL_WRONG_ARCH, CD_ERROR, "the generator builds for %s, but CUDA needs x64", platform);
    cd_add_evidence(finding, "-A or CMAKE_GENERATOR_PLATFORM sets that; up to Visual Studio 2017 it is the default");
    finding->disproved_by = CD_NO_TRIAL;
    cd_fix_summary(finding, "Give CMake -A x64, in a new build folder");
    if (cd_variable_of(picked, "CMAKE_GENERATOR") && !cd_cmake_in(picked->facts)->cache.folder)
        cd_fix_change(finding, CD_SET, "CMAKE_GENERATOR_PLATFORM", "x64");
}

void cd_judge_msbuild(const cd_toolchain *picked, cd_findings *out)
{
    cd_msbuild_setup setup = cd_msbuild_setup_of(picked);
    if (!setup.studio || !setup.studio->integrations.known)
        return;
    wrong_platform(picked, &setup, out);
    const char *nvcc = cd_path_join(picked->arena, CD_WINDOWS, setup.toolkit_dir, "bin/nvcc.exe");
    if (!setup.integration) {
        integration_absent(picked, &setup, out);
    } else if (!cd_nvcc_at(picked->facts, nvcc)) {
        toolkit_dir_unset(picked, &setup, out);
    } else if (picked->toolkit) {
        integration_partial(picked, &setup, out);
        if (imports_files(picked))
            release_differs(picked, &setup, out);
    }
}
