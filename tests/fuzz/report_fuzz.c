/* The input is a saved report, as from a stranger. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open(data, size);
    fuzz_write_input(&fuzz, "saved.json");
    fuzz_write(&fuzz, "other.json", "{\"schema_version\": 1, \"findings\": [], \"facts\": {}}");
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "check", "--from", "saved.json"));
    fuzz_run(&fuzz, CD_STRINGS(fuzz.arena, "diff", "other.json", "saved.json"));
    fuzz_require_nothing_planted_ran(&fuzz);
    fuzz_close(&fuzz);
    return 0;
}
