#include "explain/explain.h"
#include "cli/input.h"
#include "machine/system/system.h"

#include <string.h>

/* CMake 3.26 replaced the second with the first. */
static const char *const cmake_logs[] = {"CMakeFiles/CMakeConfigureLog.yaml", "CMakeFiles/CMakeError.log",
                                         "CMakeConfigureLog.yaml", "CMakeError.log"};

static const char *log_in_folder(cd_app *app, const char *folder)
{
    for (size_t i = 0; i < CD_COUNT(cmake_logs); i++) {
        const char *path = cd_path_join(app->arena, app->host->os, folder, cmake_logs[i]);
        if (app->host->file_kind(app->host, path) != CD_KIND_MISSING)
            return path;
    }
    cd_complain(app, "%s is a folder with no %s or %s; name a log, or a folder in which CMake has run", folder,
                cmake_logs[0], cmake_logs[1]);
    return NULL;
}

typedef struct log_sink {
    cd_log_reader *reader;
    bool has_data;
    bool is_packed;
} log_sink;

/* CI systems hand out logs as .zip or .gz, and such a file would pass for a log with no cause. */
static bool feed(void *context, const char *data, size_t size)
{
    log_sink *sink = context;
    if (!sink->has_data && size >= 4)
        sink->is_packed = memcmp(data, "PK\3\4", 4) == 0 || memcmp(data, "\x1F\x8B\x08", 3) == 0;
    sink->has_data = sink->has_data || size > 0;
    cd_log_feed(sink->reader, data, size);
    return !sink->is_packed;
}

bool cd_load_log(cd_app *app, const char *source, cd_log_facts *log)
{
    if (!cd_equals(source, "-") && !cd_is_url(source) && app->host->file_kind(app->host, source) == CD_KIND_FOLDER)
        source = log_in_folder(app, source);
    if (!source)
        return false;

    log_sink sink = {cd_log_open(app->host, app->arena)};
    if (!cd_read_source(app, source, (cd_sink){feed, &sink}))
        return false;
    *log = (cd_log_facts){.name = cd_source_name(app->arena, source)};
    if (sink.is_packed) {
        cd_complain(app, "%s is compressed; unpack it first", log->name);
        return false;
    }
    if (!sink.has_data)
        cd_complain(app, "%s is empty; compilers write to standard error, so save the log with 2>&1", log->name);
    cd_log_close(sink.reader, log);
    return true;
}

int cd_command_explain(cd_app *app)
{
    cd_facts *facts = CD_NEW(app->arena, cd_facts);
    facts->system.os = app->host->os;
    cd_facts here = {0};
    cd_probe_system(
        &(cd_survey){.arena = app->arena, .host = app->host, .os = app->host->os, .facts = &here, .env = app->env});
    facts->system.shell = here.system.shell;
    facts->system.name = here.system.name;
    facts->system.package_manager = here.system.package_manager;
    facts->system.administrator = here.system.administrator;
    /* A fix adds to these flags, and must not replace them. */
    const char *flags = cd_env_get(&app->env, app->host->os, "NVCC_APPEND_FLAGS");
    if (flags)
        cd_env_set(app->arena, &facts->environment, app->host->os, "NVCC_APPEND_FLAGS", flags);
    if (!cd_load_log(app, app->options.operands.count > 0 ? app->options.operands.items[0] : "-", &facts->log))
        return CD_EXIT_TROUBLE;

    cd_diagnosis diagnosis = {.facts = facts, .findings = cd_explain_log(app->arena, &facts->log, facts)};
    return cd_emit(app, &diagnosis);
}
