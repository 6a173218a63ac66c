#include "redact/secrets.h"
#include "redact/redact.h"
#include "redact/secrecy.h"
#include "redact/secret_scan.h"

#include <string.h>

cd_secrets cd_no_secrets(const cd_known_words *known)
{
    return (cd_secrets){known, .literals = cd_no_literals(known->arena)};
}

/* The option is put in front of the text, so that one scan serves both command lines and lists of arguments. */
static cd_secret_scan scan_of(const cd_known_words *known, const char **text, cd_secret_context context)
{
    const char *whole = context.option ? cd_format(known->arena, "%s %s", context.option, *text) : *text;
    *text = whole + (context.option ? strlen(context.option) + 1 : 0);
    return (cd_secret_scan){known, whole, whole, context.is_argument ? *text : NULL, whole};
}

/* The next secret from `earliest` on. */
static cd_secret next_secret(cd_secret_scan *scan, const char *earliest)
{
    for (; *scan->at; scan->at++) {
        cd_secret found = cd_secret_by_name(scan);
        if (!found.text.length)
            found = (cd_secret){cd_secret_by_form(scan), true};
        if (found.text.length && found.text.start >= earliest) {
            scan->at = cd_span_end(found.text);
            return found;
        }
    }
    return (cd_secret){{"", 0}};
}

/* Base64 can start with a slash too, but it is long and has no dots. */
static bool looks_like_path(const char *value)
{
    enum { LONGEST_WITHOUT_MARKS = 31 };
    return cd_path_is_absolute(CD_WINDOWS, value) &&
           (strlen(value) <= LONGEST_WITHOUT_MARKS || strpbrk(value, ".-_\\"));
}

static void learn_one(cd_secrets *secrets, const char *value)
{
    /* A password that is also a word of the report, such as nvidia, is hidden only where it is plainly a password. */
    if (strlen(value) < CD_SHORTEST_LITERAL || looks_like_path(value) ||
        cd_is_harmless(secrets->known, cd_span_of(value), CD_MESSAGE_WORD) ||
        cd_table_find(&secrets->literals.replacements, cd_span_of(value)))
        return;
    cd_strings_add(secrets->known->arena, &secrets->values, value);
    cd_add_literal(&secrets->literals, value, CD_REDACTED);
}

void cd_learn_secret(cd_secrets *secrets, const char *value)
{
    cd_arena *arena = secrets->known->arena;
    learn_one(secrets, cd_trim(arena, value));
    /* nvcc splits its variables at blanks whatever the quotes, and a finding may then name one piece. */
    cd_strings pieces = cd_words(arena, value, " \t\r\n");
    CD_EACH (const char, piece, pieces)
        learn_one(secrets, piece);
}

void cd_learn_secrets(cd_secrets *secrets, const char *text, cd_secret_context context)
{
    cd_secret_scan scan = scan_of(secrets->known, &text, context);
    for (cd_secret found = next_secret(&scan, text); found.text.length; found = next_secret(&scan, text)) {
        if (!found.is_certain && !cd_span_has_any(found.text, " ") &&
            !cd_looks_like_password(secrets->known, found.text))
            continue;
        const char *value = cd_copy_part(secrets->known->arena, found.text.start, found.text.length);
        bool is_login = *cd_span_end(found.text) == '@';
        cd_learn_secret(secrets, is_login ? cd_or(cd_after(value, ":"), value) : value);
    }
}

void cd_learn_secrets_of_environment(cd_secrets *secrets, const cd_env *env)
{
    CD_EACH (const cd_variable, variable, *env) {
        const char *value = cd_or(variable->value, "");
        if (cd_secrecy_of(cd_span_of(variable->name)) >= CD_HINTS_SECRET)
            cd_learn_secret(secrets, value);
        cd_learn_secrets(secrets, value, CD_RUNNING_TEXT);
    }
}

static void flag_secrets(const cd_known_words *known, const char *text, cd_secret_context context, bool *flags)
{
    cd_secret_scan scan = scan_of(known, &text, context);
    for (cd_secret found = next_secret(&scan, text); found.text.length; found = next_secret(&scan, text))
        memset(flags + (found.text.start - text), true, found.text.length);
}

const char *cd_redact_flagged(cd_arena *arena, const char *text, const bool *flags)
{
    if (!memchr(flags, true, strlen(text)))
        return text;
    cd_buffer out = {.arena = arena};
    for (size_t i = 0; text[i]; i++) {
        if (!flags[i] || text[i] == ' ')
            cd_put_char(&out, text[i]);
        else if (i == 0 || !flags[i - 1] || text[i - 1] == ' ')
            cd_put(&out, CD_REDACTED);
    }
    return cd_buffer_text(&out);
}

/* A short secret counts only as a whole word. */
static bool is_no_accident(const char *text, cd_span secret)
{
    enum { SHORTEST_DISTINCT = 6 };
    return secret.length >= SHORTEST_DISTINCT ||
           (secret.length && (secret.start == text || !cd_is_one_of(secret.start[-1], CD_ALPHANUMERIC)) &&
            !cd_is_one_of(*cd_span_end(secret), CD_ALPHANUMERIC));
}

/* A known secret and one that is found in place may overlap, so both are flagged before either is replaced. */
const char *cd_hide_secrets(const cd_secrets *secrets, const char *text, cd_secret_context context)
{
    size_t length = strlen(text);
    bool *flags = cd_alloc(secrets->known->arena, length + 1);
    flag_secrets(secrets->known, text, context, flags);
    for (const char *at = text; *at; at++) {
        cd_span known = {at, cd_literal_length(&secrets->literals, cd_span_between(at, text + length))};
        if (is_no_accident(text, known))
            memset(flags + (at - text), true, known.length);
    }
    return cd_redact_flagged(secrets->known->arena, text, flags);
}

void cd_flag_secrets(const cd_known_words *known, const char *text, bool *flags)
{
    flag_secrets(known, text, CD_RUNNING_TEXT, flags);
}

const char *cd_without_secrets(cd_arena *arena, const cd_env *env, const char *text)
{
    if (!*text)
        return text;
    cd_secrets secrets = cd_no_secrets(cd_load_known_words(arena));
    cd_learn_secrets_of_environment(&secrets, env);
    cd_learn_secrets(&secrets, text, CD_RUNNING_TEXT);
    return cd_hide_secrets(&secrets, text, CD_RUNNING_TEXT);
}
