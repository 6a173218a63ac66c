/* A healthy in-memory machine for a fuzzer to spoil, and what must hold whatever the input is. */
#ifndef CUDADOCTOR_FUZZ_MACHINE_H
#define CUDADOCTOR_FUZZ_MACHINE_H

#include "memory_host.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* With a NUL after it. */
cd_bytes fuzz_copy(cd_arena *arena, const uint8_t *data, size_t size);
void fuzz_require(bool holds, const char *promise, const char *shown);

typedef struct fuzz_case {
    cd_arena *arena;
    memory_host *machine;
    const char *toolkit; /* the root of CUDA 12.4, which is on PATH */
    cd_bytes input;
    cd_strings sections; /* the input, split at form feeds */
} fuzz_case;

/* The machine runs Windows if the input holds a drive letter's ":\". */
fuzz_case fuzz_open(const uint8_t *data, size_t size);
/* The same with nothing installed, which is quicker. */
fuzz_case fuzz_open_bare(const uint8_t *data, size_t size);
void fuzz_close(fuzz_case *fuzz);

/* NULL if the input has fewer sections. */
const char *fuzz_section(const fuzz_case *fuzz, size_t index);
/* A relative path starts from the current folder. NULL text changes nothing. */
void fuzz_write(fuzz_case *fuzz, const char *path, const char *text);
/* Writes the whole input, NULs and all. */
void fuzz_write_input(fuzz_case *fuzz, const char *path);
/* The sections become two CMakeLists.txt, the presets, the cache, and the compiler's file beside it. */
void fuzz_write_project(fuzz_case *fuzz);
void fuzz_set(fuzz_case *fuzz, const char *variable, const char *value);

/* Runs the program. Aborts unless it exits with 0, 1 or 2, and its output is UTF-8 that a terminal will not obey. */
int fuzz_run(fuzz_case *fuzz, cd_strings arguments);
/* Runs a command with --report. The report must be JSON, and `check` must be able to read it again. */
void fuzz_diagnose(fuzz_case *fuzz, cd_strings arguments);
/* Aborts if a program in the folder "planted" was started: only a file has named those. */
void fuzz_require_nothing_planted_ran(const fuzz_case *fuzz);

#endif
