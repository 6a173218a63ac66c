/* Fixes that install something, in the form that this machine and this toolkit use. */
#include "doctor/judge.h"

#include <string.h>

cd_strings cd_as_administrator(const cd_facts *facts, cd_arena *arena, cd_strings argv)
{
    cd_strings command = CD_STRINGS(arena, facts->system.administrator == CD_YES ? NULL : "sudo");
    cd_strings_add_all(arena, &command, argv);
    return command;
}

static void add_package_step(cd_finding *finding, const cd_facts *facts, const char *package, bool again)
{
    static const char *const commands[][2] = {[CD_APT] = {"apt-get install", "apt-get install --reinstall"},
                                              [CD_DNF] = {"dnf install", "dnf reinstall"},
                                              [CD_ZYPPER] = {"zypper install", "zypper install --force"},
                                              [CD_PACMAN] = {"pacman -S", "pacman -S"}};
    cd_arena *arena = finding->arena;
    cd_package_manager manager = facts->system.package_manager;
    if (manager == CD_NO_MANAGER)
        return;
    /* dnf reinstalls only what is installed. */
    if (manager == CD_DNF && again)
        add_package_step(finding, facts, package, false);
    cd_strings argv = cd_words(arena, cd_format(arena, "%s %s", commands[manager][again], package), " ");
    cd_fix_step(finding, cd_as_administrator(facts, arena, argv));
}

void cd_fix_system_package(cd_finding *finding, const cd_facts *facts, const char *package)
{
    add_package_step(finding, facts, package, false);
}

static void add_conda_step(cd_finding *finding, const cd_toolchain *picked, const char *prefix, cd_strings arguments)
{
    const char *program = cd_choose_from_path(picked, "conda").path || !cd_choose_from_path(picked, "micromamba").path
                              ? "conda"
                              : "micromamba";
    cd_strings argv = CD_STRINGS(picked->arena, program, "install", "-p", prefix, "-c", "conda-forge");
    cd_strings_add_all(picked->arena, &argv, arguments);
    cd_fix_step(finding, argv);
}

static const char *conda_prefix_of(const cd_toolchain *picked)
{
    const char *root = picked->toolkit->root;
    return picked->os == CD_WINDOWS ? cd_path_parent(picked->arena, picked->os, root) : root;
}

static bool is_separate(cd_packages packages)
{
    return cd_equals(packages.conda, "cudnn") || cd_equals(packages.conda, "nccl");
}

/* The extras of NVIDIA's cuda-toolkit package keep every wheel at one release. */
static void add_pip_step(cd_finding *finding, const cd_toolchain *picked, cd_packages packages, cd_version release,
                         bool again)
{
    cd_arena *arena = picked->arena;
    const char *name = cd_or(cd_after_prefix(packages.pip, "nvidia-cuda-"), cd_after_prefix(packages.pip, "nvidia-"));
    const char *extra = cd_equals(name, "runtime") ? "cudart" : cd_until(arena, name, "-");
    const char *requirement = is_separate(packages)
                                  ? cd_format(arena, "%s-cu%d", packages.pip, release.major)
                                  : cd_format(arena, "cuda-toolkit[%s]==%s.*", extra, cd_release_text(arena, release));
    cd_fix_step(finding,
                CD_STRINGS(arena, "python", "-m", "pip", "install", requirement, again ? "--force-reinstall" : NULL));
}

static const char *nvidia_package(const cd_toolchain *picked, cd_packages packages)
{
    cd_arena *arena = picked->arena;
    cd_version version = picked->toolkit->version;
    const char *dev = picked->facts->system.package_manager == CD_APT ? "-dev" : "-devel";
    if (cd_equals(packages.conda, "nccl"))
        return cd_format(arena, "%s%s", packages.nvidia, dev);
    if (is_separate(packages))
        return cd_format(arena, "%s%s-cuda-%d", packages.nvidia, dev, version.major);
    cd_strings whole =
        CD_STRINGS(arena, "cuda-nvcc", "cuda-nvvm", "libnvvm", "cuda-crt", "cuda-nvtx", "cuda-cccl", "cuda-cuxxfilt");
    return cd_format(arena, "%s%s-%d-%d", packages.nvidia, cd_strings_has(whole, packages.nvidia) ? "" : dev,
                     version.major, version.minor);
}

static void use_windows_installer(cd_finding *finding, const cd_toolchain *picked, const char *title, const char *part)
{
    cd_arena *arena = picked->arena;
    const char *release = cd_release_text(arena, picked->toolkit->version);
    const char *parts = cd_format(arena, "%s_%s", part, release);
    if (cd_ends_with(part, "_dev") && !cd_starts_with(part, "nvml"))
        parts = cd_format(arena, "%.*s_%s %s", (int)(strlen(part) - strlen("_dev")), part, release, parts);
    cd_fix_summary(finding, "Install %s: add %s to the installer's packages, or run this in the installer's folder",
                   title, parts);
    if (picked->facts->system.shell == CD_CMD)
        cd_fix_line(finding, cd_format(arena, "for %%i in (cuda_%s*.exe) do \"%%i\" -s %s", release, parts));
    else
        cd_fix_line(finding, cd_format(arena, "& (Get-Item cuda_%s*.exe) -s %s", release, parts));
}

static void install_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages,
                         bool again)
{
    cd_arena *arena = picked->arena;
    const cd_toolkit *toolkit = picked->toolkit;
    const cd_facts *facts = picked->facts;
    const char *release = cd_release_text(arena, toolkit->version);
    cd_fix_summary(finding, "Install %s for %s", title, cd_toolkit_title(arena, toolkit));
    if (!cd_version_known(toolkit->version))
        return;
    if (toolkit->layout == CD_LAYOUT_CONDA)
        add_conda_step(finding, picked, conda_prefix_of(picked),
                       CD_STRINGS(arena, packages.conda, cd_format(arena, "cuda-version=%s", release),
                                  again ? "--force-reinstall" : NULL));
    else if (toolkit->layout == CD_LAYOUT_PIP && packages.pip)
        add_pip_step(finding, picked, packages, toolkit->version, again);
    else if (toolkit->layout == CD_LAYOUT_DEBIAN && !cd_equals(packages.conda, "nccl"))
        add_package_step(finding, facts, is_separate(packages) ? "nvidia-cudnn" : "nvidia-cuda-toolkit nvidia-cuda-dev",
                         !is_separate(packages));
    else if (toolkit->layout == CD_LAYOUT_ARCH)
        add_package_step(finding, facts, is_separate(packages) ? packages.conda : "cuda", false);
    else if (picked->os == CD_WINDOWS && packages.installer)
        use_windows_installer(finding, picked, title, packages.installer);
    else if (is_separate(packages) || cd_equals(toolkit->root, cd_format(arena, "/usr/local/cuda-%s", release)))
        add_package_step(finding, facts, nvidia_package(picked, packages), again);
    else
        cd_fix_summary(finding, "Run the installer of %s again for %s, and include %s",
                       toolkit->sdk ? "the HPC SDK" : cd_toolkit_title(arena, toolkit),
                       cd_or(toolkit->sdk, toolkit->root), title);
    if (toolkit->layout == CD_LAYOUT_NVIDIA && picked->os == CD_LINUX && finding->fix.steps.count)
        cd_fix_summary(finding, "%s, from NVIDIA's package repository", finding->fix.summary);
}

void cd_fix_install_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages)
{
    install_part(finding, picked, title, packages, false);
}

void cd_fix_reinstall_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages)
{
    install_part(finding, picked, title, packages, true);
}

void cd_fix_install_toolkit(cd_finding *finding, const cd_toolchain *picked, cd_version release)
{
    cd_arena *arena = picked->arena;
    const cd_system *system = &picked->facts->system;
    bool any = !cd_version_known(release);
    const char *title = any ? "the CUDA toolkit" : cd_format(arena, "CUDA %s", cd_release_text(arena, release));
    const char *conda = picked->toolkit && picked->toolkit->layout == CD_LAYOUT_CONDA ? conda_prefix_of(picked)
                        : picked->toolkit                                             ? NULL
                                          : cd_variable_of(picked, "CONDA_PREFIX");
    cd_fix_summary(finding, "Install %s", title);
    if (conda) {
        add_conda_step(finding, picked, conda,
                       CD_STRINGS(arena, "cuda-nvcc", "cuda-cudart-dev",
                                  any ? NULL : cd_format(arena, "cuda-version=%s", cd_release_text(arena, release))));
    } else if (picked->os == CD_WINDOWS) {
        cd_fix_summary(finding, "Install %s, then open a new terminal", title);
        cd_fix_step(finding, CD_STRINGS(arena, "winget", "install", "--exact", "--id", "Nvidia.CUDA",
                                        any ? NULL : "--version", cd_release_text(arena, release)));
    } else if (cd_variable_of(picked, "MODULEPATH") && cd_variable_of(picked, "LOADEDMODULES")) {
        cd_fix_summary(finding, "Load this site's module for %s (\"module avail cuda\" lists them)", title);
        cd_fix_step(finding, CD_STRINGS(arena, "module", "load",
                                        any ? "cuda" : cd_format(arena, "cuda/%s", cd_release_text(arena, release))));
    } else if (any && cd_version_known(system->jetson)) {
        add_package_step(finding, picked->facts, "nvidia-jetpack", false);
    } else if (system->package_manager == CD_PACMAN) {
        if (any)
            add_package_step(finding, picked->facts, "cuda", false);
    } else {
        cd_fix_summary(finding, "Install %s from NVIDIA's package repository%s", title,
                       system->wsl == CD_YES         ? " for WSL, and no Linux driver"
                       : system->container == CD_YES ? ", or start from a \"devel\" CUDA image"
                                                     : "");
        add_package_step(finding, picked->facts,
                         any ? "cuda-toolkit" : cd_format(arena, "cuda-toolkit-%d-%d", release.major, release.minor),
                         false);
    }
}

void cd_fix_install_compiler(cd_finding *finding, const cd_toolchain *picked, int major)
{
    cd_arena *arena = picked->arena;
    const cd_facts *facts = picked->facts;
    cd_package_manager manager = facts->system.package_manager;
    cd_fix_summary(finding, "Install %s", major ? cd_format(arena, "GCC %d with its C++ part", major) : "g++");
    if (!major) {
        cd_fix_system_package(finding, facts, manager == CD_APT ? "g++" : manager == CD_PACMAN ? "gcc" : "gcc-c++");
        return;
    }
    const char *path = cd_format(arena, "/usr/bin/g++-%d", major);
    if (picked->toolkit && picked->toolkit->layout == CD_LAYOUT_CONDA) {
        const char *processor = cd_or(facts->system.processor, "x86_64");
        add_conda_step(finding, picked, picked->toolkit->root, CD_STRINGS(arena, cd_format(arena, "gxx=%d", major)));
        path = cd_format(arena, "%s/bin/%s-conda-linux-gnu-g++", picked->toolkit->root, processor);
    } else if (manager == CD_DNF && !cd_contains(facts->system.name, "Fedora")) {
        cd_fix_system_package(finding, facts, cd_format(arena, "gcc-toolset-%d-gcc-c++", major));
        path = cd_format(arena, "/opt/rh/gcc-toolset-%d/root/usr/bin/g++", major);
    } else {
        const char *name = manager == CD_APT ? "g++-" : "gcc";
        cd_fix_system_package(
            finding, facts,
            cd_format(arena, "%s%d%s", name, major, manager == CD_DNF || manager == CD_ZYPPER ? "-c++" : ""));
    }
    if (finding->fix.steps.count)
        cd_fix_select_compiler(finding, picked, path);
}

void cd_fix_permissions(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit)
{
    cd_arena *arena = picked->arena;
    bool is_program = cd_kind_at(picked->facts, toolkit->nvcc) == CD_KIND_FILE;
    cd_fix_summary(finding, "%s",
                   is_program ? "Make it executable; on a noexec mount, move the toolkit instead"
                              : "Let every user read the toolkit");
    cd_fix_step(finding, cd_as_administrator(picked->facts, arena,
                                             is_program ? CD_STRINGS(arena, "chmod", "a+x", toolkit->nvcc)
                                                        : CD_STRINGS(arena, "chmod", "-R", "a+rX", toolkit->root)));
}
