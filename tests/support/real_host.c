#include "real_host.h"

#include <string.h>

int real_host_set_up(void **state)
{
    cd_arena *arena = cd_arena_create();
    real_host *real = CD_NEW(arena, real_host);
    cd_host *host = cd_host_open();
    cd_env env = host->environment(host, arena);
    const char *temp = cd_or(cd_env_get(&env, host->os, host->os == CD_WINDOWS ? "TEMP" : "TMPDIR"), "/tmp");
    *real = (real_host){host, arena, host->make_scratch(host, arena, host->real_path(host, arena, temp))};
    *state = real;
    return real->folder ? 0 : -1;
}

int real_host_tear_down(void **state)
{
    real_host *real = *state;
    cd_host_close(real->host);
    cd_host *again = cd_host_open();
    bool is_gone = again->file_kind(again, real->folder) == CD_KIND_MISSING;
    cd_host_close(again);
    cd_arena_destroy(real->arena);
    return is_gone ? 0 : -1;
}

const char *real_path_of(const real_host *real, const char *name)
{
    return cd_path_join(real->arena, real->host->os, real->folder, name);
}

const char *real_write(const real_host *real, const char *name, const char *text)
{
    const char *path = real_path_of(real, name);
    if (!real->host->write_file(real->host, path, text, strlen(text)))
        fail_msg("%s: %s", path, real_error(real));
    return path;
}

const char *real_read(const real_host *real, const char *name)
{
    return cd_or(cd_read_text(real->host, real->arena, real_path_of(real, name), 1024 * 1024), "(unreadable)");
}

const char *real_names(const real_host *real)
{
    cd_strings names = {0};
    assert_true(real->host->list_folder(real->host, real->arena, real->folder, &names));
    cd_strings_sort(&names);
    return cd_join(real->arena, names, " ");
}

const char *real_error(const real_host *real)
{
    return real->host->last_error(real->host, real->arena);
}

cd_job real_run(const real_host *real, cd_job job)
{
    real->host->start_job(real->host, real->arena, &job);
    real->host->wait_for_job(real->host, &job);
    return job;
}
