/* The catalogue of findings, and how a rule or a log signature reports one. */
#ifndef CUDADOCTOR_CORE_FINDINGS_H
#define CUDADOCTOR_CORE_FINDINGS_H

#include "core/fix.h"

/* Causes stand before their symptoms, and findings of one severity are reported in this order. */
typedef enum {
    CD_NO_RULE,
    CD_TEMP_DIR_UNUSABLE,
    CD_PATH_MALFORMED,
    CD_PATH_TOO_LONG,
    CD_CMAKE_CACHE_STALE,
    CD_WSL_WINDOWS_TOOLKIT,
    CD_NVHPC_CUDA_VERSION_UNAVAILABLE,
    CD_NVHPC_LAYOUT,
    CD_CUDA_PATH_INVALID,
    CD_NVCC_NOT_FOUND,
    CD_NVCC_NOT_ON_PATH,
    CD_NVCC_SYMLINKED,
    CD_VS_INTEGRATION_MISSING,
    CD_CUDA_TOOLKIT_DIR_UNSET,
    CD_VS_INTEGRATION_MISMATCH,
    CD_TORCH_CUDA_MISMATCH,
    CD_MINGW_HOST,
    CD_CCBIN_INVALID,
    CD_CL_NOT_FOUND,
    CD_HOST_COMPILER_MISSING,
    CD_CL_WRONG_ARCH,
    CD_VCVARS_MISSING,
    CD_VCVARS_FAILS,
    CD_CCBIN_MISMATCH,
    CD_LOCAL_ENV_UNSET,
    CD_WINDOWS_SDK_MISSING,
    CD_NVHPC_LOCALRC_STALE,
    CD_CMAKE_TOO_OLD,
    CD_ARCH_UNSUPPORTED,
    CD_CXX_STANDARD_UNSUPPORTED,
    CD_TOOLKIT_INCOMPLETE,
    CD_HOST_COMPILER_UNSUPPORTED,
    CD_MSVC_STL_NEEDS_NEWER_CUDA,
    CD_GLIBC_INCOMPATIBLE,
    CD_LIBSTDCXX_INCOMPATIBLE,
    CD_TOOLKIT_VERSION_SKEW,
    CD_MSVC_TRADITIONAL_PREPROCESSOR,
    CD_PDB_UNWRITABLE,
    CD_CUDA_PATH_MISMATCH,
    CD_HOST_COMPILER_MISMATCH,
    CD_CUDART_MISSING,
    CD_CUBLAS_MISSING,
    CD_NVTX_MISSING,
    CD_LIBRARY_MISSING,
    CD_CMAKE_CUDA_ARCHITECTURES_EMPTY,
    CD_DISTUTILS_USE_SDK_UNSET,
    CD_TORCH_ARCH_LIST_EMPTY,
    CD_STUB_LIBRARY_LOADED,
    CD_DRIVER_VERSION_MISMATCH,
    CD_DRIVER_MISSING,
    CD_DRIVER_TOO_OLD,
    CD_GPU_ARCH_NOT_BUILT,
    CD_RUNTIME_LIBRARY_NOT_FOUND,
    CD_LIBSTDCXX_RUNTIME_TOO_OLD,
    CD_BUILD_OUT_OF_MEMORY,
    CD_FILE_PATH_TOO_LONG,
    CD_NVCC_STRAY_ARGUMENT,
    CD_MSVC_CUDA_HEADER_CLASH,
    CD_PROBE_FAILED,
    CD_TRIAL_FAILED,
    CD_CAUSE_NOT_IN_LOG,
    CD_RULE_END
} cd_rule_id;

/* What a trial build must have done for its passing to disprove an error. */
typedef enum { CD_NO_TRIAL, CD_COMPILING, CD_LINKING } cd_disproof;

typedef struct cd_rule {
    const char *id;
    const char *group;
    cd_disproof disproved_by;
} cd_rule;

const cd_rule *cd_rule_of(cd_rule_id rule);
/* CD_NO_RULE for an unknown id. */
cd_rule_id cd_rule_named(const char *id);
cd_strings cd_rule_ids(cd_arena *arena);
/* The line under the heading of the rule's page. */
const char *cd_rule_title(cd_arena *arena, cd_rule_id rule);

typedef enum { CD_NOTE, CD_WARNING, CD_ERROR } cd_severity;
const char *cd_severity_name(cd_severity severity);

typedef struct cd_finding {
    cd_arena *arena;
    cd_rule_id rule;
    cd_severity severity;
    const char *message;
    cd_strings evidence;
    cd_fix fix;
    cd_rule_id caused_by;
    cd_disproof disproved_by; /* starts as the catalogue's */
    const char *component;    /* if set, only a trial that used this component disproves it */
    bool set_by_trial;        /* the trial, and no rule, decided its severity */
    bool ignored;
} cd_finding;

typedef struct cd_findings {
    cd_arena *arena;
    CD_LIST(cd_finding) all;
} cd_findings;

cd_finding *cd_add_finding(cd_findings *out, cd_rule_id rule, cd_severity severity, const char *format, ...)
    CD_PRINTF(4);
void cd_add_evidence(cd_finding *finding, const char *format, ...) CD_PRINTF(2);
/* Adds a few lines of a program's output as evidence, from its first error on. */
void cd_quote_output(cd_finding *finding, const char *output);

/* The most severe finding of that rule, or NULL. */
cd_finding *cd_finding_of(const cd_findings *findings, cd_rule_id rule);
bool cd_has_error(const cd_findings *findings, cd_rule_id rule);
cd_finding *cd_first_error(const cd_findings *findings);

/* The summary is an imperative sentence with a capital letter and no full stop. */
void cd_fix_summary(cd_finding *finding, const char *format, ...) CD_PRINTF(2);
cd_change *cd_fix_change(cd_finding *finding, cd_change_kind kind, const char *name, const char *value);
void cd_fix_step(cd_finding *finding, cd_strings argv);
/* The caller has quoted what the line holds: see cd_quote. */
void cd_fix_line(cd_finding *finding, const char *line);

#endif
