#include "system.h"

#include "base/utf8.h"

enum { UNITS_AT_ONCE = 8192, LONGEST_PLAIN_PATH = MAX_PATH - 13 };

static wchar_t *widen_part(cd_arena *arena, UINT code_page, const char *text, size_t size, int *length)
{
    wchar_t *wide = cd_alloc(arena, (size + 1) * sizeof *wide);
    *length = size ? MultiByteToWideChar(code_page, 0, text, (int)size, wide, (int)size) : 0;
    return wide;
}

wchar_t *cd_widen(cd_arena *arena, const char *text)
{
    int length = 0;
    return text ? widen_part(arena, CP_UTF8, text, strlen(text), &length) : NULL;
}

const char *cd_narrow(cd_arena *arena, const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = cd_alloc(arena, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

const char *cd_from_code_page(cd_arena *arena, UINT code_page, const char *text, size_t size)
{
    int length = 0;
    wchar_t *wide = widen_part(arena, code_page, text, size, &length);
    int kept = 0;
    for (int i = 0; i < length; i++)
        if (wide[i])
            wide[kept++] = wide[i];
    wide[kept] = L'\0';
    return cd_narrow(arena, wide);
}

wchar_t *cd_wide_path(cd_arena *arena, const char *path)
{
    wchar_t *given = cd_widen(arena, cd_or(path, ""));
    DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = cd_alloc(arena, ((size_t)room + 1) * sizeof *full);
    DWORD length = room ? GetFullPathNameW(given, room, full, NULL) : 0;
    if (!length || length >= room)
        return given;
    if (length <= LONGEST_PLAIN_PATH)
        return full;
    const char *text = cd_narrow(arena, full);
    if (cd_starts_with(text, "\\\\?\\") || cd_starts_with(text, "\\\\.\\"))
        return full;
    const char *share = cd_after_prefix(text, "\\\\");
    return cd_widen(arena, cd_format(arena, "\\\\?\\%s%s", share ? "UNC\\" : "", cd_or(share, text)));
}

const char *cd_plain_path(cd_arena *arena, const wchar_t *path)
{
    const char *text = cd_narrow(arena, path);
    const char *rest = cd_or(cd_after_prefix(text, "\\\\?\\"), cd_after_prefix(text, "\\??\\"));
    if (cd_starts_with(rest, "UNC\\"))
        return cd_format(arena, "\\\\%s", cd_after_prefix(rest, "UNC\\"));
    if (!rest)
        return text;
    return rest[0] && rest[1] == ':' ? rest : cd_format(arena, "\\\\?\\%s", rest);
}

static size_t without_incomplete_character(const char *text, size_t size)
{
    for (size_t have = 1; have <= 3 && have <= size; have++) {
        unsigned char byte = (unsigned char)text[size - have];
        if (cd_is_trail_byte((char)byte))
            continue;
        size_t needed = byte >= 0xF0 ? 4 : byte >= 0xE0 ? 3 : byte >= 0xC0 ? 2 : 1;
        return have < needed ? size - have : size;
    }
    return size;
}

/* Fills `units` with whole characters, from at most `most` units of the input. */
static int take_units(cd_encoding from, const char *in, size_t size, size_t most, wchar_t *units, size_t *used)
{
    if (from == CD_UTF8) {
        *used = without_incomplete_character(in, size < most ? size : most);
        return *used ? MultiByteToWideChar(CP_UTF8, 0, in, (int)*used, units, UNITS_AT_ONCE) : 0;
    }
    const unsigned char *bytes = (const unsigned char *)in;
    size_t high = from == CD_UTF16_LE;
    size_t count = size / 2 < most ? size / 2 : most;
    for (size_t i = 0; i < count; i++)
        units[i] = (wchar_t)(bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
    if (count && IS_HIGH_SURROGATE(units[count - 1]))
        count--;
    *used = 2 * count;
    return (int)count;
}

static size_t to_utf8(cd_host *host, cd_encoding from, const char *in, size_t size, size_t *used, char *out,
                      size_t room)
{
    (void)host;
    wchar_t units[UNITS_AT_ONCE];
    size_t length = 0;
    size_t most = UNITS_AT_ONCE;
    *used = 0;
    while (most) {
        size_t taken = 0;
        int count = take_units(from, in + *used, size - *used, most, units, &taken);
        if (!count)
            break;
        int needed = WideCharToMultiByte(CP_UTF8, 0, units, count, NULL, 0, NULL, NULL);
        if ((size_t)needed > room - length) {
            most = most > 8 ? most / 2 : most - 1;
            continue;
        }
        length += (size_t)WideCharToMultiByte(CP_UTF8, 0, units, count, out + length, needed, NULL, NULL);
        *used += taken;
    }
    return length;
}

void cd_install_encoding(cd_host *host)
{
    host->to_utf8 = to_utf8;
}
