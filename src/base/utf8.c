#include "base/utf8.h"

cd_character cd_character_at(const char *text, size_t size)
{
    static const cd_character stray = {CD_REPLACEMENT_CHARACTER, 1, false};
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];
    if (lead < 0x80)
        return (cd_character){lead, 1, true};
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || length > size)
        return stray;

    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!cd_is_trail_byte(text[i]))
            return stray;
        code = code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool is_valid = code >= least_of_length[length] && code <= 0x10FFFF && !is_surrogate;
    return is_valid ? (cd_character){code, length, true} : stray;
}

bool cd_is_control(uint32_t code)
{
    bool steers_layout = code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
                         (code >= 0x2066 && code <= 0x2069);
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || steers_layout;
}
