/* Following each build as far as files and quick questions go: its host compiler, its parts and its folders. */
#include "machine/msvc/probe.h"
#include "doctor/examine.h"

static const char *const part_names[] = {"cicc", "cudafe++", "ptxas", "fatbinary", "nvlink"};

static void allow_all(cd_survey *survey, cd_strings programs)
{
    CD_EACH (const char, program, programs)
        cd_allow(survey, program);
}

static void note_own_programs(cd_survey *survey, const cd_nvcc *nvcc)
{
    cd_strings folders = cd_strings_copy(survey->arena, nvcc->program_folders);
    cd_strings_add(survey->arena, &folders, nvcc->cicc_folder);
    cd_strings found = {0};
    for (size_t i = 0; i < CD_COUNT(part_names); i++)
        cd_strings_add_all(survey->arena, &found, cd_note_program(survey, folders, part_names[i]));
    cd_strings_add_all(survey->arena, &found, cd_note_program(survey, folders, "gcc"));
    cd_strings_add_all(survey->arena, &found, cd_note_program(survey, folders, "g++"));
    if (!nvcc->untrusted)
        allow_all(survey, found);
}

/* Records what the resolver needs to follow the name, which may be a program, a folder or a name to search for. */
static void note_named_compiler(cd_survey *survey, const cd_toolchain *picked)
{
    const cd_choice *choice = &picked->compiler_choice;
    cd_strings found = {0};
    if (cd_path_has_folder(survey->os, choice->named)) {
        const char *path =
            cd_path_absolute(survey->arena, survey->os, survey->facts->system.current_folder, choice->named);
        found = CD_STRINGS(survey->arena, path);
        if (cd_note_place(survey, path)->kind == CD_KIND_FOLDER) {
            cd_note_place(survey, cd_path_join(survey->arena, survey->os, path, "gcc"));
            cd_note_program(survey, found, "g++");
            found = cd_note_program(survey, found, "gcc");
        }
    } else if (choice->named) {
        found = cd_note_program(survey, picked->compiler_folders, choice->named);
        /* The folders of an nvcc that only a file names are that file's word too. */
        if (picked->nvcc && picked->nvcc->untrusted)
            found = cd_note_program(survey, survey->path, choice->named);
    }
    if (!choice->from_file)
        allow_all(survey, found);
}

static void read_part_version(cd_survey *survey, const cd_job *job, void *subject)
{
    (void)survey;
    cd_part *part = subject;
    part->version = cd_parse_nvcc_version(job->output);
}

/* Starts are slow on Windows, and its installer keeps each release in a folder of its own. */
static bool shares_release(const cd_toolchain *picked, const char *path)
{
    return picked->os == CD_WINDOWS && picked->toolkit && picked->toolkit->layout == CD_LAYOUT_NVIDIA &&
           cd_path_is_within(CD_WINDOWS, path, picked->toolkit->root);
}

static void note_part_version(cd_survey *survey, const cd_toolchain *picked, const char *name)
{
    const char *path = cd_find_part(picked, name);
    if (!path || shares_release(picked, path))
        return;
    const char *real = cd_or(cd_note_place(survey, path)->real_path, path);
    if (cd_part_at(survey->facts, real))
        return;
    cd_part *part = CD_ADD(survey->arena, &survey->facts->parts);
    part->path = real;
    (void)cd_ask(survey, cd_new_job(survey, CD_STRINGS(survey->arena, path, "--version")), read_part_version, part);
}

static void ask_about_programs(cd_survey *survey, cd_tool tool)
{
    const cd_toolchain *picked = cd_resolve(survey->arena, survey->facts, tool);
    if (!picked->available && tool != survey->facts->build.tool)
        return;
    note_part_version(survey, picked, "ptxas");
    if (!picked->options.compile_only && tool == survey->facts->build.tool)
        note_part_version(survey, picked, "nvlink");
    if (survey->os == CD_LINUX) {
        note_named_compiler(survey, picked);
        cd_note_compiler(survey, cd_resolve(survey->arena, survey->facts, tool)->compiler_choice.path);
    } else {
        cd_probe_cl(survey, picked);
    }
}

/* CXX links what nvcc's host compiler compiles, in most builds. */
static void note_cxx_variable(cd_survey *survey)
{
    const char *named = cd_env_get(&survey->env, CD_LINUX, "CXX");
    if (named && !cd_path_has_folder(CD_LINUX, named))
        cd_note_on_path(survey, named);
    const char *path = cd_choose_by_variable(cd_resolve(survey->arena, survey->facts, CD_TOOL_NVCC), "CXX").path;
    cd_allow(survey, path);
    cd_note_compiler(survey, path);
}

static bool has_fitting_compiler(const cd_toolchain *picked)
{
    const cd_compiler *compiler = picked->compiler;
    return compiler && compiler->compiles_cxx == CD_YES && compiler->family == CD_GCC &&
           cd_compiler_fit(picked->toolkit, picked->headers, compiler) == CD_FITS &&
           !cd_is_newer_than_nvcc(picked->toolkit, compiler) &&
           cd_find_program(picked->arena, picked->facts, picked->compiler_folders, "g++");
}

/* The other compilers take long to ask, and matter only where some build or toolkit needs another one. */
static bool needs_other_compilers(cd_survey *survey)
{
    for (int tool = 0; tool < CD_TOOL_COUNT; tool++) {
        const cd_toolchain *picked = cd_resolve(survey->arena, survey->facts, (cd_tool)tool);
        if ((picked->available || picked->tool == survey->facts->build.tool) && !has_fitting_compiler(picked))
            return true;
    }
    const cd_toolchain *picked = cd_resolve(survey->arena, survey->facts, survey->facts->build.tool);
    CD_EACH (const cd_toolkit, toolkit, survey->facts->toolkits)
        if (cd_compiler_fit(toolkit, cd_own_headers(survey->facts, toolkit), picked->compiler) != CD_FITS)
            return true;
    return false;
}

static void note_folders(cd_survey *survey, const cd_toolchain *picked)
{
    CD_EACH (const char, library, picked->options.libraries)
        cd_strings_add_once(survey->arena, &survey->facts->libraries_sought, library);
    CD_EACH (const char, folder, picked->include_folders)
        cd_note_headers(survey, folder);
    CD_EACH (const char, folder, picked->component_folders)
        cd_note_libraries(survey, folder);
    CD_EACH (const char, folder, picked->library_folders) {
        cd_note_libraries(survey, folder);
        CD_EACH (const char, library, picked->options.libraries)
            cd_note_library(survey, folder, library);
    }
}

static void note_all_folders(cd_survey *survey)
{
    for (int tool = 0; tool < CD_TOOL_COUNT; tool++)
        note_folders(survey, cd_resolve(survey->arena, survey->facts, (cd_tool)tool));
    cd_note_math_headers(survey);
}

/* A toolkit whose nvcc did not answer, or may not be started, still has its release in its headers. */
static void take_versions_from_headers(const cd_facts *facts)
{
    CD_EACH (cd_toolkit, toolkit, facts->toolkits) {
        const cd_headers *headers = cd_own_headers(facts, toolkit);
        if (headers && !cd_version_known(toolkit->version))
            toolkit->version = headers->version;
    }
}

void cd_probe_default_compiler(cd_survey *survey)
{
    if (survey->os != CD_LINUX || cd_env_get(&survey->env, CD_LINUX, "NVCC_CCBIN") ||
        cd_resolve(survey->arena, survey->facts, CD_TOOL_NVCC)->compiler_choice.named)
        return;
    cd_strings found = cd_note_on_path(survey, "gcc");
    if (found.count)
        cd_note_compiler(survey, found.items[0]);
}

void cd_probe_toolchains(cd_survey *survey)
{
    take_versions_from_headers(survey->facts);
    CD_EACH (const cd_nvcc, nvcc, survey->facts->nvccs)
        note_own_programs(survey, nvcc);
    for (size_t i = 0; i < CD_COUNT(part_names); i++)
        cd_note_on_path(survey, part_names[i]);
    if (survey->os == CD_LINUX) {
        cd_list_compilers(survey);
        cd_strings basics = CD_STRINGS(survey->arena, "gcc", "g++", "as", "ld");
        CD_EACH (const char, name, basics) {
            cd_note_on_path(survey, name);
            cd_note_program(survey, CD_STRINGS(survey->arena, "/usr/bin"), name);
        }
        note_cxx_variable(survey);
    }
    for (int tool = 0; tool < CD_TOOL_COUNT; tool++)
        ask_about_programs(survey, (cd_tool)tool);
    cd_await(survey);
    note_all_folders(survey);

    if (survey->os == CD_LINUX && needs_other_compilers(survey)) {
        CD_EACH (const cd_compiler, compiler, survey->facts->compilers)
            cd_note_compiler(survey, compiler->path);
        cd_await(survey);
        note_all_folders(survey);
    }
}
