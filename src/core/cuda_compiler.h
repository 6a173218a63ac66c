/* What a CUDA compiler must provide. src/compilers/registry.c lists them. */
#ifndef CUDADOCTOR_CORE_CUDA_COMPILER_H
#define CUDADOCTOR_CORE_CUDA_COMPILER_H

#include "core/findings.h"
#include "core/survey.h"
#include "core/toolchain.h"

/* A check adds what it finds to an empty list. Lists of checks end with NULL. */
typedef void cd_check(const cd_toolchain *picked, cd_findings *out);

typedef struct cd_cuda_compiler {
    const char *title;
    const char *compiler_row;  /* what the overview calls the compiler of the host code */
    const cd_section *section; /* NULL if it has no facts of its own */
    bool has_separate_host_compiler;
    const char *one_pass_option; /* without which its -M would write a list for each architecture; may be NULL */

    /* By the program's file name, in lower case and without ".exe". */
    bool (*recognizes)(const char *name);
    /* Pure. Works out all that follows from picked->invocation. */
    void (*resolve)(cd_toolchain *picked);
    /* Pure. The same again, for a copy of a resolved toolchain that is to use another toolkit. */
    void (*resolve_with)(cd_toolchain *picked, const cd_toolkit *toolkit);
    /* Pure. Whether nothing is known that keeps it from compiling with its toolkit. */
    bool (*can_use_toolkit)(const cd_toolchain *picked);
    /* Pure. The programs that this build cannot do without, its own first. */
    cd_strings (*programs)(const cd_toolchain *picked);
    /* Pure. The text of the overview's Toolkit row. */
    const char *(*describe_toolkit)(const cd_toolchain *picked);

    /* Records what is still unknown of this build. It is called again until it records nothing. */
    void (*look)(cd_survey *survey, const cd_toolchain *picked);
    /* Why its programs cannot be started; NULL if they can. */
    const char *(*obstacle)(cd_survey *survey, const cd_toolchain *picked);
    /* The command for trial.cu, with this build's safe arguments, architectures and needs. */
    cd_strings (*trial_command)(const cd_toolchain *picked);
    /* May be NULL. Starts what else is to be known of the judged build, beside its trial. */
    void (*ask_beside_trial)(cd_survey *survey, const cd_toolchain *picked);

    cd_check *const *checks;

    /* Makes the build use that toolkit, and sets the summary. */
    void (*use_toolkit)(cd_finding *finding, const cd_toolchain *picked, const cd_toolkit *toolkit);
    /* Only with a separate host compiler. Adds the changes that name it; false if they are not enough. */
    bool (*name_host_compiler)(cd_finding *finding, const cd_toolchain *picked, const char *path);
    /* Has it also build machine code, or else PTX, for one more architecture. */
    void (*add_arch)(cd_finding *finding, const cd_toolchain *picked, int arch, bool as_ptx);
} cd_cuda_compiler;

#endif
