#include "input/kind.h"

#include <cjson/cJSON.h>

#include <string.h>

#define MARK(offset, bytes) offset, bytes, sizeof(bytes) - 1
#define UNPACK_IT "; unpack it first, as only zip, tar, gzip, xz, bzip2 and zstd are read"

static const struct {
    size_t offset;
    const char *bytes;
    size_t size;
    cd_kind kind;
} marks[] = {
    {MARK(30, "[Content_Types].xml"), {CD_NO_TEXT, "an Office document; save its text"}},
    {MARK(0, "PK\3\4"), {CD_PACKED, "a zip archive"}},
    {MARK(0, "PK\5\6"), {CD_PACKED, "a zip archive"}},
    {MARK(0, "\x1F\x8B"), {CD_PACKED, "a gzip file"}},
    {MARK(0, "\3757zXZ\0"), {CD_PACKED, "an xz file"}},
    {MARK(4, "1AY&SY"), {CD_PACKED, "a bzip2 file"}},
    {MARK(4, "\x17rE8P\x90"), {CD_PACKED, "a bzip2 file"}},
    {MARK(0, "\x28\xB5\x2F\xFD"), {CD_PACKED, "a zstd file"}},
    {MARK(0, "\x50\x2A\x4D\x18"), {CD_PACKED, "a zstd file"}},
    {MARK(257, "ustar\0"), {CD_PACKED, "a tar archive"}},
    {MARK(257, "ustar  \0"), {CD_PACKED, "a tar archive"}},
    {MARK(0, "7z\xBC\xAF"), {CD_NO_TEXT, "a 7-Zip archive" UNPACK_IT}},
    {MARK(0, "Rar!\x1A"), {CD_NO_TEXT, "a RAR archive" UNPACK_IT}},
    {MARK(0, "\x04\x22\x4D\x18"), {CD_NO_TEXT, "an LZ4 file" UNPACK_IT}},
    {MARK(0, "%PDF-"), {CD_NO_TEXT, "a PDF document; save its text"}},
    {MARK(0, "\xD0\xCF\x11\xE0"), {CD_NO_TEXT, "an Office document or a Windows installer"}},
    {MARK(0, "\x89PNG"), {CD_NO_TEXT, "a PNG image; copy the text instead"}},
    {MARK(0, "\xFF\xD8\xFF"), {CD_NO_TEXT, "a JPEG image; copy the text instead"}},
    {MARK(0, "GIF8"), {CD_NO_TEXT, "a GIF image; copy the text instead"}},
    {MARK(8, "WEBPVP8"), {CD_NO_TEXT, "a WebP image; copy the text instead"}},
    {MARK(0, "\177ELF"), {CD_NO_TEXT, "a program, a library or an object file"}},
    {MARK(0, "MZ\x90\0"), {CD_NO_TEXT, "a Windows program or DLL"}},
    {MARK(0, "!<arch>\n"), {CD_NO_TEXT, "a static library or a Debian package"}},
    {MARK(0, "SQLite format"), {CD_NO_TEXT, "an SQLite database"}},
    {MARK(0, "version https://git-lfs"), {CD_NO_TEXT, "a Git LFS pointer; fetch the file with `git lfs pull`"}},
};

/* Compressed or random data has such a control character in every tenth byte. NULs say nothing: UTF-16 is full of
   them, and so is a log that was truncated while it was written. */
static bool is_binary(const char *text, size_t size)
{
    enum { BYTES_PER_CONTROL = 25 };
    size_t controls = 0;
    for (const char *c = text; *c; c++)
        controls += (unsigned char)*c < ' ' && !strchr("\a\b\t\n\v\f\r\x1B", *c);
    return (size && !*text) || controls * BYTES_PER_CONTROL > size;
}

/* Inside its gzip, such a log starts with the number of its format. */
static bool is_msbuild_log(const char *name, cd_bytes head)
{
    return cd_ends_with_any_case(name, ".binlog") ||
           (head.size > 4 && head.data[0] > 1 && head.data[0] < '0' && memcmp(head.data + 1, "\0\0\0", 3) == 0);
}

/* A log of JSON lines has many values, and so is not one. A long document is cut off, and fails only near the cut. */
static bool is_one_json_value(const char *text)
{
    enum { LONG_DOCUMENT = 2048 };
    const char *end = text;
    cJSON *json = *text == '{' || *text == '[' ? cJSON_ParseWithOpts(text, &end, true) : NULL;
    bool is_one = json || (end - text > LONG_DOCUMENT && !cd_starts_with(end, "{"));
    cJSON_Delete(json);
    return is_one;
}

static cd_kind kind_of_text(const char *text, size_t size)
{
    if (is_binary(text, size))
        return (cd_kind){CD_DOUBTFUL_TEXT, "binary data"};
    text += strspn(text, " \t\r\n");
    if (*text == '{' && cd_contains(text, "\"schema_version\"") && cd_contains(text, "\"cudadoctor\""))
        return (cd_kind){CD_REPORT_TEXT, "a cudadoctor report; open it with `cudadoctor check --from`"};
    if (*text == '<' && (cd_contains(text, "<!doctype html") || cd_contains(text, "<html") ||
                         cd_contains(text, "<head") || cd_contains(text, "<body")))
        return (cd_kind){CD_DOUBTFUL_TEXT,
                         "a web page (HTML), such as a sign-in page; download the raw file in a browser"};
    if (cd_starts_with(text, "<?xml"))
        return (cd_kind){CD_DOUBTFUL_TEXT, "an XML document, such as a server's error"};
    if (is_one_json_value(text))
        return (cd_kind){CD_DOUBTFUL_TEXT, "a JSON document, such as a server's error"};
    return (cd_kind){CD_PLAIN_TEXT, NULL};
}

cd_kind cd_kind_of(cd_host *host, const char *name, cd_bytes head)
{
    for (size_t i = 0; i < CD_COUNT(marks); i++)
        if (head.size >= marks[i].offset + marks[i].size &&
            memcmp(head.data + marks[i].offset, marks[i].bytes, marks[i].size) == 0)
            return marks[i].kind;
    if (is_msbuild_log(name, head))
        return (cd_kind){CD_NO_TEXT, "an MSBuild binary log; `msbuild FILE.binlog -noconlog -flp:logfile=build.log` "
                                     "writes its text to build.log"};

    cd_arena *scratch = cd_arena_create();
    /* A byte-order mark alone is an empty text. */
    size_t size = head.size > strlen("\xEF\xBB\xBF") ? head.size : 0;
    const char *text = size ? cd_lower(scratch, cd_decode_text(host, scratch, head)) : "";
    cd_kind kind = kind_of_text(text, size);
    cd_arena_destroy(scratch);
    return kind;
}
