/* How nvcc.exe finds cl.exe, and sets up its environment. */
#include "machine/msvc/resolve.h"

#include <limits.h>
#include <string.h>

static cd_strings folders_in(const cd_toolchain *picked, const char *variable)
{
    return cd_search_folders(picked->arena, picked->facts, picked->env, variable);
}

/* nvcc looks in the current folder first. A semicolon inside quotes does not end an entry, so a quote that is never
   closed hides the rest of PATH. */
static const char *search(const cd_toolchain *picked, const char *name)
{
    cd_arena *arena = picked->arena;
    const char *current = picked->facts->system.current_folder;
    cd_strings folders = CD_STRINGS(arena, current);
    cd_strings entries = cd_env_list(arena, picked->env, CD_WINDOWS, "PATH");
    bool quoted = false;
    CD_EACH (const char, entry, entries) {
        bool was_quoted = quoted;
        for (const char *quote = entry; (quote = strchr(quote, '"')); quote++)
            quoted = !quoted;
        const char *folder = cd_replace(arena, entry, "\"", "");
        if (!was_quoted && !quoted)
            cd_strings_add(arena, &folders, cd_path_absolute(arena, CD_WINDOWS, current, folder));
    }
    bool has_extension = cd_ends_with_any_case(name, ".exe");
    return cd_find_program(arena, picked->facts, folders,
                           has_extension ? cd_copy_part(arena, name, strlen(name) - 4) : name);
}

static bool is_self_activating(const cd_toolchain *picked)
{
    return picked->tool == CD_TOOL_MSBUILD ||
           (picked->tool == CD_TOOL_PYTORCH && !cd_variable_of(picked, "VSCMD_ARG_TGT_ARCH") &&
            !cd_variable_of(picked, "DISTUTILS_USE_SDK"));
}

/* What vcvars picks when it is called without arguments. */
static const cd_toolset *toolset_from_vcvars(const cd_toolchain *picked, const cd_studio *studio)
{
    const char *named = cd_or(cd_variable_of(picked, "VCVARS_USER_VERSION"), cd_variable_of(picked, "VCToolsVersion"));
    const cd_toolset *toolset = cd_toolset_numbered(studio, cd_version_parse(named));
    return toolset ? toolset : cd_default_toolset(studio);
}

static const char *named_program(const cd_toolchain *picked, const char *named)
{
    if (!cd_path_has_folder(CD_WINDOWS, named))
        return search(picked, named);
    const char *path = cd_path_absolute(picked->arena, CD_WINDOWS, picked->facts->system.current_folder, named);
    if (cd_kind_at(picked->facts, path) == CD_KIND_FOLDER)
        return cd_path_join(picked->arena, CD_WINDOWS, path, "cl.exe");
    return cd_ends_with_any_case(path, "/cl") || cd_ends_with_any_case(path, "\\cl")
               ? cd_format(picked->arena, "%s.exe", path)
               : path;
}

static void choose_without_ccbin(cd_toolchain *picked)
{
    cd_choice *choice = &picked->compiler_choice;
    if (!is_self_activating(picked)) {
        choice->path = search(picked, "cl");
        choice->source = "PATH";
        return;
    }
    const cd_toolset *toolset = picked->tool == CD_TOOL_MSBUILD
                                    ? cd_msbuild_setup_of(picked).toolset
                                    : toolset_from_vcvars(picked, cd_newest_studio(picked->facts, INT_MAX));
    const cd_compiler *cl = cd_cl_of(picked->arena, picked->facts, toolset);
    choice->path = cl ? cl->path : NULL;
    choice->source = picked->tool == CD_TOOL_MSBUILD ? "the platform toolset" : "the newest Visual Studio";
}

void cd_resolve_cl(cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    cd_choice *choice = &picked->compiler_choice;
    /* MSBuild passes a -ccbin of its own. */
    if (picked->tool == CD_TOOL_MSBUILD && !cd_equals(choice->variable, "NVCC_APPEND_FLAGS"))
        *choice = (cd_choice){0};
    if (choice->named)
        choice->path = named_program(picked, choice->named);
    else
        choose_without_ccbin(picked);
    picked->compiler = cd_compiler_at(picked->facts, cd_real_cl(arena, picked->facts, choice->path));

    cd_strings_add_all(arena, &picked->include_folders, folders_in(picked, "INCLUDE"));
    cd_strings_add_all(arena, &picked->library_folders, folders_in(picked, "LIB"));
    const char *legacy_nvtx = cd_path_join(arena, CD_WINDOWS, cd_variable_of(picked, "NVTOOLSEXT_PATH"), "lib/x64");
    cd_strings_add(arena, &picked->library_folders, legacy_nvtx);
}

bool cd_ccbin_matches_path(const cd_toolchain *picked, const char *on_path)
{
    cd_arena *arena = picked->arena;
    const char *named = picked->compiler_choice.named;
    if (!on_path || !cd_path_has_folder(CD_WINDOWS, named))
        return on_path != NULL;
    bool names_folder = !cd_path_equals(CD_WINDOWS, cd_path_name(arena, CD_WINDOWS, named), "cl.exe") &&
                        !cd_path_equals(CD_WINDOWS, cd_path_name(arena, CD_WINDOWS, named), "cl");
    const char *folder = names_folder ? named : cd_path_parent(arena, CD_WINDOWS, named);
    return cd_equals_any_case(cd_replace(arena, folder, "/", "\\"),
                              cd_replace(arena, cd_path_parent(arena, CD_WINDOWS, on_path), "/", "\\"));
}

cd_answer cd_reruns_vcvars(const cd_toolchain *picked)
{
    if (picked->options.force_cl_env_setup)
        return CD_YES;
    if (!picked->toolkit || !cd_version_known(picked->toolkit->version))
        return CD_UNKNOWN;
    return cd_answer_of(cd_version_below(picked->toolkit->version, 12, 8));
}

static const cd_toolset *toolset_on_include(const cd_toolchain *picked)
{
    cd_strings folders = folders_in(picked, "INCLUDE");
    CD_EACH (const char, folder, folders) {
        const cd_toolset *toolset = cd_toolset_holding(picked->facts, folder);
        if (toolset)
            return toolset;
    }
    return NULL;
}

cd_cl_setup cd_cl_setup_of(const cd_toolchain *picked)
{
    const char *cl = picked->compiler ? picked->compiler->path : NULL;
    cd_cl_setup setup = {.self_activating = is_self_activating(picked), .on_path = search(picked, "cl")};
    setup.studio = cd_studio_holding(picked->facts, cl);
    setup.activated = cd_variable_of(picked, "VSCMD_VER") ||
                      (cd_variable_of(picked, "VCINSTALLDIR") && cd_variable_of(picked, "INCLUDE"));

    if (setup.self_activating || picked->options.use_local_env)
        setup.runs_vcvars = CD_NO;
    else if (cd_variable_of(picked, "VSCMD_VER") && cd_ccbin_matches_path(picked, setup.on_path))
        setup.runs_vcvars = cd_reruns_vcvars(picked);
    else
        setup.runs_vcvars = CD_YES;

    bool takes_known_default = !setup.activated && setup.studio && cd_version_known(setup.studio->default_toolset);
    if (setup.runs_vcvars == CD_YES && (takes_known_default || cd_variable_of(picked, "VCToolsVersion")))
        setup.headers = toolset_from_vcvars(picked, setup.studio);
    else if (!setup.self_activating)
        setup.headers = toolset_on_include(picked);
    if (!setup.headers)
        setup.headers = cd_toolset_holding(picked->facts, cl);
    return setup;
}

bool cd_cl_fits(const cd_toolchain *picked, const cd_compiler *cl)
{
    if (!picked->toolkit)
        return true;
    const cd_toolset *toolset = cd_toolset_holding(picked->facts, cl->path);
    cd_version least = toolset ? toolset->least_cuda : (cd_version){0};
    return cd_compiler_fit(picked->toolkit, picked->headers, cl) == CD_FITS &&
           !cd_version_below(picked->toolkit->version, least.major, least.minor);
}

/* The fewer things change, the better: first the instance that is in use, and then an instance's default toolset. */
const cd_compiler *cd_best_cl(const cd_toolchain *picked, bool must_fit)
{
    const char *in_use = picked->compiler ? picked->compiler->path : cd_variable_of(picked, "VSINSTALLDIR");
    const cd_compiler *best = NULL;
    int best_score = -1;
    CD_EACH (const cd_studio, studio, picked->facts->windows.studios) {
        CD_EACH (const cd_toolset, toolset, studio->toolsets) {
            const cd_compiler *cl = cd_cl_of(picked->arena, picked->facts, toolset);
            if (!cl || cd_toolset_holding(picked->facts, cl->path) != toolset || studio->untrusted ||
                studio->has_vcvars64 == CD_NO || (must_fit && !cd_cl_fits(picked, cl)))
                continue;
            int score = 8 * cd_cl_fits(picked, cl) + 4 * cd_path_is_within(CD_WINDOWS, in_use, toolset->folder) +
                        2 * (studio == cd_studio_holding(picked->facts, in_use)) +
                        (toolset == cd_default_toolset(studio));
            if (score > best_score || (best && score == best_score && cd_msc_ver(cl) > cd_msc_ver(best))) {
                best = cl;
                best_score = score;
            }
        }
    }
    return best;
}

cd_strings cd_cl_options(const cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    cd_strings words = cd_split_command(arena, CD_WINDOWS, cd_or(cd_variable_of(picked, "CL"), ""));
    if (cd_strings_has(picked->options.left_out, "-g") || cd_strings_has(picked->options.left_out, "--debug"))
        cd_strings_add(arena, &words, "-Zi");
    cd_strings_add_all(arena, &words, picked->options.host_options);
    cd_strings_add_all(arena, &words, cd_split_command(arena, CD_WINDOWS, cd_or(cd_variable_of(picked, "_CL_"), "")));
    cd_strings options = {0};
    CD_EACH (const char, word, words)
        cd_strings_add(arena, &options, word + (*word == '/' || *word == '-'));
    return options;
}

const char *cd_pdb_folder(const cd_toolchain *picked)
{
    const char *current = picked->facts->system.current_folder;
    const char *folder = current;
    cd_strings options = cd_cl_options(picked);
    CD_EACH (const char, option, options) {
        const char *named = cd_or(cd_after_prefix(option, "Fd:"), cd_after_prefix(option, "Fd"));
        if (cd_is_empty(named))
            continue;
        folder = cd_path_absolute(picked->arena, CD_WINDOWS, current, named);
        if (!cd_ends_with(named, "\\") && !cd_ends_with(named, "/"))
            folder = cd_path_parent(picked->arena, CD_WINDOWS, folder);
    }
    return folder;
}
