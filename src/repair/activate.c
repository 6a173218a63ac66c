/* Learns what a vcvars script does to an environment, by listing cmd's variables before and after it. */
#include "repair/activate.h"

#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 120, LARGEST_LISTING = 4 * 1024 * 1024 };

/* A batch file is read in the console's code page, so paths arrive in variables, and /u lists in UTF-16. The arguments
   stand in the text, because vcvars does not recognize -vcvars_ver=14.29 in the quotes that a job would add. */
static const char *listing_script(cd_arena *arena, cd_strings arguments)
{
    return cd_format(arena,
                     "@echo off\r\n"
                     "\"%%CUDADOCTOR_CMD%%\" /d /u /c set >\"%%~dp0before.txt\"\r\n"
                     "call \"%%CUDADOCTOR_VCVARS%%\" %s\r\n"
                     "if errorlevel 1 exit /b 1\r\n"
                     "\"%%CUDADOCTOR_CMD%%\" /d /u /c set >\"%%~dp0after.txt\"\r\n",
                     cd_quote_command(arena, CD_CMD, arguments));
}

static cd_env read_listing(cd_host *host, cd_arena *arena, const char *folder, const char *name)
{
    cd_env env = {0};
    cd_bytes bytes = {0};
    if (!host->read_file(host, arena, cd_path_join(arena, host->os, folder, name), LARGEST_LISTING, &bytes))
        return env;
    cd_buffer marked = {.arena = arena};
    cd_put(&marked, "\xFF\xFE");
    cd_put_part(&marked, bytes.data, bytes.size);
    cd_strings lines = cd_lines(arena, cd_decode_text(host, arena, (cd_bytes){marked.text, marked.length, false}));
    CD_EACH (const char, line, lines)
        if (line[0] != '=' && strchr(line, '='))
            cd_env_set(arena, &env, CD_WINDOWS, cd_until(arena, line, "="), cd_after(line, "="));
    return env;
}

static cd_env script_environment(cd_arena *arena, const cd_env *env, const char *vcvars)
{
    cd_env passed = cd_env_copy(arena, env);
    const char *windows = cd_or(cd_env_get(env, CD_WINDOWS, "SystemRoot"), "C:\\Windows");
    cd_env_set(arena, &passed, CD_WINDOWS, "CUDADOCTOR_CMD",
               cd_path_join(arena, CD_WINDOWS, windows, "System32/cmd.exe"));
    cd_env_set(arena, &passed, CD_WINDOWS, "CUDADOCTOR_VCVARS", vcvars);
    cd_env_set(arena, &passed, CD_WINDOWS, "VSCMD_SKIP_SENDTELEMETRY", "1");
    return passed;
}

static const char *telling_line(cd_arena *arena, const char *output)
{
    cd_strings lines = cd_words(arena, output, "\r\n");
    CD_EACH (const char, line, lines)
        if (cd_starts_with(line, "[ERROR"))
            return line;
    return lines.count ? lines.items[lines.count - 1] : "no output";
}

const char *cd_activate(cd_host *host, cd_arena *arena, const cd_change *change, int timeout_seconds, cd_env *env)
{
    const char *temp = cd_or(cd_env_get(env, host->os, "TEMP"), cd_env_get(env, host->os, "TMP"));
    const char *folder = host->make_scratch(host, arena, cd_or(temp, cd_env_get(env, host->os, "USERPROFILE")));
    const char *script = cd_path_join(arena, host->os, folder, "activate.bat");
    const char *text = listing_script(arena, change->arguments);
    if (!folder || !host->write_file(host, script, text, strlen(text)))
        return cd_format(arena, "cannot run %s: no temporary folder: %s", change->value, host->last_error(host, arena));

    cd_env passed = script_environment(arena, env, change->value);
    cd_job job = {.argv = CD_STRINGS(arena, script), .env = &passed, .folder = folder};
    job.timeout_ms = 1000 * (timeout_seconds ? timeout_seconds : DEFAULT_TIMEOUT_SECONDS);
    host->start_job(host, arena, &job);
    host->wait_for_job(host, &job);
    if (job.state != CD_JOB_EXITED)
        return cd_format(arena, "%s: %s", change->value, job.problem);

    cd_env before = read_listing(host, arena, folder, "before.txt");
    cd_env after = read_listing(host, arena, folder, "after.txt");
    if (job.exit_code || !before.count || !after.count)
        return cd_format(arena, "%s failed: %s", change->value, telling_line(arena, job.output));
    cd_changes changes = cd_env_differences(arena, host->os, &before, &after);
    CD_EACH (const cd_change, made, changes)
        cd_apply_change(arena, host->os, env, made);
    return NULL;
}

const cd_change *cd_activation_in(const cd_fix *fix)
{
    CD_EACH (const cd_change, change, fix->changes)
        if (change->kind == CD_ACTIVATE)
            return change;
    return NULL;
}
