#include "machine/driver/probe.h"

static void read_gpu(cd_arena *arena, const char *text, bool hidden, cd_driver_facts *driver)
{
    cd_version capability = cd_version_parse(text);
    const char *name = cd_after(text, " ");
    cd_gpu *gpu = CD_ADD(arena, &driver->gpus);
    gpu->name = cd_is_empty(name) ? "an NVIDIA GPU" : name;
    gpu->arch = capability.major < 1000 && capability.minor < 10 ? capability.major * 10 + capability.minor : 0;
    gpu->hidden = hidden;
}

static void read_line(cd_arena *arena, const char *name, const char *value, cd_driver_facts *driver)
{
    int number = cd_leading_number(value);
    if (cd_equals(name, "library")) {
        driver->loads = CD_YES;
        driver->library = *value ? value : NULL;
    } else if (cd_equals(name, "load-error")) {
        driver->loads = CD_NO;
        driver->load_error = value;
    } else if (cd_equals(name, "cuda") && number) {
        driver->cuda = cd_version_of(number / 1000, number % 1000 / 10);
    } else if (cd_equals(name, "cuda-error")) {
        /* Before CUDA 11 the stub had no number of its own. */
        driver->stub = number == CD_CUDA_STUB_LIBRARY || cd_equals(value, "-1");
    } else if (cd_equals(name, "nvml")) {
        driver->has_nvml = CD_YES;
        driver->nvml_error = number;
    } else if (cd_equals(name, "version")) {
        driver->version = value;
    } else if (cd_equals(name, "list")) {
        driver->gpus.count = 0;
        driver->gpus.known = true;
    } else if (cd_equals(name, "gpu") || cd_equals(name, "hidden-gpu")) {
        read_gpu(arena, value, name[0] == 'h', driver);
    } else if (cd_equals(name, "initialized")) {
        const char *text = cd_after(value, " ");
        driver->initialization =
            (cd_cuda_result){cd_answer_of(value[0] == '0'), number, cd_is_empty(text) ? NULL : text};
    }
}

void cd_parse_driver_answer(cd_arena *arena, const char *output, cd_driver_facts *driver)
{
    driver->has_nvml = CD_NO;
    cd_strings lines = cd_lines(arena, output);
    CD_EACH (const char, line, lines)
        if (cd_contains(line, "="))
            read_line(arena, cd_until(arena, line, "="), cd_after(line, "="), driver);
    if (driver->initialization.passed == CD_YES && driver->gpus.known && !driver->gpus.count)
        driver->initialization = (cd_cuda_result){CD_NO, CD_CUDA_NO_DEVICE, NULL};
}

const char *cd_parse_module_version(cd_arena *arena, const char *text)
{
    cd_strings words = cd_words(arena, cd_until(arena, cd_after(text, "NVRM version:"), "\n"), " \t\r");
    CD_EACH (const char, word, words)
        if (cd_version_parse(word).parts > 1)
            return word;
    return NULL;
}

const char *cd_windows_driver_version(cd_arena *arena, cd_version file)
{
    if (file.parts < 4 || file.patch < 10 || file.patch > 99 || file.build > 9999)
        return NULL;
    int number = (file.patch - 10) * 10000 + file.build;
    return cd_format(arena, "%d.%02d", number / 100, number % 100);
}

cd_cuda_result cd_parse_launch(cd_arena *arena, const char *output, int exit_code)
{
    cd_strings lines = cd_words(arena, output, "\r\n");
    if (!exit_code && cd_strings_has(lines, "ok"))
        return (cd_cuda_result){.passed = CD_YES};
    CD_EACH (const char, line, lines) {
        int code = cd_leading_number(cd_after_prefix(line, "error "));
        if (code)
            return (cd_cuda_result){CD_NO, code, cd_after(line, ": ")};
    }
    const char *text = lines.count ? lines.items[0] : cd_format(arena, "exit code %d", exit_code);
    return (cd_cuda_result){CD_NO, 0, text};
}
