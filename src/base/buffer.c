#include "base/base.h"

#include <string.h>

void cd_put_part(cd_buffer *out, const char *text, size_t length)
{
    if (out->length + length >= out->capacity) {
        out->capacity = (out->length + length) * 2 + 16;
        char *larger = cd_alloc(out->arena, out->capacity);
        if (out->length)
            memcpy(larger, out->text, out->length);
        out->text = larger;
    }
    if (length)
        memcpy(out->text + out->length, text, length);
    out->length += length;
    out->text[out->length] = '\0';
}

void cd_put(cd_buffer *out, const char *text)
{
    if (text)
        cd_put_part(out, text, strlen(text));
}

void cd_put_char(cd_buffer *out, char c)
{
    cd_put_part(out, &c, 1);
}

void cd_put_format(cd_buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cd_put(out, cd_vformat(out->arena, format, arguments));
    va_end(arguments);
}

const char *cd_buffer_text(const cd_buffer *out)
{
    return cd_or(out->text, "");
}
