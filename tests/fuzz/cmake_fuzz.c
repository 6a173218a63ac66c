/* The sections are the files of a CMake project. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open(data, size);
    fuzz_write_project(&fuzz);
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "check", "--project", fuzz_section(&fuzz, 3) ? "build" : "."));
    fuzz_require_nothing_planted_ran(&fuzz);
    fuzz_close(&fuzz);
    return 0;
}
