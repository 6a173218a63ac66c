/* Finds credentials and hardware identifiers by their form, and then wherever else their values appear. */
#include "report/redaction.h"

#include <string.h>

enum {
    LONGEST_NAME = 80,
    LONGEST_LOGIN = 512,
    MOST_SECRETS = 200,
    SHORTEST_SECRET = 6,
    SHORTEST_RANDOM = 8,
    SHORTEST_TOKEN = 16,
    ALWAYS_RANDOM = 32
};

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define NAME_CHARS LETTERS DIGITS "_-"
#define VALUE_ENDS " \t\r\n\"'`"

typedef struct span {
    const char *start;
    size_t length;
} span;

typedef struct scanner {
    const char *text;
    const char *at;
    const char *url_end;
    bool is_argument;
} scanner;

static const span nothing = {"", 0};

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool holds_any(span text, const char *set)
{
    for (size_t i = 0; i < text.length; i++)
        if (is_one_of(text.start[i], set))
            return true;
    return false;
}

static cd_secrecy secrecy_of_word(span word)
{
    static const char *const telling[] = {"secret",     "password", "passwd",    "passphrase",
                                          "credential", "apikey",   "accesskey", "authorization"};
    for (size_t start = 0; start < word.length; start++) {
        for (size_t i = 0; i < CD_COUNT(telling); i++)
            if (cd_starts_with_any_case(word.start + start, telling[i]))
                return CD_SECRET;
        if (cd_is_listed(" token ", word.start + start, word.length - start))
            return CD_SECRET;
    }
    /* In capitals, nothing shows where a word starts: SSHKEY, DBPASS. */
    const char *end = word.start + word.length;
    if (word.length > 3 && (cd_is_listed(" key pwd ", end - 3, 3) || cd_starts_with(end - 4, "PASS")))
        return CD_MAYBE_SECRET;
    static const char doubtful[] = " key pass pw pwd auth cred creds license pat sig signature cookie bearer jwt dsn "
                                   "webhook serial uuid ";
    return cd_is_listed(doubtful, word.start, word.length) ? CD_MAYBE_SECRET : CD_NOT_SECRET;
}

cd_secrecy cd_secrecy_of(const char *name, size_t length)
{
    static const char about_a_secret[] = " file dir path sock size length len bits type count ";
    if (length > LONGEST_NAME || cd_is_listed(" pwd oldpwd ", name, length))
        return CD_NOT_SECRET;
    cd_secrecy secrecy = CD_NOT_SECRET;
    span word = nothing;
    for (size_t i = cd_starts_with(name, "-D") ? 2 : 0; i < length; i += word.length ? word.length : 1) {
        word = (span){name + i, 0};
        /* A capital after a small letter starts a word too: privateKey. */
        while (i + word.length < length && cd_is_letter(word.start[word.length]) &&
               !(word.length && word.start[word.length - 1] >= 'a' && word.start[word.length] < 'a'))
            word.length++;
        cd_secrecy of_word = secrecy_of_word(word);
        secrecy = of_word > secrecy ? of_word : secrecy;
    }
    return cd_is_listed(about_a_secret, word.start, word.length) ? CD_NOT_SECRET : secrecy;
}

/* The "user:password" of a URL. Its password may hold a slash or an "@" that nobody escaped. */
static span login_at(const char *start)
{
    span login = {start, 0};
    bool has_password = false;
    for (size_t i = 0; i < LONGEST_LOGIN && start[i] && !is_one_of(start[i], " \t\r\n\""); i++) {
        if (start[i] == '@')
            login.length = i;
        else if (start[i] == ':' && !is_one_of(start[i + 1 + strspn(start + i + 1, DIGITS)], "/"))
            has_password = true;
        else if (is_one_of(start[i], "/?,;") && (login.length || !has_password))
            break;
    }
    return login;
}

static span in_url(scanner *scan)
{
    const char *at = scan->at;
    if (cd_starts_with(at, "://")) {
        if (at >= scan->url_end)
            scan->url_end = at + strcspn(at, VALUE_ENDS ";<>");
        return login_at(at + strlen("://"));
    }
    if (at >= scan->url_end)
        return nothing;
    if (*at == '?')
        return (span){at + 1, (size_t)(scan->url_end - at - 1)};
    /* A conda channel carries its token in the path. */
    return cd_starts_with(at, "/t/") ? (span){at + strlen("/t/"), strspn(at + strlen("/t/"), NAME_CHARS)} : nothing;
}

/* A proxy may be given without a scheme: user:password@proxy. */
static span bare_login(const scanner *scan, span word)
{
    const char *after = word.start + word.length;
    if (*after != ':' || (word.start > scan->text && !is_one_of(word.start[-1], " =\"'\n")))
        return nothing;
    size_t password = strcspn(after + 1, VALUE_ENDS "/\\:;@");
    const char *sign = after + 1 + password;
    return password && *sign == '@' ? (span){word.start, (size_t)(sign - word.start)} : nothing;
}

static span known_token(const scanner *scan)
{
    static const char *const prefixes[] = {"ghp_",   "gho_", "ghu_",  "ghs_",  "ghr_",  "github_pat_", "glpat-",
                                           "glcbt-", "hf_",  "xoxb-", "xoxp-", "xoxa-", "sk-",         "pypi-",
                                           "nvapi-", "npm_", "AKIA",  "ASIA",  "AIza",  "eyJ"};
    const char *at = scan->at;
    if (!is_one_of(*at, "ghxspnAe") || (at > scan->text && is_one_of(at[-1], LETTERS DIGITS)))
        return nothing;
    for (size_t i = 0; i < CD_COUNT(prefixes); i++) {
        const char *rest = cd_after_prefix(at, prefixes[i]);
        /* A long run without a dash tells a token from a folder such as hf_models_for_testing. */
        size_t run = rest ? strspn(rest, LETTERS DIGITS) : 0;
        if (run >= SHORTEST_TOKEN || (rest && strlen(prefixes[i]) > 4 && holds_any((span){rest, run}, DIGITS)))
            return (span){at, strspn(at, *at == 'e' ? NAME_CHARS "." : NAME_CHARS)};
    }
    return nothing;
}

static span identifier(const char *at)
{
    if (cd_starts_with(at, "GPU-") || cd_starts_with(at, "MIG-")) {
        const char *digits = at + strlen("GPU-");
        if (strspn(digits, DIGITS "abcdefABCDEF") >= SHORTEST_SECRET)
            return (span){digits, strspn(digits, DIGITS "abcdefABCDEF-")};
    }
    const char *account = cd_after_prefix(at, "S-1-5-21-");
    if (account)
        return (span){account, strspn(account, DIGITS "-")};
    const char *serial = cd_after_prefix(at, "Serial Number");
    if (serial) {
        serial += strspn(serial, " \t:");
        return (span){serial, strspn(serial, DIGITS)};
    }
    return nothing;
}

static span private_key(const char *at)
{
    const char *kind = cd_after_prefix(at, "-----BEGIN ");
    if (!kind || !cd_starts_with(kind + strspn(kind, LETTERS " ") - strlen("KEY"), "KEY-----"))
        return nothing;
    const char *last_line = cd_after(kind, "-----END ");
    return (span){at, last_line ? (size_t)(last_line - at) + strspn(last_line, LETTERS " -") : strlen(at)};
}

static span value_at(const char *start, const char *ends)
{
    size_t quotes = strspn(start, "\\\"'");
    if (holds_any((span){start, quotes}, "\"'")) {
        start += quotes;
        ends = *start == ' ' ? " " : "\r\n\"'";
    }
    size_t length = 0;
    while (start[length] && !is_one_of(start[length], ends) && !cd_starts_with(start + length, ",-"))
        length++;
    while (length && start[length - 1] == '\\')
        length--;
    return (span){start, length};
}

static bool is_switch(span value)
{
    return cd_is_listed(" on off yes no true false none ", value.start, value.length) ||
           (value.length <= 3 && strspn(value.start, DIGITS) >= value.length);
}

static bool looks_random(span value)
{
    return value.length >= ALWAYS_RANDOM || (value.length >= SHORTEST_RANDOM && holds_any(value, DIGITS));
}

static span after_equals(const scanner *scan, span name, const char *value)
{
    const char *before = name.start;
    if (before - scan->text >= 2 && is_one_of(before[-1], "/\\") && !is_one_of(before[-2], VALUE_ENDS "="))
        return value_at(value, VALUE_ENDS "/\\:;");
    bool fills_argument = scan->is_argument && before - scan->text <= 1;
    return fills_argument ? (span){value, strlen(value)} : value_at(value, VALUE_ENDS);
}

/* "Authorization: Bearer x", "password = x", "--token x". Compilers say "unexpected token: x", which must stay. */
static span after_label(span name, const char *after)
{
    bool is_quoted = is_one_of(*after, "\"'");
    after += is_quoted;
    size_t blanks = strspn(after, " \t");
    bool is_option = *name.start == '-' && blanks && after[blanks] != '-';
    if (!is_option && !is_one_of(after[blanks], ":="))
        return cd_is_listed(" bearer ", name.start, name.length) && looks_random(value_at(after + blanks, VALUE_ENDS))
                   ? value_at(after + blanks, VALUE_ENDS)
                   : nothing;
    const char *start = after + blanks + !is_option;
    if (is_one_of(*start, ":/\\"))
        return nothing;
    span value = value_at(start + strspn(start, " \t"), VALUE_ENDS);
    if (cd_is_listed(" bearer basic token ", value.start, value.length) && value.start[value.length] == ' ')
        return value_at(value.start + value.length + 1, VALUE_ENDS);
    bool is_sure = cd_secrecy_of(name.start, name.length) == CD_SECRET &&
                   (is_option || !cd_is_listed(" token ", name.start, name.length));
    return is_sure || looks_random(value) ? value : nothing;
}

static span assigned_secret(const scanner *scan, span name)
{
    const char *after = name.start + name.length;
    if (!is_one_of(*after, "=: \t\"'"))
        return nothing;
    bool after_slash = name.start > scan->text && is_one_of(name.start[-1], "/\\");
    bool is_msvc_macro = after_slash && *name.start == 'D';
    if (!cd_secrecy_of(name.start, name.length) && !(is_msvc_macro && cd_secrecy_of(name.start + 1, name.length - 1)))
        return nothing;
    /* CMake writes NAME:STRING=value. */
    size_t type = *after == ':' ? strspn(after + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    if (type && after[type + 1] == '=')
        after += type + 1;
    span value = *after == '=' ? after_equals(scan, name, after + 1) : after_slash ? nothing : after_label(name, after);
    return is_switch(value) ? nothing : value;
}

static span secret_here(scanner *scan)
{
    span found = in_url(scan);
    if (!found.length)
        found = known_token(scan);
    if (!found.length && is_one_of(*scan->at, "GMS"))
        found = identifier(scan->at);
    if (!found.length && *scan->at == '-')
        found = private_key(scan->at);
    if (found.length || (scan->at > scan->text && is_one_of(scan->at[-1], NAME_CHARS)))
        return found;
    span word = {scan->at, strspn(scan->at, NAME_CHARS)};
    found = word.length ? assigned_secret(scan, word) : nothing;
    return found.length || !word.length ? found : bare_login(scan, word);
}

static span next_secret(scanner *scan)
{
    for (; *scan->at; scan->at++) {
        span found = secret_here(scan);
        if (found.length) {
            scan->at = found.start + found.length;
            return found;
        }
    }
    return nothing;
}

/* Base64 can start with a slash too, but it is long and has no dots. */
static bool looks_like_path(const char *value)
{
    return (cd_path_is_absolute(CD_WINDOWS, value) && (strlen(value) < ALWAYS_RANDOM || strpbrk(value, ".-_\\")));
}

void cd_learn_secret(cd_secrets *secrets, const char *value)
{
    cd_arena *arena = secrets->vocabulary->arena;
    if (secrets->values.count + secrets->ordinary.count >= MOST_SECRETS)
        return;
    value = cd_trim(arena, value);
    if (strlen(value) < SHORTEST_SECRET || cd_equals(value, CD_REDACTED) || looks_like_path(value) ||
        cd_strings_has(secrets->values, value) || cd_strings_has(secrets->ordinary, value))
        return;
    if (cd_reach_of(secrets->vocabulary, value) < CD_AS_WORD) {
        cd_strings_add(arena, &secrets->ordinary, value);
        return;
    }
    cd_strings_add(arena, &secrets->values, value);
    /* The longest first, as one secret may be part of another. */
    const char **values = secrets->values.items;
    for (size_t i = secrets->values.count - 1; i && strlen(values[i - 1]) < strlen(value); i--) {
        values[i] = values[i - 1];
        values[i - 1] = value;
    }
}

void cd_learn_secrets(cd_secrets *secrets, const char *text, bool is_argument)
{
    scanner scan = {text, text, text, is_argument};
    for (span found = next_secret(&scan); found.length; found = next_secret(&scan)) {
        const char *value = cd_copy_part(secrets->vocabulary->arena, found.start, found.length);
        bool is_login = found.start[found.length] == '@';
        cd_learn_secret(secrets, is_login ? cd_or(cd_after(value, ":"), value) : value);
    }
}

static const char *hide_forms(cd_arena *arena, const char *text, bool is_argument)
{
    cd_buffer out = {.arena = arena};
    scanner scan = {text, text, text, is_argument};
    const char *copied = text;
    for (span found = next_secret(&scan); found.length; found = next_secret(&scan)) {
        cd_put_part(&out, copied, (size_t)(found.start - copied));
        cd_put(&out, CD_REDACTED);
        copied = scan.at;
    }
    if (copied == text)
        return text;
    cd_put(&out, copied);
    return cd_buffer_text(&out);
}

const char *cd_hide_secrets(const cd_secrets *secrets, const char *text, bool is_argument)
{
    cd_arena *arena = secrets->vocabulary->arena;
    CD_EACH (const char, value, secrets->values)
        text = cd_replace(arena, text, value, CD_REDACTED);
    return hide_forms(arena, text, is_argument);
}
