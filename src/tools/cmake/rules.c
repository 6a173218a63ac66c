/* How a project brings in CUDA, and what that means for the findings of the other rules. */
#include "tools/cmake/rules.h"

static const cd_cmake_project *project_of(const cd_toolchain *picked)
{
    return &picked->facts->cmake.project;
}

static const cd_toolkit *some_toolkit(const cd_toolchain *picked)
{
    return picked->toolkit ? picked->toolkit : cd_best_toolkit(picked, false);
}

static void named_compiler_missing(const cd_toolchain *picked, cd_findings *out)
{
    const cd_choice *choice = &picked->nvcc_choice;
    if (!choice->from_file || picked->nvcc || cd_has_error(out, CD_CMAKE_CACHE_STALE) ||
        (choice->path && !cd_is_gone(picked->facts, choice->path)))
        return;
    const cd_toolkit *toolkit = some_toolkit(picked);
    bool is_bare = !cd_path_has_folder(picked->os, choice->named);
    cd_finding *finding = cd_add_finding(out, is_bare && toolkit ? CD_NVCC_NOT_ON_PATH : CD_NVCC_NOT_FOUND, CD_ERROR,
                                         "the project's CUDA compiler, %s, %s", choice->named,
                                         is_bare ? "is not on PATH" : "does not exist");
    cd_add_evidence(finding, "%s names it", choice->source);
    if (!toolkit) {
        cd_fix_install_toolkit(finding, picked, (cd_version){0});
    } else if (is_bare) {
        cd_fix_summary(finding, "Put the %s that is installed on PATH", cd_toolkit_title(picked->arena, toolkit));
        cd_fix_change(finding, CD_PREPEND, "PATH", cd_path_parent(picked->arena, picked->os, toolkit->nvcc));
    } else {
        cd_fix_summary(finding, "Name %s in %s, or leave the choice to CMake", toolkit->nvcc, choice->source);
    }
}

/* nvcc ignores CC and CXX, but CMake stops at them before it comes to CUDA. */
static void language_compiler_missing(const cd_toolchain *picked, cd_findings *out, const char *language)
{
    const cd_cmake_project *project = project_of(picked);
    bool is_enabled = project->folder ? cd_strings_has(project->languages, language) : cd_equals(language, "CXX");
    cd_choice choice = cd_cmake_compiler(picked, language);
    /* A blank may follow a launcher, and a file's bare name may lie in a folder that the file adds. */
    bool is_sure =
        !cd_contains(choice.named, " ") && (choice.variable || cd_path_is_absolute(picked->os, choice.named));
    if (picked->os != CD_LINUX || !is_enabled || !is_sure || picked->facts->cmake.cache.folder ||
        (choice.path && !cd_is_gone(picked->facts, choice.path)))
        return;
    cd_finding *finding =
        cd_add_finding(out, CD_HOST_COMPILER_MISSING, CD_ERROR, "CMake's %s compiler, %s, does not exist",
                       cd_equals(language, "C") ? "C" : "C++", choice.named);
    cd_add_evidence(finding, "%s names it", choice.source);
    if (choice.variable) {
        cd_fix_summary(finding, "Install it, or leave the choice to CMake");
        cd_fix_change(finding, CD_UNSET, choice.variable, NULL);
    } else {
        finding->disproved_by = CD_NO_TRIAL;
        cd_fix_summary(finding, "Install it, or name another in %s", choice.source);
    }
}

static bool searches_for_toolkit(const cd_toolchain *picked)
{
    const cd_cmake_demand *package = &project_of(picked)->toolkit;
    return package->name && (package->early || !project_of(picked)->language.name) && !picked->facts->build.nvcc;
}

static void root_without_nvcc(const cd_toolchain *picked, cd_findings *out)
{
    const cd_cmake_demand *package = &project_of(picked)->toolkit;
    cd_choice root = cd_toolkit_root_hint(picked);
    if (!searches_for_toolkit(picked) || !root.named || cd_find_toolkit(picked).path || package->uncertain ||
        (package->optional && picked->nvcc))
        return;
    cd_finding *finding = root.variable ? cd_finding_of(out, CD_CUDA_PATH_INVALID) : NULL;
    if (!finding || !cd_starts_with(finding->message, root.variable))
        finding =
            cd_add_finding(out, CD_CUDA_PATH_INVALID, CD_ERROR, "CUDAToolkit_ROOT names a folder with no bin/nvcc");
    finding->severity = CD_ERROR;
    finding->evidence = (cd_strings){0};
    cd_add_evidence(finding, "it is %s, from %s", root.named, root.variable ? "the environment" : root.source);
    cd_add_evidence(finding, "find_package(CUDAToolkit) in %s then looks no further", package->source);
    const cd_toolkit *toolkit = some_toolkit(picked);
    if (toolkit && !root.variable)
        cd_fix_summary(finding, "Make it %s in %s", toolkit->root, root.source);
    if (cd_has_error(out, CD_NVCC_NOT_ON_PATH))
        cd_finding_of(out, CD_NVCC_NOT_ON_PATH)->caused_by = CD_CUDA_PATH_INVALID;
}

static void searches_disagree(const cd_toolchain *picked, cd_findings *out)
{
    const cd_nvcc *found =
        searches_for_toolkit(picked) ? cd_nvcc_at(picked->facts, cd_find_toolkit(picked).path) : NULL;
    const cd_toolkit *other = found ? cd_toolkit_at(picked->facts, found->toolkit) : NULL;
    if (!other || !picked->toolkit || other == picked->toolkit)
        return;
    cd_finding *finding = cd_add_toolkit_mismatch(picked, out, other, "find_package(CUDAToolkit) finds");
    cd_add_evidence(finding, "%s comes before the CUDA language, so it searches by itself, and takes %s from %s",
                    project_of(picked)->toolkit.source, found->path, cd_find_toolkit(picked).source);
    if (!finding->fix.changes.count)
        cd_fix_change(finding, CD_SET, "CUDAToolkit_ROOT", picked->toolkit->root);
}

/* A distribution's nvcc takes ptxas from PATH, and CMake identifies it with its default architecture. */
static void foreign_ptxas(const cd_toolchain *picked, cd_findings *out)
{
    cd_arena *arena = picked->arena;
    const cd_part *ptxas = cd_part_at(picked->facts, cd_find_part(picked, "ptxas"));
    const cd_toolkit *on_path = cd_resolve(arena, picked->facts, CD_TOOL_NVCC)->toolkit;
    if (!ptxas || !picked->toolkit || !on_path || on_path == picked->toolkit ||
        cd_cuda_use_of(picked) != CD_USES_LANGUAGE ||
        (cd_version_below(picked->facts->cmake.version, 3, 24) && picked->archs.count))
        return;
    cd_version nvcc = picked->toolkit->version;
    bool drops_30 = cd_version_below(nvcc, 11, 0) && cd_version_at_least(ptxas->version, 11, 0);
    if (!drops_30 && !(cd_version_below(nvcc, 13, 0) && cd_version_at_least(ptxas->version, 13, 0)))
        return;
    cd_finding *finding = cd_add_finding(
        out, CD_CUDA_PATH_MISMATCH, CD_ERROR, "CMake takes the nvcc of %s, which runs the ptxas of CUDA %s",
        cd_toolkit_title(arena, picked->toolkit), cd_release_text(arena, ptxas->version));
    finding->disproved_by = CD_COMPILING;
    cd_add_evidence(finding, "CMake takes %s, from %s", picked->nvcc->path, picked->nvcc_choice.source);
    cd_add_evidence(finding, "%s rejects sm_%d, that nvcc's default", ptxas->path, drops_30 ? 30 : 52);
    cd_fix_cmake_toolkit(finding, picked, on_path);
}

static bool has_release(const cd_toolkit *toolkit, const cd_cmake_demand *package)
{
    cd_version asked = package->version;
    bool is_same =
        asked.parts == 1 ? toolkit->version.major == asked.major : !cd_releases_differ(toolkit->version, asked);
    return is_same || (!package->exact && cd_version_compare(toolkit->version, asked) > 0);
}

static void wrong_release(const cd_toolchain *picked, cd_findings *out, const cd_cmake_demand *package)
{
    cd_arena *arena = picked->arena;
    if (!picked->toolkit || package->optional || !cd_version_known(picked->toolkit->version) ||
        !cd_version_known(package->version) || has_release(picked->toolkit, package))
        return;
    const cd_toolkit *fitting = NULL;
    CD_EACH (const cd_toolkit, toolkit, picked->facts->toolkits)
        if (toolkit->nvcc && cd_version_known(toolkit->version) && has_release(toolkit, package) &&
            (!fitting || cd_version_compare(toolkit->version, fitting->version) > 0))
            fitting = toolkit;
    cd_finding *finding = cd_add_finding(
        out, fitting ? CD_CUDA_PATH_MISMATCH : CD_NVCC_NOT_FOUND, package->uncertain ? CD_WARNING : CD_ERROR,
        "the project needs CUDA %s %s, but CMake finds %s", cd_version_text(arena, package->version),
        package->exact ? "exactly" : "or newer", cd_toolkit_title(arena, picked->toolkit));
    finding->disproved_by = CD_NO_TRIAL;
    cd_add_evidence(finding, "%s asks for that version", package->source);
    cd_add_evidence(finding, "CMake takes %s, from %s", picked->nvcc->path, picked->nvcc_choice.source);
    if (fitting)
        cd_fix_cmake_toolkit(finding, picked, fitting);
    else
        cd_fix_install_toolkit(finding, picked, package->version);
}

static void findcuda_removed(const cd_toolchain *picked, cd_findings *out)
{
    const cd_cmake_project *project = project_of(picked);
    if (!project->legacy_removed || !cd_version_at_least(picked->facts->cmake.version, 3, 27))
        return;
    bool fails = !project->legacy.uncertain && (!project->legacy.optional || project->legacy_compiles);
    cd_finding *finding =
        cd_add_finding(out, CD_NVCC_NOT_FOUND, fails ? CD_ERROR : CD_WARNING,
                       "find_package(CUDA) finds nothing in a project that asks for CMake 3.27's policies");
    finding->disproved_by = CD_NO_TRIAL;
    cd_add_evidence(finding, "%s calls it, and policy CMP0146 removes the FindCUDA module",
                    cd_or(project->legacy.source, "the project"));
    cd_fix_summary(
        finding,
        "Use enable_language(CUDA) and find_package(CUDAToolkit), or put cmake_policy(SET CMP0146 OLD) before it");
}

static void targets_never_defined(const cd_toolchain *picked, cd_findings *out)
{
    static const cd_rule_id rules[] = {
        [CD_GROUP_RUNTIME] = CD_CUDART_MISSING, [CD_GROUP_CUBLAS] = CD_CUBLAS_MISSING,
        [CD_GROUP_NVTX] = CD_NVTX_MISSING,      [CD_GROUP_MATH] = CD_LIBRARY_MISSING,
        [CD_GROUP_OTHER] = CD_LIBRARY_MISSING,  [CD_GROUP_SEPARATE] = CD_LIBRARY_MISSING};
    const cd_cmake_project *project = project_of(picked);
    CD_EACH (const cd_cmake_demand, library, project->libraries) {
        const cd_component *component = cd_component_named(cd_after_prefix(library->name, "CUDA::"));
        bool is_misspelled =
            component && !cd_component_linked_as(library->name) && cd_version_known(cd_first_cmake_with(component));
        if (!component || project->partly_read || library->uncertain || (project->toolkit.name && !is_misspelled))
            continue;
        cd_finding *finding = cd_add_finding(out, rules[component->group], CD_ERROR,
                                             "the project links %s, but nothing defines that target", library->name);
        finding->disproved_by = CD_NO_TRIAL;
        cd_add_evidence(finding, "%s links it", library->source);
        if (is_misspelled)
            cd_fix_summary(finding, "Write CUDA::%s", component->name);
        else
            cd_fix_summary(finding, "Add find_package(CUDAToolkit REQUIRED) after project()");
        return;
    }
}

static void compiler_set_badly(const cd_toolchain *picked, cd_findings *out)
{
    const cd_cmake_project *project = project_of(picked);
    if (project->late_compiler.name) {
        cd_finding *finding =
            cd_add_finding(out, CD_CUDA_PATH_MISMATCH, CD_WARNING,
                           "the project sets CMAKE_CUDA_COMPILER after project() has already chosen the compiler");
        cd_add_evidence(finding, "%s enables CUDA, and %s then names %s",
                        cd_or(project->language.source, "the project"), project->late_compiler.source,
                        project->late_compiler.name);
        cd_add_evidence(finding, "CMake keeps the version, flags and libraries of the first, or configures in a loop");
        cd_fix_summary(finding, "Set it before project(), or pass -DCMAKE_CUDA_COMPILER=, in a new build folder");
    }
    cd_choice forced = cd_cmake_variable(picked, "CMAKE_CUDA_COMPILER_FORCED");
    if (forced.named) {
        cd_finding *finding = cd_add_finding(out, CD_CMAKE_CACHE_STALE, CD_WARNING,
                                             "CMAKE_CUDA_COMPILER_FORCED makes CMake take the compiler on trust");
        cd_add_evidence(finding, "%s sets it, so a broken toolchain fails later, with a misleading message",
                        forced.source);
        cd_fix_summary(finding, "Remove CMAKE_CUDA_COMPILER_FORCED, and make the build folder anew");
    }
}

static void found_only_through_path(const cd_toolchain *picked, cd_findings *out)
{
    if (picked->tool != CD_TOOL_CMAKE || !picked->nvcc || !cd_equals(picked->nvcc_choice.source, "PATH") ||
        cd_cuda_use_of(picked) != CD_USES_LANGUAGE || cd_first_error(out) ||
        cd_search_nvcc(picked, CD_LANGUAGE_SEARCH, true).path)
        return;
    cd_finding *finding =
        cd_add_finding(out, CD_NVCC_NOT_ON_PATH, CD_NOTE,
                       "CMake finds nvcc only through PATH, so an IDE that is started from the desktop may not");
    cd_fix_summary(finding, "Add -DCMAKE_CUDA_COMPILER=%s to the IDE's CMake options", picked->nvcc->path);
}

static bool finds_needed_runtime(const cd_toolchain *picked)
{
    CD_EACH (const cd_need, need, picked->needs)
        if (need->component->group == CD_GROUP_RUNTIME && cd_has_component(picked, need->component) == CD_NO)
            return false;
    return true;
}

static bool concerns_only_nvcc(const cd_toolchain *picked, cd_rule_id rule)
{
    switch (rule) {
    case CD_HOST_COMPILER_UNSUPPORTED:
    case CD_CCBIN_INVALID:
    case CD_GLIBC_INCOMPATIBLE:
    case CD_LIBSTDCXX_INCOMPATIBLE:
    case CD_TOOLKIT_VERSION_SKEW:
    case CD_MSVC_STL_NEEDS_NEWER_CUDA:
    case CD_MSVC_TRADITIONAL_PREPROCESSOR:
    case CD_CCBIN_MISMATCH:
        return true;
    case CD_TOOLKIT_INCOMPLETE:
        return picked->headers && picked->headers->host_config;
    case CD_CUDART_MISSING:
        return finds_needed_runtime(picked);
    default:
        return false;
    }
}

/* A user who names a toolkit or a need asks about CUDA, however optional the project makes it. */
static bool goes_on_without_cuda(const cd_toolchain *picked)
{
    const cd_build *build = &picked->facts->build;
    return project_of(picked)->builds_without_nvcc && !picked->nvcc && !picked->nvcc_choice.named &&
           !build->require.count && !build->require_gpu && !build->archs.count;
}

/* Why a fault does not stop this project; NULL if it does. */
static const char *excuse_for(const cd_toolchain *picked, cd_rule_id rule)
{
    cd_cuda_use use = cd_cuda_use_of(picked);
    bool is_integration =
        rule == CD_VS_INTEGRATION_MISSING || rule == CD_VS_INTEGRATION_MISMATCH || rule == CD_CUDA_TOOLKIT_DIR_UNSET;
    bool is_absence = rule == CD_NVCC_NOT_FOUND || rule == CD_NVCC_NOT_ON_PATH || rule == CD_WSL_WINDOWS_TOOLKIT;
    if (goes_on_without_cuda(picked) && (is_absence || is_integration))
        return "CUDA is optional in this project, so CMake will build it without its CUDA code";
    if (is_integration && use != CD_USES_LANGUAGE)
        return "this project does not enable the CUDA language, so it is not affected";
    if ((use == CD_USES_LIBRARIES || use == CD_USES_CLANG) && concerns_only_nvcc(picked, rule))
        return "this project compiles nothing with nvcc, so it is not affected";
    return NULL;
}

void cd_withdraw(cd_findings *out, cd_rule_id rule)
{
    size_t kept = 0;
    CD_EACH (cd_finding, finding, out->all)
        if (finding->rule != rule)
            out->all.items[kept++] = finding;
    out->all.count = kept;
}

static void excuse_faults(const cd_toolchain *picked, cd_findings *out)
{
    /* A package's toolkit need not be that of MSBuild's CUDA files. */
    if (cd_cuda_use_of(picked) != CD_USES_LANGUAGE)
        cd_withdraw(out, CD_VS_INTEGRATION_MISMATCH);
    CD_EACH (cd_finding, finding, out->all) {
        const char *excuse = finding->severity == CD_ERROR ? excuse_for(picked, finding->rule) : NULL;
        if (excuse) {
            finding->severity = CD_WARNING;
            cd_add_evidence(finding, "%s", excuse);
        }
    }
}

void cd_judge_cmake(const cd_toolchain *picked, cd_findings *out)
{
    if (!cd_is_cmake_build(picked))
        return;
    excuse_faults(picked, out);
    cd_judge_cmake_cache(picked, out);
    named_compiler_missing(picked, out);
    language_compiler_missing(picked, out, "C");
    language_compiler_missing(picked, out, "CXX");
    root_without_nvcc(picked, out);
    searches_disagree(picked, out);
    foreign_ptxas(picked, out);
    wrong_release(picked, out, &project_of(picked)->toolkit);
    wrong_release(picked, out, &project_of(picked)->legacy);
    findcuda_removed(picked, out);
    targets_never_defined(picked, out);
    compiler_set_badly(picked, out);
    cd_judge_cmake_hpc_sdk(picked, out);
    cd_judge_cmake_features(picked, out);
    found_only_through_path(picked, out);
    CD_EACH (cd_finding, finding, out->all)
        if (finding->severity == CD_ERROR)
            cd_renew_build_folders(finding, picked);
}
