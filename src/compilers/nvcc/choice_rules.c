/* Whether the build finds an nvcc, and whether the variables agree on which. */
#include "doctor/judge.h"

static void list_toolkits(cd_finding *finding, const cd_toolchain *picked)
{
    CD_EACH (const cd_toolkit, toolkit, picked->facts->toolkits)
        cd_add_evidence(finding, "%s is installed in %s", cd_toolkit_title(picked->arena, toolkit), toolkit->root);
}

static const cd_toolkit *any_toolkit(const cd_toolchain *picked)
{
    const cd_toolkit *best = cd_best_toolkit(picked, false);
    CD_EACH (const cd_toolkit, toolkit, picked->facts->toolkits)
        if (!best && toolkit->nvcc && toolkit != picked->toolkit)
            best = toolkit;
    return best;
}

static void offer_a_toolkit(cd_finding *finding, const cd_toolchain *picked)
{
    const cd_toolkit *toolkit = any_toolkit(picked);
    list_toolkits(finding, picked);
    if (toolkit)
        cd_fix_use_toolkit(finding, picked, toolkit);
    else
        cd_fix_install_toolkit(finding, picked, (cd_version){0});
}

static const cd_nvcc *windows_nvcc_in_wsl(const cd_toolchain *picked)
{
    if (picked->nvcc)
        return picked->nvcc->kind == CD_NVCC_FOREIGN ? picked->nvcc : NULL;
    CD_EACH (const cd_nvcc, nvcc, picked->facts->nvccs)
        if (nvcc->kind == CD_NVCC_FOREIGN && !picked->facts->toolkits.count)
            return nvcc;
    return NULL;
}

static bool wsl_windows_toolkit(const cd_toolchain *picked, cd_findings *out)
{
    const cd_nvcc *foreign = windows_nvcc_in_wsl(picked);
    if (!foreign)
        return false;
    cd_finding *f = cd_add_finding(out, CD_WSL_WINDOWS_TOOLKIT, CD_ERROR,
                                   "%s finds only Windows' CUDA toolkit, which cannot build Linux programs",
                                   picked->tool == CD_TOOL_NVCC ? "this shell" : cd_tool_title(picked->tool));
    cd_add_evidence(f, "%s is a Windows program", cd_real_path(picked->facts, foreign->path));
    offer_a_toolkit(f, picked);
    return true;
}

/* A wrapper script outlives the toolkit that it starts. */
static bool wraps_nothing(const cd_nvcc *nvcc)
{
    return nvcc->kind == CD_NVCC_WRAPPER &&
           (cd_contains(nvcc->complaint, "not found") || cd_contains(nvcc->complaint, "No such file") ||
            cd_contains(nvcc->complaint, "Could not find"));
}

static void explain_absence(cd_finding *finding, const cd_toolchain *picked)
{
    const cd_choice *choice = &picked->nvcc_choice;
    if (picked->nvcc) {
        cd_add_evidence(finding, "%s is a wrapper, and what it starts is gone", picked->nvcc->path);
        cd_quote_output(finding, picked->nvcc->complaint);
    } else if (choice->named) {
        bool is_folder = cd_kind_at(picked->facts, choice->path) == CD_KIND_FOLDER;
        cd_add_evidence(finding, "%s names %s, %s", choice->source, choice->named,
                        is_folder ? "which is a folder" : "and there is no such program");
    } else {
        cd_add_evidence(finding, "no folder on PATH holds nvcc");
    }
    CD_EACH (const char, folder, picked->program_folders)
        if (cd_kind_at(picked->facts, folder) == CD_KIND_UNREADABLE)
            cd_add_evidence(finding, "%s is on PATH, but cannot be read", folder);
    if (cd_contains(cd_variable_of(picked, "PATH"), "~/"))
        cd_add_evidence(finding, "PATH holds a literal ~, which only bash expands, and not make, CMake or sh");
    if (cd_kind_at(picked->facts, "/usr/local/cuda") == CD_KIND_BROKEN_LINK)
        cd_add_evidence(finding, "/usr/local/cuda is a link that leads nowhere");
}

/* A shell passes over such a file, so nvcc seems to be off PATH although its folder is there. */
static bool nvcc_not_executable(const cd_toolchain *picked, cd_findings *out)
{
    const cd_toolkit *toolkit = picked->nvcc ? picked->toolkit : any_toolkit(picked);
    if (!toolkit || picked->os != CD_LINUX || cd_kind_at(picked->facts, toolkit->nvcc) != CD_KIND_FILE)
        return false;
    cd_finding *f = cd_add_finding(out, CD_TOOLKIT_INCOMPLETE, CD_ERROR, "nvcc is installed, but cannot be run");
    cd_add_evidence(f, "%s is not executable for this user", toolkit->nvcc);
    cd_fix_permissions(f, picked, toolkit);
    return true;
}

static void nvcc_missing(const cd_toolchain *picked, cd_findings *out)
{
    const cd_facts *facts = picked->facts;
    bool is_missing =
        picked->nvcc ? wraps_nothing(picked->nvcc)
                     : facts->nvccs.known && cd_knows_path(picked) && !cd_is_undescribed(picked, &picked->nvcc_choice);
    /* MSBuild does not search for nvcc, and a cache that names a lost one is stale: their own rules say more. */
    bool is_explained_elsewhere = (picked->tool == CD_TOOL_MSBUILD && facts->toolkits.count) ||
                                  (picked->nvcc_choice.from_file && picked->tool != CD_TOOL_NVCC);
    if (nvcc_not_executable(picked, out) || !is_missing || is_explained_elsewhere || wsl_windows_toolkit(picked, out))
        return;

    const char *variable = picked->nvcc_choice.variable;
    if (variable && cd_has_error(out, CD_CUDA_PATH_INVALID))
        return;
    cd_finding *f = NULL;
    if (variable)
        f = cd_add_finding(out, CD_CUDA_PATH_INVALID, CD_ERROR, "%s does not lead to nvcc", variable);
    else if (!facts->toolkits.count)
        f = cd_add_finding(out, CD_NVCC_NOT_FOUND, CD_ERROR, "no CUDA toolkit was found");
    else if (picked->nvcc_choice.named)
        f = cd_add_finding(out, CD_NVCC_NOT_FOUND, CD_ERROR, "there is no nvcc at %s", picked->nvcc_choice.named);
    else
        f = cd_add_finding(out, CD_NVCC_NOT_ON_PATH, CD_ERROR, "CUDA is installed, but %s will not find nvcc",
                           picked->tool == CD_TOOL_NVCC ? "this shell" : cd_tool_title(picked->tool));
    explain_absence(f, picked);
    offer_a_toolkit(f, picked);
}

/* nvcc reads nvcc.profile from the folder it was started in, without resolving links. */
static void nvcc_symlinked(const cd_toolchain *picked, cd_findings *out)
{
    const cd_nvcc *nvcc = picked->nvcc;
    if (!nvcc || nvcc->kind != CD_NVCC_CUT_OFF || cd_lost_its_profile(picked))
        return;
    cd_finding *f = cd_add_finding(out, CD_NVCC_SYMLINKED, CD_ERROR, "%s is cut off from its toolkit", nvcc->path);
    const char *real = cd_real_path(picked->facts, nvcc->path);
    if (!cd_equals(real, nvcc->path))
        cd_add_evidence(f, "it is a link to %s", real);
    cd_add_evidence(f, "nvcc does not follow links: it looks for nvcc.profile in %s, which has none",
                    cd_or(nvcc->here, "its own folder"));
    if (picked->toolkit && picked->toolkit->nvcc)
        cd_fix_use_toolkit(f, picked, picked->toolkit);
    else
        offer_a_toolkit(f, picked);
}

static void nvcc_misled(const cd_toolchain *picked, cd_findings *out)
{
    const cd_nvcc *nvcc = picked->nvcc;
    if (!nvcc || !nvcc->namesake || picked->tool != CD_TOOL_NVCC || picked->nvcc_choice.named)
        return;
    cd_finding *f = cd_add_finding(out, CD_NVCC_SYMLINKED, CD_ERROR,
                                   "nvcc takes the folder %s for itself, and so loses its toolkit", nvcc->namesake);
    /* The trial starts it by its full path. */
    f->disproved_by = CD_NO_TRIAL;
    cd_add_evidence(f, "it searches PATH for its own name, and that comes before %s", nvcc->path);
    cd_fix_summary(f, "Put nvcc's own folder first on PATH");
    cd_fix_change(f, CD_PREPEND, "PATH", cd_path_parent(picked->arena, picked->os, nvcc->path));
}

static const cd_nvcc *nvcc_below(const cd_toolchain *picked, const char *root)
{
    const char *program = cd_program_file(picked->arena, picked->os, "bin/nvcc");
    return cd_nvcc_at(picked->facts, cd_path_join(picked->arena, picked->os, root, program));
}

static const cd_toolkit *toolkit_below(const cd_toolchain *picked, const char *root)
{
    const cd_nvcc *nvcc = nvcc_below(picked, root);
    return nvcc ? cd_toolkit_at(picked->facts, nvcc->toolkit) : NULL;
}

/* Why the value names no toolkit; NULL if it does, or if that is unknown. */
static const char *fault_in_root(const cd_toolchain *picked, const char *value, const char *root)
{
    cd_file_kind kind = cd_kind_at(picked->facts, root);
    if (nvcc_below(picked, root) || kind == CD_KIND_UNKNOWN)
        return NULL;
    if (kind == CD_KIND_FOLDER) {
        bool is_bin = cd_equals_any_case(cd_path_name(picked->arena, picked->os, root), "bin");
        return is_bin ? "names the bin folder, not the toolkit's root" : "names a folder with no bin/nvcc";
    }
    if (kind == CD_KIND_UNREADABLE)
        return "names a folder that cannot be read";
    if (kind == CD_KIND_BROKEN_LINK)
        return "names a link that leads nowhere";
    if (kind != CD_KIND_MISSING)
        return "names a file, not a folder";
    if (cd_contains(value, picked->os == CD_WINDOWS ? ";" : ":"))
        return "is a list, but must be one folder";
    if (cd_contains(value, "\"") || value[0] == '\'')
        return "holds quotes";
    return value[0] == '~' ? "starts with a ~ that no shell expanded" : "names a folder that does not exist";
}

static void cuda_path_invalid(const cd_toolchain *picked, cd_findings *out, const char *name, const char *fault)
{
    const char *value = cd_variable_of(picked, name);
    bool decides = cd_equals(picked->nvcc_choice.variable, name);
    cd_finding *f = cd_add_finding(out, CD_CUDA_PATH_INVALID, decides ? CD_ERROR : CD_WARNING, "%s %s", name, fault);
    cd_add_evidence(f, "%s=%s", name, value);
    if (!decides)
        cd_add_evidence(f, "this build does not depend on it, but others do");

    const cd_toolkit *meant = picked->toolkit;
    cd_strings guesses = cd_root_guesses(picked->arena, picked->os, value);
    CD_EACH (const char, guess, guesses)
        meant = meant ? meant : toolkit_below(picked, guess);
    if (!meant && decides)
        meant = cd_resolve(picked->arena, picked->facts, CD_TOOL_NVCC)->toolkit;
    meant = meant ? meant : any_toolkit(picked);
    if (meant && decides) {
        cd_fix_use_toolkit(f, picked, meant);
    } else if (decides) {
        cd_fix_install_toolkit(f, picked, (cd_version){0});
    } else {
        cd_fix_summary(f, meant ? "Point it at the toolkit" : "Unset it");
        cd_fix_change(f, meant ? CD_SET : CD_UNSET, name, meant ? meant->root : NULL);
    }
}

cd_finding *cd_add_toolkit_mismatch(const cd_toolchain *picked, cd_findings *out, const cd_toolkit *other,
                                    const char *who)
{
    cd_finding *f = cd_finding_of(out, CD_CUDA_PATH_MISMATCH);
    if (!f) {
        f = cd_add_finding(out, CD_CUDA_PATH_MISMATCH, CD_WARNING, "%s %s in %s, but this build uses %s", who,
                           cd_toolkit_title(picked->arena, other), other->root,
                           cd_toolkit_title(picked->arena, picked->toolkit));
        cd_add_evidence(f, "%s runs %s, from %s", cd_tool_title(picked->tool), picked->nvcc->path,
                        picked->nvcc_choice.source);
        cd_fix_summary(f, "Make them agree on %s", picked->toolkit->root);
    }
    return f;
}

static void root_variable(const cd_toolchain *picked, cd_findings *out, const char *name)
{
    const char *value = cd_variable_of(picked, name);
    const char *root = cd_path_absolute(picked->arena, picked->os, picked->facts->system.current_folder, value);
    if (!value)
        return;
    const char *fault = fault_in_root(picked, value, root);
    const cd_toolkit *named = toolkit_below(picked, root);
    /* Debian's packages offer this folder, without nvcc, to programs that want a root. */
    bool is_debian_skeleton = cd_path_equals(picked->os, root, "/usr/lib/cuda") && picked->toolkit &&
                              picked->toolkit->layout == CD_LAYOUT_DEBIAN;
    if (fault && !is_debian_skeleton) {
        cuda_path_invalid(picked, out, name, fault);
    } else if (named && picked->toolkit && named != picked->toolkit) {
        cd_finding *f = cd_add_toolkit_mismatch(picked, out, named, cd_format(picked->arena, "%s names", name));
        cd_add_evidence(f, "%s=%s", name, value);
        cd_fix_change(f, CD_SET, name, picked->toolkit->root);
    }
}

void cd_judge_toolkit_choice(const cd_toolchain *picked, cd_findings *out)
{
    root_variable(picked, out, "CUDA_HOME");
    root_variable(picked, out, "CUDA_PATH");
    root_variable(picked, out, "CUDAToolkit_ROOT");
    nvcc_missing(picked, out);
    if (picked->nvcc)
        (void)wsl_windows_toolkit(picked, out);
    nvcc_symlinked(picked, out);
    nvcc_misled(picked, out);
}
