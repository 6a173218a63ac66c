/* The sections of cmake_fuzz go straight to the reader of projects, which allows far more runs. */
#include "machine.h"

#include "tools/cmake/reader/project.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open_bare(data, size);
    fuzz_write_project(&fuzz);
    memory_host *machine = fuzz.machine;
    cd_facts facts = {.system = {.os = machine->host.os, .current_folder = machine->current_folder}};
    cd_project_reading reading = {.arena = fuzz.arena, .host = &machine->host, .facts = &facts, .env = &machine->env};

    bool has_presets = cd_contains(fuzz_section(&fuzz, 2), "configurePresets");
    reading.call = cd_read_cmake_call(&reading, CD_STRINGS(fuzz.arena, "-S.", has_presets ? "--preset=dev" : NULL));
    const char *build = cd_path_join(fuzz.arena, machine->host.os, machine->current_folder, "build");
    reading.cached = cd_read_cache(&reading, build, CD_NEW(fuzz.arena, cd_cmake_cache));
    cd_read_project(&reading);
    fuzz_close(&fuzz);
    return 0;
}
