/* The input is a build log. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open_bare(data, size);
    fuzz_write_input(&fuzz, "build.log");
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "explain", "build.log"));
    fuzz_close(&fuzz);
    return 0;
}
