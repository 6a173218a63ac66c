/* A strict reading of URLs. libcurl is given one rebuilt from these parts, so it cannot see another host in it. */
#include <cudadoctor/net.h>

#include <string.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443, LARGEST_PORT = 65535, LARGEST_OCTET = 255 };

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

bool cd_is_url(const char *source)
{
    size_t scheme = 0;
    while (cd_is_letter(source[scheme]))
        scheme++;
    /* One letter is a drive. */
    return scheme > 1 && cd_starts_with(source + scheme, "://");
}

static bool is_loopback_address(const char *host)
{
    const char *rest = cd_after_prefix(host, "127");
    for (int i = 0; rest && i < 3; i++) {
        size_t digits = *rest == '.' ? strspn(rest + 1, DIGITS) : 0;
        /* With a leading zero a number is octal, and "127.0.0.09" is a name to look up. */
        bool is_octet = digits && (digits == 1 || rest[1] != '0') && cd_leading_number(rest + 1) <= LARGEST_OCTET;
        rest = is_octet ? rest + 1 + digits : NULL;
    }
    return cd_equals(rest, "");
}

bool cd_is_loopback(const cd_url *url)
{
    return cd_equals(url->host, "localhost") || cd_equals(url->host, "[::1]") || is_loopback_address(url->host);
}

static bool parse_authority(cd_arena *arena, const char *authority, cd_url *url)
{
    size_t length = strspn(authority, LETTERS DIGITS ".-_");
    if (*authority == '[') {
        length = 1 + strspn(authority + 1, DIGITS "abcdef:.");
        if (authority[length++] != ']')
            return false;
    }
    url->host = cd_copy_part(arena, authority, length);
    const char *port = cd_after_prefix(authority + length, ":");
    url->port = port ? cd_leading_number(port) : url->secure ? HTTPS_PORT : HTTP_PORT;
    const char *end = port ? port + strspn(port, DIGITS) : authority + length;
    return length && !*end && url->port > 0 && url->port <= LARGEST_PORT;
}

static const char *escaped(cd_arena *arena, const char *text)
{
    cd_buffer out = {.arena = arena};
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c <= ' ' || *c >= 0x7F)
            cd_put_format(&out, "%%%02X", *c);
        else
            cd_put_char(&out, (char)*c);
    }
    return cd_buffer_text(&out);
}

const char *cd_parse_url(cd_arena *arena, const char *text, cd_url *url)
{
    text = cd_until(arena, cd_trim(arena, text), "#");
    *url = (cd_url){.secure = cd_starts_with_any_case(text, "https://")};
    if (!url->secure && !cd_starts_with_any_case(text, "http://"))
        return "it must start with https://";
    const char *rest = cd_after(text, "://");
    const char *authority = cd_lower(arena, cd_until(arena, rest, "/?"));
    if (strchr(authority, '@'))
        return "it must not hold a user name or a password";
    if (!parse_authority(arena, authority, url))
        return "its host or port is not valid";
    if (!url->secure && !cd_is_loopback(url))
        return "plain http is only for loopback; use https://";
    rest = escaped(arena, rest + strlen(authority));
    url->path = cd_until(arena, rest, "?");
    url->query = rest + strlen(url->path);
    return NULL;
}

const char *cd_url_authority(cd_arena *arena, const cd_url *url)
{
    bool is_usual = url->port == (url->secure ? HTTPS_PORT : HTTP_PORT);
    return is_usual ? url->host : cd_format(arena, "%s:%d", url->host, url->port);
}

const char *cd_url_text(cd_arena *arena, const cd_url *url)
{
    return cd_format(arena, "%s://%s%s", url->secure ? "https" : "http", cd_url_authority(arena, url), url->path);
}
