/* Shared libraries that are loaded at run time, and stay loaded. */
#include "system.h"

#include <dlfcn.h>
#include <link.h>

typedef void (*any_function)(void);

static void *load_library(cd_host *host, const char *name)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        cd_fail(host, cd_or(dlerror(), "Cannot be loaded"));
    return library;
}

static any_function find_symbol(cd_host *host, void *library, const char *name)
{
    /* ISO C has no cast from an object pointer to a function pointer. */
    union {
        void *object;
        any_function function;
    } symbol = {dlsym(library, name)};
    if (!symbol.object)
        cd_fail(host, cd_or(dlerror(), "No such symbol"));
    return symbol.function;
}

static const char *library_path(cd_host *host, cd_arena *arena, void *library)
{
    struct link_map *loaded = NULL;
    if (dlinfo(library, RTLD_DI_LINKMAP, (void *)&loaded) == 0)
        return cd_copy(arena, loaded->l_name);
    cd_fail(host, cd_or(dlerror(), "Not loaded"));
    return NULL;
}

void cd_install_libraries(cd_host *host)
{
    host->load_library = load_library;
    host->find_symbol = find_symbol;
    host->library_path = library_path;
}
