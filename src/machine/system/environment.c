/* The variables that matter to a build, the folders of PATH, and nvcc's options files. */
#include "doctor/examine.h"

#include <string.h>

enum { OPTIONS_FILE_LIMIT = 1024 * 1024 };

/* No other variable is recorded, since any other may hold a secret. */
static const char *const build_variables[] = {"PATH",
                                              "CUDA_HOME",
                                              "CUDA_PATH",
                                              "CUDA_ROOT",
                                              "CUDA_TOOLKIT_ROOT",
                                              "CUDA_BIN_PATH",
                                              "CUDA_INC_PATH",
                                              "CUDAToolkit_ROOT",
                                              "CUDATOOLKIT_ROOT",
                                              "CUDACXX",
                                              "CUDAHOSTCXX",
                                              "CUDAARCHS",
                                              "CUDAFLAGS",
                                              "TORCH_DONT_CHECK_COMPILER_ABI",
                                              "CUDNN_HOME",
                                              "CUDNN_PATH",
                                              "NVCC_PREPEND_FLAGS",
                                              "NVCC_APPEND_FLAGS",
                                              "NVCC_CCBIN",
                                              "CC",
                                              "CXX",
                                              "CPATH",
                                              "CPLUS_INCLUDE_PATH",
                                              "LIBRARY_PATH",
                                              "LD_LIBRARY_PATH",
                                              "TMPDIR",
                                              "TEMP",
                                              "TMP",
                                              "NVHPC",
                                              "NVHPC_ROOT",
                                              "NVHPC_CUDA_HOME",
                                              "NVLOCALRC",
                                              "LOADEDMODULES",
                                              "MODULEPATH",
                                              "NVHPC_DIR",
                                              "CUDA_LIB_PATH",
                                              "CONDA_PREFIX",
                                              "VIRTUAL_ENV",
                                              "CMAKE_PREFIX_PATH",
                                              "CMAKE_PROGRAM_PATH",
                                              "CMAKE_LIBRARY_PATH",
                                              "CMAKE_INCLUDE_PATH",
                                              "CMAKE_GENERATOR",
                                              "CMAKE_GENERATOR_PLATFORM",
                                              "CMAKE_GENERATOR_TOOLSET",
                                              "CMAKE_GENERATOR_INSTANCE",
                                              "CMAKE_TOOLCHAIN_FILE",
                                              "TORCH_CUDA_ARCH_LIST",
                                              "PYTORCH_NVCC",
                                              "DISTUTILS_USE_SDK",
                                              "NVTOOLSEXT_PATH",
                                              "INCLUDE",
                                              "LIB",
                                              "INCLUDES",
                                              "LIBRARIES"};

static void record_variables(cd_survey *survey)
{
    cd_env *recorded = &survey->facts->environment;
    recorded->known = true;
    for (size_t i = 0; i < CD_COUNT(build_variables); i++) {
        const cd_variable *variable = cd_env_find(&survey->env, survey->os, build_variables[i]);
        if (variable)
            cd_env_set(survey->arena, recorded, survey->os, build_variables[i], variable->value);
    }
}

void cd_probe_environment(cd_survey *survey)
{
    record_variables(survey);
    survey->path = cd_search_folders(survey->arena, survey->facts, &survey->env, "PATH");
    CD_EACH (const char, folder, survey->path)
        cd_note_place(survey, folder);
    cd_note_program(survey, survey->path, "conda");
    cd_note_program(survey, survey->path, "micromamba");

    /* Children run elsewhere, so a relative entry would mean another folder to them. On Windows, PATH's very length
       and quotes are on trial. */
    survey->child_env = cd_env_copy(survey->arena, &survey->env);
    static const char *const lists[] = {"PATH", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"};
    for (size_t i = 0; i < CD_COUNT(lists) && survey->os == CD_LINUX; i++) {
        cd_strings folders = cd_search_folders(survey->arena, survey->facts, &survey->env, lists[i]);
        if (folders.count)
            cd_env_set(survey->arena, &survey->child_env, CD_LINUX, lists[i], cd_join(survey->arena, folders, ":"));
    }
}

static void read_options_file(cd_survey *survey, const char *name)
{
    cd_options_file *file = CD_ADD(survey->arena, &survey->facts->options_files);
    const char *path =
        cd_path_absolute(survey->arena, survey->os, cd_command_folder(survey->arena, survey->facts), name);
    cd_bytes bytes = {0};
    file->name = name;
    if (!survey->host->read_file(survey->host, survey->arena, path, OPTIONS_FILE_LIMIT, &bytes))
        return;
    const char *text = cd_decode_text(survey->host, survey->arena, bytes);
    file->arguments = cd_split_nvcc_flags(survey->arena, survey->os, text);
    /* Decoding drops the mark, and nothing else from the start of plain text. */
    file->has_byte_order_mark = survey->os == CD_LINUX &&
                                !cd_is_ascii(cd_copy_part(survey->arena, bytes.data, bytes.size ? 1 : 0)) &&
                                cd_is_ascii(cd_copy_part(survey->arena, text, 1));
}

static bool has_relative_folder(const char *flags, cd_strings absolute_folders)
{
    CD_EACH (const char, folder, absolute_folders)
        if (!cd_contains(flags, folder))
            return true;
    return false;
}

/* Children run in another folder, and may not obey an options file. Where either matters, they get what a trial would
   repeat of the flags, less the folders with blanks, which a variable cannot carry. */
static void spell_out_flags(cd_survey *survey, const char *variable)
{
    cd_arena *arena = survey->arena;
    const char *flags = cd_env_get(&survey->env, CD_LINUX, variable);
    cd_nvcc_options options = {0};
    cd_parse_nvcc_arguments(arena, survey->facts, cd_words(arena, flags, " \t\r\n"), &options);
    const char *ccbin = options.ccbin;
    if (cd_path_has_folder(CD_LINUX, ccbin))
        ccbin = cd_path_absolute(arena, CD_LINUX, survey->facts->system.current_folder, ccbin);
    if (!options.options_files.count && ccbin == options.ccbin &&
        !has_relative_folder(flags, options.include_folders) &&
        !has_relative_folder(flags, options.system_include_folders) &&
        !has_relative_folder(flags, options.library_folders))
        return;
    cd_strings words = options.safe;
    if (ccbin)
        cd_strings_add_all(arena, &words, CD_STRINGS(arena, "-ccbin", ccbin));
    cd_strings kept = {0};
    CD_EACH (const char, word, words) {
        if (strpbrk(word, " \t\r\n"))
            kept.count--;
        else
            cd_strings_add(arena, &kept, word);
    }
    cd_env_set(arena, &survey->child_env, CD_LINUX, variable, cd_join(arena, kept, " "));
}

void cd_probe_options_files(cd_survey *survey)
{
    cd_facts *facts = survey->facts;
    /* A file may name further files, which the next round finds. */
    for (bool found_more = true; found_more;) {
        cd_strings names = cd_resolve(survey->arena, facts, CD_TOOL_NVCC)->options.options_files;
        CD_EACH (const cd_options_file, file, facts->options_files)
            for (size_t i = 0; i < names.count; i++)
                if (cd_equals(names.items[i], file->name))
                    names.items[i] = names.items[--names.count];
        found_more = names.count > 0 && facts->options_files.count < CD_MAX_OPTIONS_FILES;
        CD_EACH (const char, name, names)
            read_options_file(survey, name);
    }
    if (survey->os == CD_LINUX) {
        spell_out_flags(survey, "NVCC_PREPEND_FLAGS");
        spell_out_flags(survey, "NVCC_APPEND_FLAGS");
    }
}
