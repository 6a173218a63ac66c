/* The sections are the files of a CMake project, in the order below. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open(data, size);
    static const char *const files[] = {"CMakeLists.txt", "sub/CMakeLists.txt", "CMakePresets.json",
                                        "build/CMakeCache.txt", "build/CMakeFiles/3.28.3/CMakeCUDACompiler.cmake"};
    for (size_t i = 0; i < CD_COUNT(files); i++)
        fuzz_write(&fuzz, files[i], fuzz_section(&fuzz, i));
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "check", "--project", fuzz_section(&fuzz, 3) ? "build" : "."));
    fuzz_require_nothing_planted_ran(&fuzz);
    fuzz_close(&fuzz);
    return 0;
}
