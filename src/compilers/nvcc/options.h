/* Reading an nvcc command line. */
#ifndef CUDADOCTOR_COMPILERS_NVCC_OPTIONS_H
#define CUDADOCTOR_COMPILERS_NVCC_OPTIONS_H

#include "core/options.h"

enum { CD_MAX_OPTIONS_FILES = 64 };

/* Adds the arguments, which do not include the program, to `options`. Options files come from the facts. */
void cd_parse_nvcc_arguments(cd_arena *arena, const cd_facts *facts, cd_strings arguments, cd_compile_options *options);

/* The nvcc command in text from a build log, from the program on: the one that Ninja says failed, or else the first.
   Empty if there is none. `*folder` gets what a "cd" before it on its line names, or NULL. */
cd_strings cd_find_nvcc_command(cd_arena *arena, cd_os os, const char *text, const char **folder);

#endif
