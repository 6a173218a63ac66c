/* Which tools a build picks, and why. Pure: it reads only the facts. */
#ifndef CUDADOCTOR_CORE_TOOLCHAIN_H
#define CUDADOCTOR_CORE_TOOLCHAIN_H

#include "compilers/nvcc/options.h"
#include "core/facts.h"

/* How one program was chosen. */
typedef struct cd_choice {
    const char *named;    /* as it was written; NULL if nothing named it */
    const char *source;   /* reads after "from": "PATH", "--nvcc", "CUDACXX", "the command line", "CMakeCache.txt" */
    const char *variable; /* the variable that named it, if one did */
    bool from_file;       /* a project, cache, options file or log named it, which is not enough to start it */
    const char *path;     /* where that leads, even if nothing is there; NULL if a search found nothing */
} cd_choice;

typedef struct cd_need {
    const cd_component *component;
    const char *source; /* "--require", "-lcublas", "CMakeLists.txt:12" */
    bool uncertain;     /* under a condition that could not be decided: at most a warning */
} cd_need;

typedef struct cd_toolchain {
    cd_arena *arena;
    const cd_facts *facts;
    const cd_env *env;
    cd_os os;
    cd_tool tool;
    bool available; /* this build tool is installed */

    cd_choice nvcc_choice;
    const cd_nvcc *nvcc;     /* each pointer is NULL where the build finds none, or it is unknown */
    const cd_nvcc *settings; /* whose folders count: `nvcc`, or the real one behind a link that is cut off */
    const cd_toolkit *toolkit;
    const cd_headers *headers;

    cd_choice compiler_choice;
    cd_strings compiler_folders; /* where a bare name is searched for */
    const cd_compiler *compiler;

    cd_nvcc_options options;   /* all that nvcc gets: variables, a wrapper's additions and the command line */
    cd_nvcc_options arguments; /* only the command line, which the trial repeats */
    CD_LIST(cd_arch) archs;
    int standard; /* 17; 0 for nvcc's default */
    const char *standard_source;
    CD_LIST(cd_need) needs;

    cd_strings program_folders; /* each in the order of search */
    cd_strings include_folders;
    cd_strings library_folders;   /* the linker's */
    cd_strings component_folders; /* where this build finds a component's library; CMake searches by itself */
} cd_toolchain;

/* The build's own options (--nvcc, --arch, ...) apply to every tool; its exact command line only to nvcc. */
cd_toolchain *cd_resolve(cd_arena *arena, const cd_facts *facts, cd_tool tool);

/* One per build tool. Each finds `arena` to `tool` set, with `archs` and `needs` from the options, and calls
   cd_resolve_nvcc_run; it may then adjust the result. */
void cd_resolve_nvcc(cd_toolchain *picked);
void cd_resolve_cmake(cd_toolchain *picked);
void cd_resolve_msbuild(cd_toolchain *picked);
void cd_resolve_pytorch(cd_toolchain *picked);

/* Works out all that follows when a tool starts `nvcc` with `-ccbin ccbin` (if named) and further `arguments`. */
void cd_resolve_nvcc_run(cd_toolchain *picked, cd_choice nvcc, cd_choice ccbin, cd_strings arguments);
/* Windows' part of that: turns compiler_choice.named (NULL without -ccbin) into `path`, `source` and `compiler`, and
   appends cl.exe's own include and library folders. */
void cd_resolve_cl(cd_toolchain *picked);

/* The program that `named` stands for: a path, or a name on PATH. An empty choice if `named` is NULL. */
cd_choice cd_choose(const cd_toolchain *picked, const char *named, const char *source);
cd_choice cd_choose_by_variable(const cd_toolchain *picked, const char *variable);
cd_choice cd_choose_from_path(const cd_toolchain *picked, const char *name);
/* Whether it names a path that was never looked at, as when a saved report is asked about another build. */
bool cd_is_undescribed(const cd_toolchain *picked, const cd_choice *choice);
/* Whether the facts can show that a program is not on PATH. */
bool cd_knows_path(const cd_toolchain *picked);
/* The value of a variable; NULL if unset or empty. */
const char *cd_variable_of(const cd_toolchain *picked, const char *name);

void cd_add_need(cd_toolchain *picked, const cd_component *component, const char *source, bool uncertain);
const cd_need *cd_need_of(const cd_toolchain *picked, const cd_component *component);
/* Takes any spelling; one that is no architecture is kept as CD_ARCH_INVALID. */
void cd_add_arch(cd_toolchain *picked, const char *spelled, const char *source);

typedef struct cd_location {
    cd_answer found;
    const char *folder;
    const char *path;
} cd_location;

cd_location cd_find_header(const cd_toolchain *picked, cd_strings folders, const char *header);
cd_location cd_find_library(const cd_toolchain *picked, cd_strings folders, const char *library);
/* Whether this build finds both the header and the library. */
cd_answer cd_has_component(const cd_toolchain *picked, const cd_component *component);

/* What nvcc links by itself: none for a build that only compiles. */
cd_strings cd_runtime_libraries(const cd_toolchain *picked);
/* The toolkit's folder that holds those, where nvcc does not search it, as with pip's wheels; else NULL. */
const char *cd_hidden_runtime_folder(const cd_toolchain *picked);

/* The roots that a value of CUDA_HOME may have meant, if it is a list, holds quotes or names what lies below one. */
cd_strings cd_root_guesses(cd_arena *arena, cd_os os, const char *value);

/* The headers that an nvcc uses when a build adds no folders. */
const cd_headers *cd_own_headers(const cd_facts *facts, const cd_toolkit *toolkit);

/* Why a host compiler does not work with a toolkit. */
typedef enum {
    CD_FITS,
    CD_TOO_NEW,
    CD_TOO_OLD,
    CD_WRONG_FAMILY,
    CD_CLASHES_WITH_GLIBC,
    CD_CLASHES_WITH_LIBSTDCXX
} cd_fit;

/* `headers` may be NULL. Unknown facts give CD_FITS. */
cd_fit cd_compiler_fit(const cd_toolkit *toolkit, const cd_headers *headers, const cd_compiler *compiler);
/* From the installed host_config.h, or else from a table, and then with no line. */
cd_limit cd_limit_for(const cd_toolkit *toolkit, const cd_headers *headers, cd_family family);
/* Whether it is beyond what this release shipped with, whatever its host_config.h says now. */
bool cd_is_newer_than_nvcc(const cd_toolkit *toolkit, const cd_compiler *compiler);
bool cd_clashes_with_glibc(const cd_headers *headers, cd_version glibc);
/* For advice; each is unknown if no known release will do. 0 stands for any architecture or standard. */
cd_version cd_first_release_for(const cd_compiler *compiler);
cd_version cd_first_release_with(int arch, int standard);
cd_version cd_last_release_with(int arch);
cd_answer cd_toolkit_has_arch(const cd_toolkit *toolkit, const cd_arch *arch);
cd_answer cd_toolkit_has_standard(const cd_toolkit *toolkit, int standard);
/* The path at which nvcc finds one of its programs, such as ptxas, or NULL. */
const char *cd_find_part(const cd_toolchain *picked, const char *name);
/* The names of those that this build reaches. */
cd_strings cd_parts_run_by(const cd_toolchain *picked);
/* The toolkit's programs and files that a compile needs and this build will not find. */
cd_strings cd_missing_parts(const cd_toolchain *picked);

/* The installed GCC or Clang that suits this toolkit best, or NULL. */
const cd_compiler *cd_best_compiler(const cd_facts *facts, const cd_toolkit *toolkit, const cd_headers *headers);
/* The installed toolkit, other than the picked one, that meets this build's needs best, or NULL. With `must_fit`,
   only one that accepts the picked host compiler. */
const cd_toolkit *cd_best_toolkit(const cd_toolchain *picked, bool must_fit);
/* The same build, if it ran that toolkit's nvcc. */
cd_toolchain *cd_with_toolkit(const cd_toolchain *picked, const cd_toolkit *toolkit);

/* "CUDA 12.4" and "GCC 14.2" */
const char *cd_toolkit_title(cd_arena *arena, const cd_toolkit *toolkit);
const char *cd_compiler_title(cd_arena *arena, const cd_compiler *compiler);

#endif
