/* pip and setuptools, building a PyTorch extension. */
#include "machine/hpc_sdk/hpc_sdk.h"
#include "machine/msvc/rules.h"
#include "tools/pip/probe.h"
#include "tools/pip/resolve.h"
#include "tools/pip/rules.h"

static const char *describe(const cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    const cd_torch_facts *torch = cd_torch_in(picked->facts);
    if (torch->found != CD_YES)
        return "not found";
    const char *kind = torch->rocm ? "ROCm" : "the CPU only";
    if (torch->has_cuda != CD_NO)
        kind = cd_format(arena, "CUDA %s", cd_release_text(arena, torch->cuda));
    return cd_format(arena, "%s, for %s  %s", cd_or(torch->version, "?"), kind, cd_or(torch->folder, ""));
}

static bool takes_command(cd_arena *arena, cd_os os, const char *name, cd_strings command, cd_build *build)
{
    (void)build;
    if (cd_is_version_of(name, "pip") || (cd_equals(name, "uv") && cd_strings_has(command, "pip")))
        return true;
    if (!cd_is_version_of(name, "python") && !cd_equals(name, "py"))
        return false;
    for (size_t i = 1; i < command.count; i++) {
        const char *word = command.items[i];
        const char *module =
            cd_equals(word, "-m") && i + 1 < command.count ? command.items[i + 1] : cd_after_prefix(word, "-m");
        if (module)
            return cd_equals(module, "pip") || cd_equals(module, "build");
        if (!cd_starts_with(word, "-"))
            return cd_equals(cd_path_name(arena, os, word), "setup.py");
    }
    return false;
}

/* pip builds many packages that have no use for torch. */
static bool retries(const cd_toolchain *judged, const cd_findings *findings, cd_retry *retry)
{
    (void)findings;
    if (!retry->build.tool_inferred || cd_torch_in(judged->facts)->found != CD_NO)
        return false;
    retry->build.tool = NULL;
    retry->build.tool_named = false;
    retry->build.typed = (cd_strings){0};
    return true;
}

static cd_strings arguments_with(const cd_toolchain *picked, const cd_toolkit *toolkit)
{
    return cd_torch_arguments(picked, toolkit->root);
}

/* PyTorch compiles C with CC too, so that must stay a C compiler. */
static const char *c_driver_beside(const cd_toolchain *picked, const char *cxx)
{
    const char *name = cd_path_name(picked->arena, picked->os, cxx);
    name = cd_replace(picked->arena, cd_replace(picked->arena, name, "clang++", "clang"), "g++", "gcc");
    const char *path = cd_below(picked, cd_path_parent(picked->arena, picked->os, cxx), name);
    return cd_kind_at(picked->facts, path) == CD_KIND_PROGRAM ? path : cxx;
}

static bool name_host_compiler(cd_finding *finding, const cd_toolchain *picked, const char *path)
{
    if (picked->compiler_choice.named && !picked->compiler_choice.variable)
        return false;
    cd_fix_change(finding, CD_SET, "CC", c_driver_beside(picked, path));
    cd_fix_change(finding, CD_SET, "CXX", path);
    return true;
}

static bool use_cl(cd_finding *finding, const cd_toolchain *picked, const cd_compiler *cl)
{
    cd_fix_prompt_for(finding, picked, cl);
    if (!cd_variable_of(picked, "DISTUTILS_USE_SDK"))
        cd_fix_change(finding, CD_SET, "DISTUTILS_USE_SDK", "1");
    return true;
}

static bool add_arch(cd_finding *finding, const cd_toolchain *picked, int arch, bool as_ptx)
{
    const char *list = cd_variable_of(picked, "TORCH_CUDA_ARCH_LIST");
    const char *capability = cd_capability_text(picked->arena, arch);
    if (!list || picked->facts->build.archs.count || !cd_torch_accepts_arch(picked, capability))
        return false;
    cd_fix_change(finding, CD_SET, "TORCH_CUDA_ARCH_LIST",
                  cd_format(picked->arena, "%s;%s%s", list, capability, as_ptx ? "+PTX" : ""));
    return true;
}

static const char *const variables[] = {"TORCH_DONT_CHECK_COMPILER_ABI", "TORCH_CUDA_ARCH_LIST", "PYTORCH_NVCC",
                                        "DISTUTILS_USE_SDK", NULL};
static const char *const unread_files[] = {"setup.py", "pyproject.toml", NULL};
static const char *const toolkit_variables[] = {"CUDA_HOME", NULL};
static cd_check *const checks[] = {cd_judge_hpc_sdk_folders, cd_judge_torch_root, cd_judge_pytorch, NULL};

const cd_build_tool cd_pip_tool = {
    .name = "pytorch",
    .title = "PyTorch",
    .build_title = "A PyTorch extension build",
    .section = &cd_torch_section,
    .unread_files = unread_files,
    .variables = variables,
    .log_clue = "torch",
    .takes_command = takes_command,
    .retries = retries,
    .discover = cd_discover_torch,
    .look = cd_look_at_torch,
    .plan_trial = cd_plan_pytorch_trial,
    .invoke = cd_invoke_pytorch,
    .complete = cd_complete_pytorch,
    .arguments_with = arguments_with,
    .checks = checks,
    .row_title = "PyTorch",
    .describe = describe,
    .arch_example = "8.6",
    .toolkit_variables = toolkit_variables,
    .name_host_compiler = name_host_compiler,
    .use_cl = use_cl,
    .add_arch = add_arch,
};
