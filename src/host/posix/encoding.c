#include "system.h"

#include "base/utf8.h"

static const char replacement[] = {'\xEF', '\xBF', '\xBD'};

static iconv_t converter_from(cd_real_host *system, cd_encoding from)
{
    static const char *const names[] = {[CD_UTF8] = "UTF-8", [CD_UTF16_LE] = "UTF-16LE", [CD_UTF16_BE] = "UTF-16BE"};
    if (!system->converters[from]) {
        iconv_t opened = iconv_open("UTF-8", names[from]);
        system->converters[from] = (intptr_t)opened == -1 ? NULL : opened;
    }
    return system->converters[from];
}

void cd_close_converters(cd_real_host *system)
{
    for (size_t i = 0; i < CD_COUNT(system->converters); i++)
        if (system->converters[i])
            iconv_close(system->converters[i]);
}

/* glibc passes on numbers above U+10FFFF, which readers of JSON and XML reject. Returns the new size. */
static size_t replace_beyond_unicode(char *text, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        if (bytes[at] < 0xF4 || (bytes[at] == 0xF4 && bytes[at + 1] < 0x90)) {
            text[kept++] = text[at++];
            continue;
        }
        for (at++; at < size && cd_is_trail_byte(text[at]);)
            at++;
        memcpy(text + kept, replacement, sizeof replacement);
        kept += sizeof replacement;
    }
    return kept;
}

static size_t to_utf8(cd_host *host, cd_encoding from, const char *in, size_t size, size_t *used, char *out,
                      size_t room)
{
    iconv_t converter = converter_from(cd_real_host_of(host), from);
    *used = converter ? 0 : size;
    if (!converter) {
        cd_fail(host, "The C library has no converter for this encoding");
        return 0;
    }
    char *source = (char *)in;
    char *target = out;
    size_t unit = from == CD_UTF8 ? 1 : 2;
    while (iconv(converter, &source, &size, &target, &room) == (size_t)-1 && errno == EILSEQ &&
           room >= sizeof replacement) {
        memcpy(target, replacement, sizeof replacement);
        target += sizeof replacement;
        room -= sizeof replacement;
        source += unit;
        size -= unit;
    }
    *used = (size_t)(source - in);
    return from == CD_UTF8 ? replace_beyond_unicode(out, (size_t)(target - out)) : (size_t)(target - out);
}

void cd_install_encoding(cd_host *host)
{
    host->to_utf8 = to_utf8;
}
