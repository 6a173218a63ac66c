#include "base/base.h"

#include <string.h>

enum { MAX_PARTS = 4 };

cd_version cd_version_parse(const char *text)
{
    int numbers[MAX_PARTS] = {0};
    int parts = 0;
    while (text && cd_is_digit(*text) && parts < MAX_PARTS) {
        numbers[parts++] = cd_leading_number(text);
        text = cd_after_prefix(text + strspn(text, "0123456789"), ".");
    }
    return (cd_version){numbers[0], numbers[1], numbers[2], numbers[3], parts};
}

cd_version cd_version_of(int major, int minor)
{
    return (cd_version){.major = major, .minor = minor, .parts = 2};
}

bool cd_version_known(cd_version version)
{
    return version.parts > 0;
}

int cd_version_compare(cd_version a, cd_version b)
{
    const int left[MAX_PARTS] = {a.major, a.minor, a.patch, a.build};
    const int right[MAX_PARTS] = {b.major, b.minor, b.patch, b.build};
    for (int i = 0; i < MAX_PARTS; i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

bool cd_version_at_least(cd_version version, int major, int minor)
{
    return cd_version_known(version) && cd_version_compare(version, cd_version_of(major, minor)) >= 0;
}

bool cd_version_below(cd_version version, int major, int minor)
{
    return cd_version_known(version) && !cd_version_at_least(version, major, minor);
}

bool cd_releases_differ(cd_version a, cd_version b)
{
    return cd_version_known(a) && cd_version_known(b) && (a.major != b.major || a.minor != b.minor);
}

const char *cd_version_text(cd_arena *arena, cd_version version)
{
    const int numbers[MAX_PARTS] = {version.major, version.minor, version.patch, version.build};
    cd_buffer out = {.arena = arena};
    for (int i = 0; i < version.parts && i < MAX_PARTS; i++)
        cd_put_format(&out, "%s%d", i ? "." : "", numbers[i]);
    return cd_or(out.text, "?");
}

const char *cd_release_text(cd_arena *arena, cd_version version)
{
    if (version.parts > 2)
        version.parts = 2;
    return cd_version_text(arena, version);
}
