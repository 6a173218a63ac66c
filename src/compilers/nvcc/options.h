/* Reading an nvcc command line. */
#ifndef CUDADOCTOR_COMPILERS_NVCC_OPTIONS_H
#define CUDADOCTOR_COMPILERS_NVCC_OPTIONS_H

#include "core/facts.h"

typedef enum { CD_ARCH_INVALID, CD_ARCH_NUMBERED, CD_ARCH_NATIVE, CD_ARCH_ALL, CD_ARCH_ALL_MAJOR } cd_arch_kind;

typedef struct cd_arch {
    cd_arch_kind kind;
    int number;  /* 86 */
    char suffix; /* 'a', 'f' or 0 */
    bool binary; /* machine code is built */
    bool ptx;
    const char *spelled;
    const char *source;
} cd_arch;

/* 86, 86-real, sm_90a, compute_80, 8.6+PTX, native, all, all-major. */
cd_arch cd_parse_arch(const char *spelled);
/* "90a" */
const char *cd_arch_text(cd_arena *arena, const cd_arch *arch);

enum { CD_MAX_OPTIONS_FILES = 64 };

typedef struct cd_nvcc_options {
    const char *ccbin; /* the last one */
    bool ccbin_from_file;
    CD_LIST(cd_arch) archs;
    const char *standard; /* "c++17" */
    const char *runtime;  /* -cudart: "none", "shared", "static", "hybrid"; NULL for the default */
    const char *device_runtime;
    const char *machine; /* "32", "64" */
    const char *output;
    const char *language; /* -x */
    bool compile_only;
    const char *phase; /* where it stops then: "-c", "-ptx", ... */
    bool use_local_env;
    bool force_cl_env_setup;
    bool allow_unsupported_compiler;
    cd_strings include_folders; /* absolute */
    cd_strings system_include_folders;
    cd_strings library_folders;
    cd_strings libraries;
    cd_strings defines;
    cd_strings undefines;
    cd_strings host_options; /* -Xcompiler, one option each */
    cd_strings inputs;
    cd_strings options_files;
    const char *looping_file; /* one that includes itself */
    const char *unfinished;   /* a last option that lacks its value */
    cd_strings safe;          /* the arguments that a trial may repeat, without -ccbin */
    cd_strings left_out;      /* all other options */
    cd_strings unlisted;      /* those of them that only nvcc itself can vouch for */
} cd_nvcc_options;

/* Adds the arguments, which do not include the program, to `options`. Options files come from the facts. */
void cd_parse_nvcc_arguments(cd_arena *arena, const cd_facts *facts, cd_strings arguments, cd_nvcc_options *options);

/* Whether nvcc's shell takes the path for plain text, between the quotes that nvcc puts around it. */
bool cd_is_inert_path(cd_os os, const char *path);
/* The folder from which the relative paths in nvcc's arguments start. */
const char *cd_command_folder(cd_arena *arena, const cd_facts *facts);

/* False for a command that only links, or compiles plain C++. */
bool cd_compiles_cuda(const cd_nvcc_options *options);

/* Splits at blanks and removes quotes as that system's shell does, but expands nothing. */
cd_strings cd_split_command(cd_arena *arena, cd_os os, const char *line);
/* Splits the text of an options file or of a profile's variable, as nvcc does. */
cd_strings cd_split_nvcc_flags(cd_arena *arena, cd_os os, const char *flags);
/* The nvcc command in text from a build log, from the program on: the one that Ninja says failed, or else the first.
   Empty if there is none. `*folder` gets what a "cd" before it on its line names, or NULL. */
cd_strings cd_find_nvcc_command(cd_arena *arena, cd_os os, const char *text, const char **folder);

#endif
