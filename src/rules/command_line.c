/* Faults in an exact nvcc command line. */
#include <cudadoctor/rules.h>

#include <string.h>

/* Only a warning: the build may create the folder first, and compilers pass over one that is absent. */
static void missing_folders(const cd_toolchain *picked, cd_findings *out, const char *option, cd_strings folders)
{
    cd_strings missing = {0};
    CD_EACH (const char, folder, folders)
        if (cd_is_gone(picked->facts, folder))
            cd_strings_add_once(picked->arena, &missing, cd_format(picked->arena, "%s %s", option, folder));
    if (!missing.count)
        return;
    cd_finding *f = cd_add_finding(out, CD_CUDA_PATH_INVALID, CD_WARNING, "%s names %s", option,
                                   missing.count > 1 ? "folders that do not exist" : "a folder that does not exist");
    f->evidence = missing;
    cd_fix_summary(f, "Correct the path, or take it off the command line");
}

/* A word that nvcc takes for a file: one of cl's options, or an option whose dash a word processor changed. */
static bool is_stray(const cd_toolchain *picked, const char *input)
{
    bool starts_with_long_dash = cd_starts_with(input, "\xE2\x80\x93") || cd_starts_with(input, "\xE2\x80\x94");
    return starts_with_long_dash || (picked->os == CD_WINDOWS && input[0] == '/' && !strpbrk(input + 1, "/\\."));
}

static bool is_gcc_option(const char *option)
{
    static const char *const prefixes[] = {"-fPIC",   "-fpic", "-fPIE",   "-fopenmp", "-fvisibility", "-fno-",
                                           "-march=", "-Wall", "-Wextra", "-Wl,",     "-pthread"};
    for (size_t i = 0; i < CD_COUNT(prefixes); i++)
        if (cd_starts_with(option, prefixes[i]))
            return true;
    return false;
}

static void stray_argument(const cd_toolchain *picked, cd_findings *out)
{
    const cd_nvcc_options *options = &picked->options;
    const char *stray = NULL;
    CD_EACH (const char, option, options->left_out) {
        if (cd_contains(option, "forward-unknown") || cd_contains(option, "forward-slash-prefix"))
            return;
        stray = !stray && is_gcc_option(option) ? option : stray;
    }
    CD_EACH (const char, input, options->inputs)
        stray = !stray && is_stray(picked, input) ? input : stray;
    if (!stray)
        return;
    cd_finding *f = cd_add_finding(out, CD_NVCC_STRAY_ARGUMENT, CD_ERROR, "nvcc does not take %s as an option", stray);
    cd_add_evidence(f, "it stands among nvcc's own arguments");
    if (cd_is_ascii(stray))
        cd_fix_summary(f, "Hand it on with %s", cd_starts_with(stray, "-Wl,") ? "-Xlinker" : "-Xcompiler");
    else
        cd_fix_summary(f, "Type it again, with a plain hyphen");
}

void cd_judge_command_line(const cd_toolchain *picked, cd_findings *out)
{
    if (picked->tool != CD_TOOL_NVCC)
        return;
    missing_folders(picked, out, "-I", picked->options.include_folders);
    missing_folders(picked, out, "-isystem", picked->options.system_include_folders);
    missing_folders(picked, out, "-L", picked->options.library_folders);
    stray_argument(picked, out);
    CD_EACH (const cd_options_file, file, picked->facts->options_files) {
        if (file->arguments.known)
            continue;
        cd_finding *f = cd_add_finding(out, CD_NVCC_STRAY_ARGUMENT, CD_ERROR, "nvcc's options file cannot be read");
        cd_add_evidence(f, "--options-file names %s", file->name);
        cd_fix_summary(f, "Run this from the folder in which the build runs, or correct the name");
    }
}
