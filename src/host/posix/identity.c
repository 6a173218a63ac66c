/* What the system says of itself, its user and this process. */
#include "system.h"

#include <limits.h>
#include <pwd.h>
#include <sys/utsname.h>

static cd_env environment(cd_host *host, cd_arena *arena)
{
    (void)host;
    cd_env env = {.known = true};
    for (char **entry = environ; entry && *entry; entry++)
        cd_env_add_entry(arena, &env, *entry);
    return env;
}

static const char *current_folder(cd_host *host, cd_arena *arena)
{
    char path[PATH_MAX];
    if (getcwd(path, sizeof path))
        return cd_copy(arena, path);
    cd_fail_with_errno(host);
    return NULL;
}

static const char *own_path(cd_host *host, cd_arena *arena)
{
    return host->link_target(host, arena, "/proc/self/exe");
}

/* For a script, "exe" names the interpreter and "comm" the script; but only "comm" is readable across users. */
static const char *parent_program(cd_host *host, cd_arena *arena)
{
    int parent = (int)getppid();
    const char *program = host->link_target(host, arena, cd_format(arena, "/proc/%d/exe", parent));
    if (program)
        return cd_replace(arena, cd_path_name(arena, CD_LINUX, program), " (deleted)", "");
    const char *name = cd_read_text(host, arena, cd_format(arena, "/proc/%d/comm", parent), NAME_MAX);
    return name ? cd_trim(arena, name) : NULL;
}

static const char *glibc_version(cd_arena *arena)
{
    char text[64] = "";
#ifdef _CS_GNU_LIBC_VERSION
    confstr(_CS_GNU_LIBC_VERSION, text, sizeof text);
#endif
    return cd_copy(arena, cd_after_prefix(text, "glibc "));
}

static cd_identity identity(cd_host *host, cd_arena *arena)
{
    (void)host;
    cd_identity found = {.libc_version = glibc_version(arena), .is_administrator = geteuid() == 0};
    const struct passwd *account = getpwuid(geteuid());
    if (account) {
        found.user = cd_copy(arena, account->pw_name);
        found.home = cd_copy(arena, account->pw_dir);
    }
    struct utsname kernel;
    if (uname(&kernel) == 0) {
        found.machine = cd_copy(arena, kernel.nodename);
        found.processor = cd_copy(arena, kernel.machine);
        found.release = cd_copy(arena, kernel.release);
    }
    return found;
}

void cd_install_identity(cd_host *host)
{
    host->environment = environment;
    host->current_folder = current_folder;
    host->own_path = own_path;
    host->parent_program = parent_program;
    host->identity = identity;
}
