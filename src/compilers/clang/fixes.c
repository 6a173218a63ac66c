/* How a build that uses Clang is told to use another toolkit, Clang or architecture. */
#include "core/fixes.h"
#include "compilers/clang/clang.h"
#include "core/alternatives.h"
#include "core/build_tool.h"
#include "core/files.h"
#include "core/fit.h"

/* The user's own command, with that program and without the options that start with `replaced`. */
static void correct_command(cd_finding *finding, const cd_toolchain *picked, const char *program, const char *replaced,
                            const char *added)
{
    cd_strings command = CD_STRINGS(picked->arena, program, added);
    if (!cd_tool_has(picked, CD_PASSES_COMMAND_AS_TYPED) || !picked->facts->build.command.count)
        return;
    CD_EACH (const char, word, picked->invocation.arguments)
        if (!replaced || !cd_starts_with(word, replaced))
            cd_strings_add(picked->arena, &command, word);
    cd_fix_step(finding, command);
}

void cd_clang_use_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit)
{
    cd_arena *arena = picked->arena;
    const cd_choice *given = &picked->invocation.toolkit;
    const char *title = cd_toolkit_title(arena, toolkit);
    const char *root = cd_libdevice_root(toolkit);
    /* Without --cuda-path, Clang first tries the toolkit that the ptxas on PATH really lies in. */
    bool follows_path =
        !picked->options.toolkit && !cd_strings_has(picked->options.safe, "--cuda-path-ignore-env") &&
        cd_path_is_within(picked->os, cd_real_path(picked->facts, cd_below(picked, root, "bin/ptxas")), root);
    if (given->named) {
        cd_fix_summary(finding, "Use %s: name %s in %s%s", title, toolkit->root, given->source,
                       cd_or(picked->tool->after_a_change, ""));
    } else if (given->source || follows_path) {
        cd_fix_switch_variables(finding, picked, toolkit);
    } else {
        const char *option = cd_format(arena, "--cuda-path=%s", root);
        cd_fix_summary(finding, "Use %s: give Clang %s", title, option);
        correct_command(finding, picked, picked->cuda_choice.named, "--cuda-path=", option);
    }
}

static void use_clang(cd_finding *finding, const cd_toolchain *picked, const cd_toolchain *other)
{
    const cd_choice *choice = &picked->cuda_choice;
    const char *path = other->cuda_choice.path;
    const char *title = cd_compiler_title(picked->arena, other->compiler);
    const char *afterwards = cd_or(picked->tool->after_a_change, "");
    if (choice->variable) {
        cd_fix_summary(finding, "Use the %s that is installed%s", title, afterwards);
        cd_fix_change(finding, CD_SET, choice->variable,
                      cd_replace(picked->arena, cd_or(cd_variable_of(picked, choice->variable), choice->named),
                                 choice->named, path));
        return;
    }
    cd_fix_summary(finding, "Use %s: %s %s%s in place of %s%s", title, picked->tool->compiler_option ? "pass" : "run",
                   cd_or(picked->tool->compiler_option, ""), path, choice->named, afterwards);
    correct_command(finding, picked, path, NULL, NULL);
}

bool cd_fix_by_working_pair(cd_finding *finding, const cd_toolchain *picked)
{
    const cd_toolkit *toolkit = cd_best_toolkit(picked, true);
    if (toolkit) {
        cd_fix_use_toolkit(finding, picked, toolkit);
        return true;
    }
    cd_strings clangs = cd_other_clangs(picked);
    CD_EACH (const char, clang, clangs) {
        const cd_toolchain *other = cd_with_clang(picked, clang);
        if (other->cuda->can_use_toolkit(other)) {
            use_clang(finding, picked, other);
            return true;
        }
    }
    return false;
}

void cd_clang_add_arch(cd_finding *finding, const cd_toolchain *picked, int arch, bool as_ptx)
{
    (void)as_ptx;
    correct_command(finding, picked, picked->cuda_choice.named, NULL,
                    cd_format(picked->arena, "--cuda-gpu-arch=sm_%d", arch));
}
