/* Fixes that several groups of rules share. */
#ifndef CUDADOCTOR_CORE_FIXES_H
#define CUDADOCTOR_CORE_FIXES_H

#include "core/findings.h"
#include "core/toolchain.h"

/* Each of these uses the means that this build tool obeys, and sets the summary. */
void cd_fix_use_toolkit(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);
void cd_fix_use_compiler(cd_finding *finding, const cd_toolchain *picked, const cd_compiler *compiler);
/* Installs part of the picked toolkit, the way that the toolkit was installed. */
void cd_fix_install_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages);
void cd_fix_reinstall_part(cd_finding *finding, const cd_toolchain *picked, const char *title, cd_packages packages);
void cd_fix_permissions(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);
/* An unknown release, or a major version of 0, stands for the default one. */
void cd_fix_install_toolkit(cd_finding *finding, const cd_toolchain *picked, cd_version release);
void cd_fix_install_compiler(cd_finding *finding, const cd_toolchain *picked, int major);

/* `env` and `run` would start a program that a change names. If only a file named that, this adds a step, so that they
   leave the fix alone. */
void cd_fix_leave_trust_to_user(cd_finding *finding, const cd_facts *facts);

/* Pieces of fixes, which leave the summary alone. */
void cd_fix_select_compiler(cd_finding *finding, const cd_toolchain *picked, const char *path);
/* Lets the linker and the loader find the libraries in the folder. */
void cd_fix_library_folder(cd_finding *finding, const cd_toolchain *picked, const char *folder);
/* Puts sudo in front, unless the user is root. */
cd_strings cd_as_administrator(const cd_facts *facts, cd_arena *arena, cd_strings argv);
/* Adds the step that installs a system package, if the package manager is known. */
void cd_fix_system_package(cd_finding *finding, const cd_facts *facts, const char *package);
/* Adds an option to NVCC_APPEND_FLAGS, and keeps those that are there. */
void cd_fix_add_nvcc_flag(cd_finding *finding, const cd_toolchain *picked, const char *flag);

#endif
