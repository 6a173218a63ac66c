/* Fixes that make a build pick another toolkit or host compiler, by the means that its tool obeys. */
#include "doctor/judge.h"
#include "repair/repair.h"

#include <string.h>

static bool is_ccbin_option(const char *word)
{
    return cd_starts_with(word, "-ccbin") || cd_starts_with(word, "--compiler-bindir");
}

/* The variable's other flags stay. */
static void set_ccbin_flag(cd_finding *finding, const cd_toolchain *picked, const char *variable, const char *compiler)
{
    cd_strings words = cd_words(picked->arena, cd_variable_of(picked, variable), " \t");
    cd_strings kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        if (!is_ccbin_option(words.items[i]))
            cd_strings_add(picked->arena, &kept, words.items[i]);
        else if (!strchr(words.items[i], '='))
            i++;
    }
    if (compiler)
        cd_strings_add_all(picked->arena, &kept, CD_STRINGS(picked->arena, "-ccbin", compiler));
    cd_fix_change(finding, kept.count ? CD_SET : CD_UNSET, variable,
                  kept.count ? cd_join(picked->arena, kept, " ") : NULL);
}

/* PyTorch compiles C with CC too, so that must stay a C compiler. */
static const char *c_driver_beside(const cd_toolchain *picked, const char *cxx)
{
    const char *name = cd_path_name(picked->arena, picked->os, cxx);
    name = cd_replace(picked->arena, cd_replace(picked->arena, name, "clang++", "clang"), "g++", "gcc");
    const char *path = cd_path_join(picked->arena, picked->os, cd_path_parent(picked->arena, picked->os, cxx), name);
    return cd_kind_at(picked->facts, path) == CD_KIND_PROGRAM ? path : cxx;
}

/* It beats CMAKE_CUDA_HOST_COMPILER, even a project's own, but not a -ccbin among the flags or FindCUDA's setting. */
static bool cudahostcxx_decides(const cd_toolchain *picked)
{
    const cd_choice *choice = &picked->compiler_choice;
    return picked->tool == CD_TOOL_CMAKE && !picked->facts->build.ccbin && !cd_ends_with(choice->source, "FLAGS") &&
           !(choice->from_file && picked->facts->cmake.project.legacy.name);
}

/* False if no variable can carry it: nvcc splits its flags at blanks, and before 11.5 reads none. */
static bool select_compiler(cd_finding *finding, const cd_toolchain *picked, const char *path)
{
    const cd_choice *choice = &picked->compiler_choice;
    cd_version version = picked->toolkit ? picked->toolkit->version : (cd_version){0};
    bool flags_can_carry = !strpbrk(path, " \t") && !cd_version_below(version, 11, 5);
    bool by_flags = cd_ends_with(choice->variable, "_FLAGS") && cd_starts_with(choice->variable, "NVCC_");
    if (by_flags && flags_can_carry) {
        set_ccbin_flag(finding, picked, choice->variable, path);
    } else if (cudahostcxx_decides(picked)) {
        cd_fix_change(finding, CD_SET, "CUDAHOSTCXX", path);
    } else if (choice->named && !choice->variable) {
        if (flags_can_carry && !choice->from_file)
            set_ccbin_flag(finding, picked, "NVCC_APPEND_FLAGS", path);
        return false;
    } else if (picked->tool == CD_TOOL_PYTORCH) {
        cd_fix_change(finding, CD_SET, "CC", c_driver_beside(picked, path));
        cd_fix_change(finding, CD_SET, "CXX", path);
    } else if (picked->tool == CD_TOOL_CMAKE) {
        cd_fix_change(finding, CD_SET, "CUDAHOSTCXX", path);
    } else if (cd_equals(choice->variable, "NVCC_CCBIN") || (!flags_can_carry && cd_version_at_least(version, 12, 6))) {
        if (by_flags)
            set_ccbin_flag(finding, picked, choice->variable, NULL);
        cd_fix_change(finding, CD_SET, "NVCC_CCBIN", path);
    } else if (flags_can_carry) {
        set_ccbin_flag(finding, picked, "NVCC_PREPEND_FLAGS", path);
    } else {
        return false;
    }
    return true;
}

static const char *fresh_build_folder(const cd_toolchain *picked)
{
    return picked->tool == CD_TOOL_CMAKE ? ", in a new build folder" : "";
}

void cd_fix_use_compiler(cd_finding *finding, const cd_toolchain *picked, const cd_compiler *compiler)
{
    const char *title = cd_compiler_title(picked->arena, compiler);
    if (select_compiler(finding, picked, compiler->path))
        cd_fix_summary(finding, "Use the %s that is installed%s", title, fresh_build_folder(picked));
    else
        cd_fix_summary(finding, "Use %s: give the build %s%s%s", title,
                       picked->tool == CD_TOOL_CMAKE ? "-DCMAKE_CUDA_HOST_COMPILER=" : "-ccbin ",
                       cd_quote(picked->arena, picked->facts->system.shell, compiler->path),
                       finding->fix.changes.count ? ", or override its choice" : fresh_build_folder(picked));
}

void cd_fix_select_compiler(cd_finding *finding, const cd_toolchain *picked, const char *path)
{
    (void)select_compiler(finding, picked, path);
}

void cd_fix_library_folder(cd_finding *finding, const cd_toolchain *picked, const char *folder)
{
    cd_fix_change(finding, CD_PREPEND, picked->os == CD_WINDOWS ? "LIB" : "LIBRARY_PATH", folder);
    if (picked->os == CD_LINUX)
        cd_fix_change(finding, CD_PREPEND, "LD_LIBRARY_PATH", folder);
}

void cd_fix_add_nvcc_flag(cd_finding *finding, const cd_toolchain *picked, const char *flag)
{
    const char *old = cd_variable_of(picked, "NVCC_APPEND_FLAGS");
    cd_fix_change(finding, CD_SET, "NVCC_APPEND_FLAGS", old ? cd_format(picked->arena, "%s %s", old, flag) : flag);
}

/* Those that are set must agree; the one that this tool reads first is set in any case. */
static void set_toolkit_variables(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit,
                                  const char *nvcc)
{
    bool is_cmake = picked->tool == CD_TOOL_CMAKE;
    const struct {
        const char *name;
        const char *value;
        bool is_read;
    } variables[] = {{"CUDA_HOME", toolkit->root, picked->tool == CD_TOOL_PYTORCH},
                     {"CUDA_PATH", toolkit->root, false},
                     {"CUDACXX", nvcc, is_cmake},
                     {"CUDAToolkit_ROOT", toolkit->root, is_cmake},
                     {"PYTORCH_NVCC", nvcc, false}};
    for (size_t i = 0; i < CD_COUNT(variables); i++) {
        const char *old = cd_variable_of(picked, variables[i].name);
        bool is_right = cd_path_equals(picked->os, old, variables[i].value) ||
                        (variables[i].value == toolkit->root && cd_same_place(picked->facts, old, toolkit->root));
        if (old ? !is_right : variables[i].is_read)
            cd_fix_change(finding, CD_SET, variables[i].name, variables[i].value);
    }
}

/* The other toolkit may need a change of its own before it builds. */
static void make_ready(cd_finding *finding, const cd_toolchain *other)
{
    if (other->os != CD_LINUX || !other->toolkit)
        return;
    const cd_compiler *compiler = cd_best_compiler(other->facts, other->toolkit, other->headers);
    if (compiler && other->compiler && cd_compiler_fit(other->toolkit, other->headers, other->compiler) != CD_FITS &&
        select_compiler(finding, other, compiler->path))
        cd_fix_summary(finding, "%s, with %s", finding->fix.summary, cd_compiler_title(other->arena, compiler));
    const char *hidden = cd_hidden_runtime_folder(other);
    if (hidden)
        cd_fix_library_folder(finding, other, hidden);
}

void cd_fix_use_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit)
{
    cd_arena *arena = picked->arena;
    const cd_choice *choice = &picked->nvcc_choice;
    const char *title = cd_toolkit_title(arena, toolkit);
    const char *nvcc = toolkit->layout == CD_LAYOUT_DEBIAN ? "/usr/bin/nvcc" : toolkit->nvcc;
    if (picked->tool == CD_TOOL_MSBUILD) {
        cd_fix_summary(finding, "Use %s: configure with -T cuda=%s, or import that release's build customization",
                       title, cd_release_text(arena, toolkit->version));
        return;
    }
    if (choice->named && !choice->variable && picked->tool != CD_TOOL_PYTORCH) {
        cd_fix_summary(finding, "Use %s: %s%s in place of %s%s", title,
                       picked->tool == CD_TOOL_CMAKE ? "pass -DCMAKE_CUDA_COMPILER=" : "run ", nvcc, choice->named,
                       fresh_build_folder(picked));
        return;
    }
    cd_fix_summary(finding, "Use the %s in %s%s", title, toolkit->root, fresh_build_folder(picked));
    if (toolkit->nvcc && !cd_path_equals(picked->os, cd_choose_from_path(picked, "nvcc").path, nvcc))
        cd_fix_change(finding, CD_PREPEND, "PATH", cd_path_parent(arena, picked->os, toolkit->nvcc));
    set_toolkit_variables(finding, picked, toolkit, nvcc);
    make_ready(finding, cd_with_toolkit(picked, toolkit));
}

static const char *untrusted_program_in(cd_arena *arena, const cd_facts *facts, const char *value)
{
    cd_os os = facts->system.os;
    CD_EACH (const cd_nvcc, nvcc, facts->nvccs)
        if (nvcc->untrusted && (cd_path_equals(os, value, nvcc->path) ||
                                cd_path_equals(os, value, cd_path_parent(arena, os, nvcc->path)) ||
                                (cd_path_equals(os, value, nvcc->toolkit) && cd_path_is_within(os, nvcc->path, value))))
            return nvcc->path;
    CD_EACH (const cd_compiler, compiler, facts->compilers)
        if (compiler->untrusted && cd_contains(value, compiler->path))
            return compiler->path;
    return NULL;
}

void cd_fix_leave_trust_to_user(cd_finding *finding, const cd_facts *facts)
{
    CD_EACH (const cd_change, change, finding->fix.changes) {
        const char *program =
            change->kind == CD_REMOVE ? NULL : untrusted_program_in(finding->arena, facts, change->value);
        if (program && cd_fix_is_automatic(&finding->fix)) {
            cd_add_evidence(finding, "only a file names %s: apply the fix yourself if you trust it", program);
            cd_fix_step(finding, CD_STRINGS(finding->arena, program, "--version"));
            finding->fix.steps_are_optional = false;
        }
    }
}
