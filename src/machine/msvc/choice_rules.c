/* Whether the build finds a cl.exe at all, and the right one. */
#include "core/build_tool.h"
#include "core/fit.h"
#include "machine/msvc/rules.h"

bool cd_nvcc_was_observed(const cd_toolchain *picked)
{
    return picked->toolkit && cd_version_at_least(picked->toolkit->version, 13, 0);
}

static const char *program_name(const cd_toolchain *picked, const char *path)
{
    return cd_program_name(picked->arena, CD_WINDOWS, cd_or(path, ""));
}

bool cd_is_mingw(const cd_toolchain *picked, const char *path)
{
    const char *name = program_name(picked, path);
    return !cd_contains(name, "clang") &&
           (cd_contains(name, "g++") || cd_contains(name, "gcc") || cd_equals(name, "c++") || cd_equals(name, "cc"));
}

static bool mingw_as_ccbin(const cd_toolchain *picked, cd_findings *out)
{
    const cd_choice *choice = &picked->compiler_choice;
    if (!cd_is_mingw(picked, choice->named))
        return false;
    cd_finding *finding =
        cd_add_finding(out, CD_MINGW_HOST, CD_ERROR,
                       "%s names MinGW's GCC, but on Windows nvcc works only with Microsoft's cl.exe", choice->source);
    cd_add_evidence(finding, "the host compiler is %s", choice->named);
    cd_fix_use_best_cl(finding, picked);
    return true;
}

void cd_fix_leave_mingw(cd_finding *finding, const cd_toolchain *picked)
{
    cd_strings variables = CD_STRINGS(picked->arena, "CC", "CXX");
    CD_EACH (const char, variable, variables)
        if (cd_is_mingw(picked, cd_variable_of(picked, variable)))
            cd_fix_change(finding, CD_UNSET, variable, NULL);
    cd_fix_summary(finding, "Leave the choice of compiler to CMake, in an x64 developer prompt");
}

/* With no cl.exe on PATH, CMake and MSYS2's shells fall back on the GCC that is there. */
static void mingw_by_default(const cd_toolchain *picked, const char *mingw, cd_findings *out)
{
    if (!cd_tool_has(picked, CD_NEEDS_DEVELOPER_PROMPT) && !cd_variable_of(picked, "MSYSTEM"))
        return;
    cd_finding *finding =
        cd_add_finding(out, CD_MINGW_HOST, CD_WARNING, "this shell's C++ toolchain is MinGW, which CUDA cannot use");
    finding->form = CD_IN_GENERAL;
    cd_add_evidence(finding, "%s is on PATH, and no cl.exe is", mingw);
    cd_fix_summary(finding,
                   "Build in an x64 developer prompt, and in a new build folder, since CMake remembers its compiler");
}

static void ccbin_invalid(const cd_toolchain *picked, cd_findings *out)
{
    const cd_choice *choice = &picked->compiler_choice;
    bool is_clang =
        cd_starts_with(program_name(picked, choice->named), "clang") && !picked->options.allow_unsupported_compiler;
    bool is_absent = choice->path ? cd_is_gone(picked->facts, choice->path) : picked->facts->windows.studios.known;
    if (!is_absent && !is_clang)
        return;
    const char *fault = !is_absent                                                   ? "is not Microsoft's cl.exe"
                        : !choice->path                                              ? "is not on PATH"
                        : cd_kind_at(picked->facts, choice->named) == CD_KIND_FOLDER ? "holds no cl.exe"
                                                                                     : "does not exist";
    cd_finding *finding = cd_add_finding(out, CD_CCBIN_INVALID, CD_ERROR, "%s names the host compiler %s, which %s",
                                         choice->source, choice->named, fault);
    cd_add_evidence(finding, "nvcc takes -ccbin as cl.exe or as its folder, and does not fall back on PATH");
    cd_fix_use_best_cl(finding, picked);
}

static void cl_not_found(const cd_toolchain *picked, const cd_cl_setup *setup, cd_findings *out)
{
    cd_arena *arena = picked->arena;
    const cd_facts *facts = picked->facts;
    const cd_compiler *best = cd_best_cl(picked, false);
    const char *message =
        !best                    ? "Microsoft's C++ compiler, cl.exe, is not installed"
        : setup->self_activating ? "the Visual Studio or the toolset that this build asks for is not installed"
        : setup->activated       ? "cl.exe is not on PATH, although this shell was a developer prompt"
                                 : "cl.exe is installed, but not on PATH: this shell has not activated Visual Studio";
    cd_finding *finding = cd_add_finding(out, CD_CL_NOT_FOUND, CD_ERROR, "%s", message);
    if (!facts->windows.studios.count)
        cd_add_evidence(finding, "no Visual Studio is in the installer's records, the registry or the default folders");
    else if (!best)
        cd_add_evidence(finding, "no Visual Studio has both a cl.exe for x64 and vcvars64.bat");
    CD_EACH (const cd_studio, studio, facts->windows.studios)
        if (!studio->toolsets.count)
            cd_add_evidence(finding, "%s has no C++ tools: %s", cd_studio_title(arena, studio), studio->root);
    const char *mingw = cd_choose_from_path(picked, "g++").path;
    if (mingw && !setup->self_activating)
        cd_add_evidence(finding, "%s is MinGW's, which nvcc cannot use", mingw);
    cd_fix_use_best_cl(finding, picked);
    if (mingw && !setup->self_activating)
        mingw_by_default(picked, mingw, out);
}

/* nvcc keeps the cl.exe that it found first, even where it runs vcvars64.bat. Only in VC\bin of Visual Studio 2015 and
   older does it move on to the 64-bit one. */
static void cl_wrong_arch(const cd_toolchain *picked, const cd_cl_setup *setup, cd_findings *out)
{
    const cd_compiler *cl = picked->compiler;
    const char *prompt =
        setup->self_activating || picked->compiler_choice.named ? NULL : cd_variable_of(picked, "VSCMD_ARG_TGT_ARCH");
    const char *target = cd_or(cl->target, prompt);
    bool allows_32_bits = cd_version_below(cl->version, 19, 0) && cd_equals(picked->options.machine, "32");
    bool is_legacy_entry = setup->studio && cd_is_legacy_studio(setup->studio) && setup->runs_vcvars != CD_NO;
    bool allows_arm64 = !picked->toolkit || !cd_version_below(picked->toolkit->version, 13, 4);
    if (cd_equals(picked->options.machine, "32") && cd_version_at_least(cl->version, 19, 0)) {
        cd_finding *finding = cd_add_finding(
            out, CD_CL_WRONG_ARCH, CD_ERROR,
            "the command asks for 32-bit code, which nvcc builds only with Visual Studio 2013 and older");
        cd_add_evidence(finding, "it has --machine 32, and the compiler is %s", cd_compiler_title(picked->arena, cl));
        cd_fix_summary(finding, "Build for x64: change the project's platform, or drop the option");
        cd_fix_drop_option(finding, picked, CD_STRINGS(picked->arena, "--machine", "-m"), true);
        return;
    }
    if (!target || cd_equals(target, "x64") || allows_32_bits || is_legacy_entry ||
        (cd_equals(target, "arm64") && allows_arm64))
        return;
    cd_finding *finding = cd_add_finding(out, CD_CL_WRONG_ARCH, CD_ERROR,
                                         "nvcc runs a cl.exe that builds for %s, but CUDA needs x64", target);
    cd_add_evidence(finding, "it is %s, from %s", cl->path, picked->compiler_choice.source);
    if (cd_equals(prompt, "x86"))
        cd_add_evidence(
            finding,
            "this is an x86 prompt, as the plain \"Developer Command Prompt\" and \"Developer PowerShell\" are");
    finding->disproved_by = CD_NO_TRIAL; /* what goes wrong depends on the code */
    cd_fix_use_best_cl(finding, picked);
}

/* With --use-local-env, nvcc insists that both are spelled alike but for case and the kind of slash. Without it,
   CUDA 12.8 and later let -ccbin win; of older releases, only the failure is known. */
static void ccbin_mismatch(const cd_toolchain *picked, const cd_cl_setup *setup, cd_findings *out)
{
    cd_arena *arena = picked->arena;
    const cd_choice *choice = &picked->compiler_choice;
    if (!choice->named || !setup->on_path || setup->self_activating || cd_ccbin_matches_path(picked, setup->on_path))
        return;
    bool is_strict = picked->options.use_local_env;
    bool is_same_file =
        cd_path_equals(CD_WINDOWS, cd_real_cl(arena, picked->facts, setup->on_path), picked->compiler->path);
    bool was_refused = cd_contains(picked->facts->trial.output, "different than");
    if (is_same_file && !(is_strict && (cd_nvcc_was_observed(picked) || was_refused)))
        return;
    bool is_old = picked->toolkit && cd_version_below(picked->toolkit->version, 12, 8);
    cd_finding *finding = cd_add_finding(
        out, CD_CCBIN_MISMATCH, is_strict || is_old ? CD_ERROR : CD_WARNING, "%s",
        is_same_file
            ? "-ccbin and PATH spell the folder of cl.exe differently, and with --use-local-env nvcc compares the text"
            : "the first cl.exe on PATH is not the one that -ccbin names");
    cd_add_evidence(finding, "PATH has %s", setup->on_path);
    cd_add_evidence(finding, "%s names %s", choice->source, choice->named);
    if (finding->severity == CD_WARNING)
        cd_add_evidence(finding,
                        "nvcc takes -ccbin here, but stops once --use-local-env is given, as MSBuild gives it");

    bool named_is_usable = !is_same_file && cd_equals(picked->compiler->target, "x64") && setup->studio &&
                           cd_toolset_holding(picked->facts, picked->compiler->path) &&
                           cd_cl_fits(picked, picked->compiler);
    if (named_is_usable) {
        cd_fix_summary(finding, "Activate the compiler that -ccbin names, so that it comes first on PATH");
        cd_fix_activate(finding, picked, picked->compiler);
        return;
    }
    cd_fix_summary(finding, "Drop the compiler that %s names, so that nvcc takes the one on PATH", choice->source);
    if (!cd_fix_drop_option(finding, picked, CD_STRINGS(arena, "-ccbin", "--compiler-bindir"), true) &&
        choice->variable)
        cd_fix_change(finding, CD_UNSET, choice->variable, NULL);
}

void cd_judge_cl_choice(const cd_toolchain *picked, const cd_cl_setup *setup, cd_findings *out)
{
    if (mingw_as_ccbin(picked, out))
        return;

    const cd_choice *choice = &picked->compiler_choice;
    bool is_bare_cl =
        !cd_path_has_folder(CD_WINDOWS, choice->named) && cd_equals(program_name(picked, choice->named), "cl");
    if (picked->compiler) {
        cl_wrong_arch(picked, setup, out);
        ccbin_mismatch(picked, setup, out);
    } else if (choice->named && !is_bare_cl) {
        ccbin_invalid(picked, out);
    } else if (!choice->path && picked->facts->windows.studios.known) {
        cl_not_found(picked, setup, out);
    }
}
