/* What every build tool shares: choosing a program, and all that follows once nvcc is started. */
#include "core/toolchain.h"
#include "tools/pip/resolve.h"

const char *cd_variable_of(const cd_toolchain *picked, const char *name)
{
    return cd_env_get(picked->env, picked->os, name);
}

static cd_strings folders_in(const cd_toolchain *picked, const char *variable)
{
    return cd_search_folders(picked->arena, picked->facts, picked->env, variable);
}

static const char *absolute(const cd_toolchain *picked, const char *path)
{
    return cd_path_absolute(picked->arena, picked->os, picked->facts->system.current_folder, path);
}

cd_choice cd_choose(const cd_toolchain *picked, const char *named, const char *source)
{
    if (!named)
        return (cd_choice){0};
    const char *path = cd_path_has_folder(picked->os, named)
                           ? absolute(picked, named)
                           : cd_find_program(picked->arena, picked->facts, folders_in(picked, "PATH"), named);
    return (cd_choice){.named = named, .source = source, .path = path};
}

cd_choice cd_choose_by_variable(const cd_toolchain *picked, const char *variable)
{
    cd_choice choice = cd_choose(picked, cd_variable_of(picked, variable), variable);
    choice.variable = choice.source;
    return choice;
}

cd_choice cd_choose_from_path(const cd_toolchain *picked, const char *name)
{
    return (cd_choice){.source = "PATH", .path = cd_choose(picked, name, "PATH").path};
}

bool cd_knows_path(const cd_toolchain *picked)
{
    const cd_variable *path = cd_env_find(picked->env, picked->os, "PATH");
    return picked->env->known && picked->facts->places.known && (!path || path->value);
}

bool cd_is_undescribed(const cd_toolchain *picked, const cd_choice *choice)
{
    return cd_path_has_folder(picked->os, choice->named) &&
           cd_kind_at(picked->facts, choice->path) == CD_KIND_UNKNOWN && !cd_nvcc_at(picked->facts, choice->path) &&
           !cd_compiler_at(picked->facts, choice->path);
}

const cd_need *cd_need_of(const cd_toolchain *picked, const cd_component *component)
{
    CD_EACH (const cd_need, need, picked->needs)
        if (need->component == component)
            return need;
    return NULL;
}

void cd_add_need(cd_toolchain *picked, const cd_component *component, const char *source, bool uncertain)
{
    cd_need *need = (cd_need *)cd_need_of(picked, component);
    if (!component || (need && (uncertain || !need->uncertain)))
        return;
    if (!need)
        need = CD_ADD(picked->arena, &picked->needs);
    *need = (cd_need){component, source, uncertain};
}

/* A later -ccbin overrides an earlier one, so the sources are taken in nvcc's order. */
static void take_arguments(cd_toolchain *picked, cd_strings arguments, const char *source, const char *variable)
{
    cd_nvcc_options *options = &picked->options;
    const char *standard = options->standard;
    options->ccbin = NULL;
    cd_parse_nvcc_arguments(picked->arena, picked->facts, arguments, options);
    if (options->ccbin)
        picked->compiler_choice = (cd_choice){options->ccbin, source, variable, options->ccbin_from_file, NULL};
    if (options->standard != standard) {
        picked->standard = cd_leading_number(cd_after_prefix(options->standard, "c++"));
        picked->standard_source = source;
    }
}

/* nvcc splits these at blanks, and leaves quotes as they are. Before 11.5 it does not read them. */
static void take_variable(cd_toolchain *picked, const char *name)
{
    if (!picked->toolkit || !cd_version_below(picked->toolkit->version, 11, 5))
        take_arguments(picked, cd_words(picked->arena, cd_variable_of(picked, name), " \t\r\n"), name, name);
}

static void take_added_arguments(cd_toolchain *picked, const cd_nvcc *nvcc)
{
    const char *source = nvcc->kind == CD_NVCC_DIRECT ? "nvcc.profile" : "the nvcc wrapper";
    take_arguments(picked, nvcc->added_arguments, source, NULL);
    if (picked->options.ccbin && nvcc->untrusted)
        picked->compiler_choice.from_file = true;
}

static void resolve_options(cd_toolchain *picked, cd_choice ccbin, cd_strings arguments)
{
    picked->options = (cd_nvcc_options){0};
    picked->arguments = (cd_nvcc_options){0};
    picked->compiler_choice = (cd_choice){0};
    const cd_variable *fallback = cd_env_find(picked->env, picked->os, "NVCC_CCBIN");
    if (fallback && picked->toolkit && cd_version_at_least(picked->toolkit->version, 12, 6))
        picked->compiler_choice =
            (cd_choice){.named = fallback->value, .source = "NVCC_CCBIN", .variable = "NVCC_CCBIN"};
    take_variable(picked, "NVCC_PREPEND_FLAGS");
    if (picked->nvcc)
        take_added_arguments(picked, picked->nvcc);
    take_arguments(picked, arguments, "the command line", NULL);
    cd_parse_nvcc_arguments(picked->arena, picked->facts, arguments, &picked->arguments);
    if (picked->arguments.ccbin && picked->tool == CD_TOOL_NVCC && picked->facts->build.command_from_file)
        picked->compiler_choice.from_file = true;
    if (ccbin.named) {
        picked->compiler_choice = ccbin;
        picked->arguments.ccbin = ccbin.named;
    }
    take_variable(picked, "NVCC_APPEND_FLAGS");

    picked->options.ccbin = picked->compiler_choice.named;
    picked->compiler_choice.path = NULL;
    CD_EACH (cd_arch, arch, picked->options.archs)
        (void)CD_APPEND(picked->arena, &picked->archs, arch);
}

static void resolve_gcc(cd_toolchain *picked)
{
    cd_choice *choice = &picked->compiler_choice;
    if (cd_path_has_folder(picked->os, choice->named)) {
        choice->path = absolute(picked, choice->named);
        if (cd_kind_at(picked->facts, choice->path) == CD_KIND_FOLDER)
            choice->path = cd_path_join(picked->arena, picked->os, choice->path, "gcc");
    } else {
        const char *name = cd_or(choice->named, "gcc");
        choice->path = cd_find_program(picked->arena, picked->facts, picked->compiler_folders, name);
    }
    if (!choice->named) {
        bool is_first_on_path = cd_equals(choice->path, cd_choose_from_path(picked, "gcc").path);
        choice->source = !choice->path || is_first_on_path ? "PATH" : "nvcc's own folders";
    }

    const cd_compiler *compiler = cd_compiler_at(picked->facts, choice->path);
    picked->compiler = compiler;
    if (compiler) {
        cd_strings_add_all(picked->arena, &picked->include_folders, compiler->include_folders);
        cd_strings_add_all(picked->arena, &picked->library_folders, compiler->library_folders);
    }
    /* Debian's toolkit relies on the compiler's own folders, which a broken compiler does not tell. */
    if (picked->toolkit && picked->toolkit->layout == CD_LAYOUT_DEBIAN &&
        (!compiler || compiler->compiles_cxx != CD_YES))
        cd_strings_add(picked->arena, &picked->include_folders, "/usr/include");
}

/* A link that is cut off has no folders. Its toolkit's stand in, so that the faults behind that one show too. */
static const cd_nvcc *settings_of(const cd_toolchain *picked)
{
    if (picked->nvcc && !picked->nvcc->include_folders.known && picked->toolkit)
        return cd_nvcc_at(picked->facts, picked->toolkit->nvcc);
    return picked->nvcc;
}

/* Such a compiler may have folders of its own that hold what seems to be missing. */
static bool has_unasked_compiler(const cd_toolchain *picked)
{
    if (picked->compiler)
        return picked->compiler->compiles_cxx == CD_UNKNOWN;
    return cd_is_undescribed(picked, &picked->compiler_choice);
}

static void resolve_folders(cd_toolchain *picked)
{
    cd_arena *arena = picked->arena;
    const cd_nvcc *settings = picked->settings;
    picked->program_folders = (cd_strings){0};
    picked->include_folders = cd_strings_copy(arena, picked->options.include_folders);
    picked->library_folders = cd_strings_copy(arena, picked->options.library_folders);
    if (settings) {
        cd_strings_add_all(arena, &picked->program_folders, settings->program_folders);
        cd_strings_add_all(arena, &picked->include_folders, settings->include_folders);
        cd_strings_add_all(arena, &picked->library_folders, settings->library_folders);
    }
    cd_strings_add_all(arena, &picked->program_folders, folders_in(picked, "PATH"));
    cd_strings_add_all(arena, &picked->include_folders, picked->options.system_include_folders);
    picked->compiler_folders = picked->program_folders;

    if (picked->os == CD_WINDOWS) {
        cd_resolve_cl(picked);
    } else {
        cd_strings_add_all(arena, &picked->include_folders, folders_in(picked, "CPATH"));
        cd_strings_add_all(arena, &picked->include_folders, folders_in(picked, "CPLUS_INCLUDE_PATH"));
        cd_strings_add_all(arena, &picked->library_folders, folders_in(picked, "LIBRARY_PATH"));
        resolve_gcc(picked);
    }
    bool knows_compiler = picked->os == CD_WINDOWS || !has_unasked_compiler(picked);
    picked->program_folders.known = settings && settings->program_folders.known;
    picked->include_folders.known = settings && settings->include_folders.known && knows_compiler;
    picked->library_folders.known = settings && settings->library_folders.known && knows_compiler;
    picked->component_folders = cd_strings_copy(arena, picked->library_folders);
    picked->component_folders.known = picked->library_folders.known;
}

void cd_resolve_nvcc_run(cd_toolchain *picked, cd_choice nvcc, cd_choice ccbin, cd_strings arguments)
{
    picked->nvcc_choice = nvcc;
    picked->nvcc = cd_nvcc_at(picked->facts, nvcc.path);
    if (!picked->nvcc && nvcc.path && picked->os == CD_WINDOWS)
        picked->nvcc = cd_nvcc_at(picked->facts, cd_program_file(picked->arena, picked->os, nvcc.path));
    picked->toolkit = picked->nvcc ? cd_toolkit_at(picked->facts, picked->nvcc->toolkit) : NULL;
    picked->settings = settings_of(picked);
    resolve_options(picked, ccbin, arguments);
    resolve_folders(picked);
    cd_location runtime = cd_find_header(picked, picked->include_folders, "cuda_runtime.h");
    picked->headers = cd_headers_at(picked->facts, runtime.folder);
}

cd_toolchain *cd_with_toolkit(const cd_toolchain *picked, const cd_toolkit *toolkit)
{
    cd_toolchain *other = CD_NEW(picked->arena, cd_toolchain);
    *other = *picked;
    other->archs.capacity = other->archs.count;
    cd_choice nvcc = {.named = toolkit->nvcc, .source = picked->nvcc_choice.source, .path = toolkit->nvcc};
    cd_choice ccbin = picked->arguments.ccbin ? picked->compiler_choice : (cd_choice){0};
    cd_strings arguments =
        picked->tool == CD_TOOL_PYTORCH ? cd_torch_arguments(picked, toolkit->root) : picked->arguments.safe;
    cd_resolve_nvcc_run(other, nvcc, ccbin, arguments);
    other->options.compile_only = picked->options.compile_only;
    return other;
}

cd_toolchain *cd_resolve(cd_arena *arena, const cd_facts *facts, cd_tool tool)
{
    static void (*const resolvers[CD_TOOL_COUNT])(cd_toolchain *) = {cd_resolve_nvcc, cd_resolve_cmake,
                                                                     cd_resolve_msbuild, cd_resolve_pytorch};
    cd_toolchain *picked = CD_NEW(arena, cd_toolchain);
    *picked = (cd_toolchain){
        .arena = arena, .facts = facts, .env = &facts->environment, .os = facts->system.os, .tool = tool};
    CD_EACH (const char, arch, facts->build.archs)
        cd_add_arch(picked, arch, "--arch");
    CD_EACH (const char, name, facts->build.require)
        cd_add_need(picked, cd_component_named(name), "--require", false);
    resolvers[tool](picked);
    return picked;
}
