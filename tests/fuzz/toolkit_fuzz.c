/* The sections are host_config.h, nvcc.profile, all that nvcc prints, a wrapper script, and all that GCC prints. */
#include "machine.h"

static void set_output(fuzz_case *fuzz, const char *program, const char *output)
{
    memory_file *file = memory_file_at(fuzz->machine, program);
    if (file && output)
        file->output = cd_valid_utf8(&fuzz->machine->host, fuzz->arena, output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case fuzz = fuzz_open(data, size);
    cd_os os = fuzz.machine->host.os;
    const char *bin = cd_path_join(fuzz.arena, os, fuzz.toolkit, "bin");
    fuzz_write(&fuzz, cd_path_join(fuzz.arena, os, fuzz.toolkit, "include/crt/host_config.h"), fuzz_section(&fuzz, 0));
    fuzz_write(&fuzz, cd_path_join(fuzz.arena, os, bin, "nvcc.profile"), fuzz_section(&fuzz, 1));
    set_output(&fuzz, cd_path_join(fuzz.arena, os, bin, cd_program_file(fuzz.arena, os, "nvcc")),
               fuzz_section(&fuzz, 2));
    if (os == CD_LINUX && !cd_is_empty(fuzz_section(&fuzz, 3))) {
        fuzz_write(&fuzz, "/usr/bin/nvcc", fuzz_section(&fuzz, 3));
        memory_file_at(fuzz.machine, "/usr/bin/nvcc")->kind = CD_KIND_PROGRAM;
        set_output(&fuzz, "/usr/bin/nvcc", fuzz_section(&fuzz, 2));
        fuzz_set(&fuzz, "PATH", "/usr/bin");
    }
    set_output(&fuzz, "/usr/bin/gcc", fuzz_section(&fuzz, 4));
    fuzz_diagnose(&fuzz, CD_STRINGS(fuzz.arena, "check"));
    fuzz_close(&fuzz);
    return 0;
}
