#include "cli/input.h"
#include "doctor/facts_json.h"
#include "report/report.h"

enum { PIECE_SIZE = 64 * 1024 };

const char *cd_source_name(cd_arena *arena, const char *source)
{
    cd_url url;
    if (cd_is_url(source))
        return cd_parse_url(arena, source, &url) ? "the URL" : cd_url_text(arena, &url);
    return cd_equals(source, "-") ? "standard input" : source;
}

static const char *read_url(cd_app *app, const char *source, cd_sink sink)
{
    cd_request request = {.timeout_seconds = app->options.build.timeout_seconds, .sink = sink};
    const char *problem = cd_parse_url(app->arena, source, &request.url);
    return problem ? problem : cd_download(app->host, app->arena, &app->env, request);
}

static const char *read_stream(cd_host *host, cd_arena *arena, const char *path, cd_sink sink)
{
    cd_input *input = host->open_input(host, path);
    if (!input)
        return host->last_error(host, arena);
    char *piece = cd_alloc(arena, PIECE_SIZE);
    ptrdiff_t size = 0;
    do
        size = host->read_input(host, input, piece, PIECE_SIZE);
    while (size > 0 && sink.take(sink.context, piece, (size_t)size));
    const char *problem = size < 0 ? host->last_error(host, arena) : NULL;
    host->close_input(host, input);
    return problem;
}

bool cd_read_source(cd_app *app, const char *source, cd_sink sink)
{
    const char *problem = cd_is_url(source)
                              ? read_url(app, source, sink)
                              : read_stream(app->host, app->arena, cd_equals(source, "-") ? NULL : source, sink);
    if (problem)
        cd_complain(app, "cannot read %s: %s", cd_source_name(app->arena, source), problem);
    return !problem;
}

cJSON *cd_load_report(cd_app *app, const char *source)
{
    cd_collector content = {.bytes = {.arena = app->arena}, .limit = CD_REPORT_LIMIT};
    if (!cd_read_source(app, source, cd_collect_in(&content)))
        return NULL;
    const char *problem = "is too large: a report has at most 16 MB";
    cJSON *report = NULL;
    if (!content.overflowed) {
        cd_bytes bytes = {cd_buffer_text(&content.bytes), content.bytes.length};
        report = cd_parse_report(app->arena, cd_decode_text(app->host, app->arena, bytes), &problem);
    }
    if (!report)
        cd_complain(app, "%s %s", cd_source_name(app->arena, source), problem);
    return report;
}

cd_facts *cd_load_facts(cd_app *app, const char *source)
{
    cJSON *report = cd_load_report(app, source);
    if (!report)
        return NULL;
    /* A report that says nothing of its owner may be from this machine, so cd_emit then asks the machine. */
    if (cd_json_flag(report, "redacted") || cd_json_member(report, "personal")) {
        cd_personal *personal = CD_NEW(app->arena, cd_personal);
        *personal = cd_saved_personal(app->arena, report);
        app->saved_personal = personal;
    }
    const char *problem = NULL;
    cd_facts *facts = cd_facts_from_json(app->arena, cd_json_member(report, "facts"), &problem);
    cJSON_Delete(report);
    return facts;
}
