/* Recording toolkits and host compilers, wherever a probe comes upon them. */
#ifndef CUDADOCTOR_MACHINE_TOOLKIT_PROBE_H
#define CUDADOCTOR_MACHINE_TOOLKIT_PROBE_H

#include "core/survey.h"

/* Records an nvcc and its toolkit; NULL if there is no such file. Without `trusted`, it is started only if discovery
   finds it too. */
const cd_nvcc *cd_note_nvcc(cd_survey *survey, const char *path, bool trusted);
/* Asks the toolkit for its version, architectures and standards. */
void cd_ask_toolkit(cd_survey *survey, cd_toolkit *toolkit);
/* Asks for a dry run, which shows what the wrapper starts and what it adds. */
void cd_ask_wrapper(cd_survey *survey, cd_nvcc *nvcc);
/* For questions to nvcc that the user's own flags would spoil. */
const cd_env *cd_env_without_nvcc_flags(cd_survey *survey);
/* Sets nvcc's folders from the variables of its profile or of its dry run, and notes what they hold. */
void cd_note_nvcc_settings(cd_survey *survey, cd_nvcc *nvcc, const cd_env *variables);
/* The variables of the nvcc.profile in that folder; not `known` if there is none. */
cd_env cd_read_profile(cd_survey *survey, const char *here);
/* Records the HPC SDK release that holds this real path, if one does. */
const cd_hpc_sdk *cd_note_hpc_sdk(cd_survey *survey, const char *path);
void cd_note_hpc_sdk_toolkits(cd_survey *survey);
/* Records the versions and limits in a folder that holds cuda_runtime.h. */
void cd_note_cuda_headers(cd_survey *survey, const char *folder);
/* Once a compiler turns out to use a recent glibc: records whether each toolkit's math header agrees with it. */
void cd_note_math_headers(cd_survey *survey);
/* Records every GCC and Clang that is installed, without starting any. */
void cd_list_compilers(cd_survey *survey);
/* Asks a GCC-like compiler what it is, if it may be started. */
void cd_note_compiler(cd_survey *survey, const char *path);

/* Parsers of a toolkit's own text. */
cd_version cd_parse_nvcc_version(const char *output);
void cd_parse_host_config(cd_arena *arena, const char *text, cd_headers *headers);
/* The variables that nvcc.profile defines, given those that nvcc starts with. */
cd_env cd_parse_profile(cd_arena *arena, const char *text, const cd_env *given);
/* The variables that a dry run prints; `commands` gets its other "#$" lines. */
cd_env cd_parse_dry_run(cd_arena *arena, const char *output, cd_strings *commands);

#endif
