#include "input/source.h"
#include "net/net.h"

typedef struct open_file {
    cd_host *host;
    cd_arena *arena;
    cd_input *input;
    char piece[CD_PIECE_BYTES];
} open_file;

const char *cd_source_name(cd_arena *arena, const char *text)
{
    cd_url url;
    if (cd_is_url(text))
        return cd_parse_url(arena, text, &url) ? "the URL" : cd_url_text(arena, &url);
    return cd_equals(text, "-") ? "standard input" : text;
}

static cd_bytes fetch_from_download(cd_byte_stream *stream)
{
    return cd_receive(stream->source, &stream->problem);
}

static const char *visit_url(cd_host *host, cd_arena *arena, cd_source source, cd_file_visitor visitor)
{
    cd_request request = {.timeout_seconds = source.timeout_seconds};
    const char *problem = cd_parse_url(arena, source.text, &request.url);
    cd_exchange *download = problem ? NULL : cd_start_download(host, arena, source.env, request, &problem);
    if (!download)
        return problem;
    cd_byte_stream stream = {fetch_from_download, download};
    problem = cd_visit_files(host, arena, cd_source_name(arena, source.text), &stream, visitor);
    cd_end_exchange(download);
    return problem;
}

static cd_bytes fetch_from_file(cd_byte_stream *stream)
{
    open_file *file = stream->source;
    ptrdiff_t size = file->host->read_input(file->host, file->input, file->piece, sizeof file->piece);
    if (size < 0)
        stream->problem = file->host->last_error(file->host, file->arena);
    return (cd_bytes){file->piece, size < 0 ? 0 : (size_t)size};
}

const char *cd_visit_source(cd_host *host, cd_arena *arena, cd_source source, cd_file_visitor visitor)
{
    if (cd_is_url(source.text))
        return visit_url(host, arena, source, visitor);
    open_file *file = CD_NEW(arena, open_file);
    file->host = host;
    file->arena = arena;
    file->input = host->open_input(host, cd_equals(source.text, "-") ? NULL : source.text);
    if (!file->input)
        return host->last_error(host, arena);
    cd_byte_stream stream = {fetch_from_file, file};
    const char *problem = cd_visit_files(host, arena, cd_source_name(arena, source.text), &stream, visitor);
    host->close_input(host, file->input);
    return problem;
}
