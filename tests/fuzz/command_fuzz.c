/* The sections are an nvcc command line from a log, the options file options.rsp, and NVCC_APPEND_FLAGS. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open(data, size);
    fuzz_write(&fuzz, "command.txt", cd_or(fuzz_section(&fuzz, 0), ""));
    fuzz_write(&fuzz, "options.rsp", fuzz_section(&fuzz, 1));
    fuzz_set(&fuzz, "NVCC_APPEND_FLAGS", fuzz_section(&fuzz, 2));
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "check", "--command-file", "command.txt"));
    /* A variable is the user's own word, so what it names may be started. */
    if (!fuzz_section(&fuzz, 2))
        fuzz_require_nothing_planted_ran(&fuzz);
    fuzz_close(&fuzz);
    return 0;
}
