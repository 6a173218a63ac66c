/* NVIDIA's HPC SDK, as nvcc and the linker meet it. */
#include "core/alternatives.h"
#include "core/build_tool.h"
#include "core/files.h"
#include "core/fixes.h"
#include "machine/hpc_sdk/hpc_sdk.h"

static cd_strings math_folder(const cd_toolchain *picked, const char *name)
{
    return CD_STRINGS(picked->arena, cd_below(picked, picked->toolkit ? picked->toolkit->math_libs : NULL, name));
}

bool cd_is_in_math_libs(const cd_toolchain *picked, const cd_component *component)
{
    bool is_math = component->group == CD_GROUP_CUBLAS || component->group == CD_GROUP_MATH;
    return is_math && cd_find_library(picked, math_folder(picked, "lib64"), component->library).found == CD_YES;
}

/* The launcher picks a toolkit by the driver's version, which the SDK may not have. */
static void cuda_version_unavailable(const cd_toolchain *picked, cd_findings *out, const char *path,
                                     const char *complaint)
{
    if (!cd_contains(complaint, "not installed with this HPC SDK") && !cd_contains(complaint, "CUDA toolkit matching"))
        return;
    cd_finding *f = cd_add_finding(out, CD_NVHPC_CUDA_VERSION_UNAVAILABLE, CD_ERROR,
                                   "%s asks for a CUDA version that this HPC SDK does not have", path);
    cd_quote_output(f, complaint);
    const cd_hpc_sdk *sdk = cd_hpc_sdk_holding(picked->facts, path);
    if (sdk)
        cd_add_evidence(f, "%s/cuda holds %s", sdk->root,
                        sdk->cuda_versions.count ? cd_join(picked->arena, sdk->cuda_versions, ", ") : "no toolkit");
    const cd_toolkit *toolkit = picked->toolkit ? picked->toolkit : cd_best_toolkit(picked, false);
    if (toolkit) {
        cd_fix_use_toolkit(f, picked, toolkit);
        cd_fix_change(f, CD_SET, "NVHPC_CUDA_HOME", toolkit->root);
    } else {
        cd_fix_summary(f, "Install the HPC SDK's build for several CUDA versions, or set NVHPC_CUDA_HOME to a toolkit");
    }
}

/* nvcc's "bin/../targets" follows the link called bin. A tool that shortens the path as text lands beside the link. */
static void versionless_folder(const cd_toolchain *picked, cd_findings *out)
{
    const cd_toolkit *toolkit = picked->toolkit;
    const char *root = cd_path_parent(picked->arena, picked->os, picked->nvcc->here);
    if (!cd_same_place(picked->facts, root, cd_below(picked, toolkit->sdk, "cuda")))
        return;
    cd_finding *f = cd_add_finding(
        out, CD_NVHPC_LAYOUT, CD_WARNING,
        "nvcc is reached through the HPC SDK's version-less cuda folder, where CMake finds no libraries");
    f->subject = root;
    cd_add_evidence(f, "%s leads to %s", picked->nvcc->path, cd_or(toolkit->nvcc, toolkit->root));
    cd_add_evidence(f, "that folder has no targets/, so CMake fails with \"cannot find -lcudadevrt\"");
    cd_fix_use_toolkit(f, picked, toolkit);
    cd_fix_summary(f, "Use the toolkit's own folder, and make any CMake build folder anew");
}

static const cd_component *needed_from_math_libs(const cd_toolchain *picked)
{
    CD_EACH (const cd_need, need, picked->needs)
        if (!need->uncertain && cd_is_in_math_libs(picked, need->component) &&
            cd_has_component(picked, need->component) == CD_NO)
            return need->component;
    CD_EACH (const char, library, picked->options.libraries) {
        const cd_component *component = cd_component_of_library(library);
        if (component && !picked->options.compile_only && cd_is_in_math_libs(picked, component) &&
            cd_find_library(picked, picked->library_folders, library).found == CD_NO)
            return component;
    }
    return NULL;
}

static void math_libs_hidden(const cd_toolchain *picked, cd_findings *out)
{
    const cd_component *needed = needed_from_math_libs(picked);
    const cd_component *shown = needed ? needed : cd_component_named("cublas");
    if (!needed && (!cd_is_in_math_libs(picked, shown) || cd_has_component(picked, shown) != CD_NO))
        return;
    cd_finding *f = cd_add_finding(out, CD_NVHPC_LAYOUT, needed ? CD_ERROR : CD_WARNING,
                                   "%s lies in the HPC SDK's math_libs, where %s does not look", shown->title,
                                   cd_build_title(picked));
    f->subject = picked->toolkit->math_libs;
    f->component = cd_need_of(picked, shown) ? shown->name : NULL;
    f->disproved_by = picked->options.compile_only ? CD_COMPILING : CD_LINKING;
    cd_add_evidence(f, "the toolkit is %s", picked->toolkit->root);
    cd_add_evidence(f, "the math libraries are in %s", picked->toolkit->math_libs);
    cd_fix_summary(f, "Add math_libs to the compiler's and the linker's search");
    cd_fix_change(f, CD_PREPEND, "CPATH", cd_below(picked, picked->toolkit->math_libs, "include"));
    cd_fix_library_folder(f, picked, cd_below(picked, picked->toolkit->math_libs, "lib64"));
}

/* nvc++ uses the C++ library of the GCC that was there when the SDK was installed. */
static void localrc_stale(const cd_toolchain *picked, cd_findings *out)
{
    const cd_compiler *compiler = picked->compiler;
    if (!compiler || !compiler->localrc || !compiler->localrc_folders.known)
        return;
    const char *gone = NULL;
    CD_EACH (const char, folder, compiler->localrc_folders)
        if (!gone && cd_contains(folder, "c++") && cd_is_gone(picked->facts, folder))
            gone = folder;
    if (!gone && compiler->localrc_folders.count)
        return;
    cd_finding *f =
        cd_add_finding(out, CD_NVHPC_LOCALRC_STALE, CD_ERROR, "nvc++ is set up for a GCC that is not installed");
    if (gone)
        cd_add_evidence(f, "%s names %s, which does not exist", compiler->localrc, gone);
    else
        cd_add_evidence(f, "%s names no C++ headers: its GPPDIR is empty", compiler->localrc);
    const char *bin = cd_path_parent(picked->arena, picked->os, cd_real_path(picked->facts, compiler->path));
    cd_fix_summary(f, "Write localrc again, for the GCC that is installed now");
    cd_fix_step(f, CD_STRINGS(picked->arena, cd_below(picked, bin, "makelocalrc"), "-x", bin))->needs_root = true;
}

void cd_judge_hpc_sdk(const cd_toolchain *picked, cd_findings *out)
{
    if (picked->nvcc)
        cuda_version_unavailable(picked, out, picked->nvcc->path, picked->nvcc->complaint);
    if (picked->compiler)
        cuda_version_unavailable(picked, out, picked->compiler->path, picked->compiler->complaint);
    localrc_stale(picked, out);
}

void cd_judge_hpc_sdk_folders(const cd_toolchain *picked, cd_findings *out)
{
    if (!picked->toolkit || !picked->toolkit->sdk)
        return;
    if (picked->nvcc)
        versionless_folder(picked, out);
    math_libs_hidden(picked, out);
}
