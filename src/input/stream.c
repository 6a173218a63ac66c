#include "input/stream.h"

#include <string.h>

static cd_bytes fetch(cd_byte_stream *stream)
{
    cd_bytes piece = stream->has_ended ? (cd_bytes){"", 0} : stream->fetch(stream);
    stream->has_ended = !piece.size;
    return piece;
}

cd_bytes cd_peek_head(cd_byte_stream *stream)
{
    size_t size = 0;
    while (size < CD_HEAD_BYTES && !stream->has_ended) {
        cd_bytes piece = fetch(stream);
        size_t taken = piece.size < CD_HEAD_BYTES - size ? piece.size : CD_HEAD_BYTES - size;
        memcpy(stream->head + size, piece.data, taken);
        size += taken;
        stream->pending[1] = (cd_bytes){piece.data + taken, piece.size - taken};
    }
    stream->head[size] = '\0';
    stream->pending[0] = (cd_bytes){stream->head, size, !stream->has_ended};
    return stream->pending[0];
}

cd_bytes cd_next_piece(cd_byte_stream *stream)
{
    for (size_t i = 0; i < CD_COUNT(stream->pending); i++) {
        cd_bytes piece = stream->pending[i];
        stream->pending[i].size = 0;
        if (piece.size)
            return piece;
    }
    return fetch(stream);
}
