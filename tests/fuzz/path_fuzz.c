/* The sections are PATH, the user's saved PATH on Windows, and then the variables below. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open(data, size);
    fuzz_set(&fuzz, "PATH", fuzz_section(&fuzz, 0));
    memory_set_registry(fuzz.machine, "HKCU\\Environment", "Path", cd_or(fuzz_section(&fuzz, 1), ""));
    static const char *const variables[] = {"CUDA_HOME",       "CUDA_PATH", "CPATH",     "LIBRARY_PATH",
                                            "LD_LIBRARY_PATH", "INCLUDE",   "CUDAARCHS", "CUDAHOSTCXX"};
    for (size_t i = 0; i < CD_COUNT(variables); i++)
        fuzz_set(&fuzz, variables[i], fuzz_section(&fuzz, i + 2));
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "check", "--quick"));
    fuzz_close(&fuzz);
    return 0;
}
