/* Replaces the names of people and machines. Only the name changes, never the folders around it, and different names
   get different placeholders, so paths compare after redaction as they did before. */
#include "report/redaction.h"

#include <string.h>

enum {
    MOST_NAMES = 250,
    MOST_NAMES_OUTSIDE_HOMES = 40, /* each costs a comparison at every character */
    LONGEST_NAME = 100,
    MOST_ESCAPES = 8,
    DEEPEST_HOME_ROOT = 3, /* /mnt/c/Users */
    SHORT_NAME_STEM = 6
};

#define E_ACUTE "\xC3\x89"

typedef struct span {
    const char *start;
    size_t length;
} span;

typedef struct match {
    cd_private_name *name;
    size_t length;
} match;

/* What stands before a position in a text. */
typedef struct place {
    const char *text;
    const char *at;
    bool after_separator;
    span parent;
    bool at_root;
    bool in_home_root; /* after /home/ or \Users\ */
    bool near_root;
} place;

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool is_wide(char c)
{
    return (unsigned char)c > 0x7F;
}

static bool is_word_char(char c)
{
    return cd_is_letter(c) || cd_is_digit(c) || is_wide(c) || c == '.' || c == '-' || c == '_';
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static span word_before(const char *text, const char *end)
{
    const char *start = end;
    while (start > text && end - start < LONGEST_NAME && is_word_char(start[-1]))
        start--;
    return (span){start, (size_t)(end - start)};
}

static bool follows(const place *here, const char *before)
{
    size_t length = strlen(before);
    return (size_t)(here->at - here->text) >= length && cd_starts_with_any_case(here->at - length, before);
}

/* Closing quotes and ellipses are not ASCII either, but they end a name. */
static bool is_wide_punctuation(const char *c)
{
    return c[0] == '\xE2' && c[1] == '\x80' && c[2] && !cd_is_letter(c[3]);
}

static bool ends_folder(const char *after)
{
    if (*after == '.')
        after += strspn(after, ".");
    return (!is_word_char(*after) || is_wide_punctuation(after)) && *after != '~';
}

static int depth_of(const char *text, const char *folder)
{
    int depth = 0;
    for (const char *c = folder; c > text && folder - c < 2 * LONGEST_NAME && !is_one_of(c[-1], " :;=\"'\n"); c--)
        depth += is_separator(c[-1]) && !is_separator(*c);
    return depth;
}

/* `last_name` is where the previous name ended: a home folder that is called "home" holds no other homes. */
static place place_at(const char *text, const char *at, const char *last_name)
{
    place here = {text, at, at > text && is_separator(at[-1]) && !is_separator(*at)};
    if (!here.after_separator)
        return here;
    const char *end = at;
    while (end > text && is_separator(end[-1]))
        end--;
    span parent = here.parent = word_before(text, end);
    bool is_option = *parent.start == '-' && (parent.start == text || !is_separator(parent.start[-1]));
    here.at_root = !parent.length || is_option || cd_is_listed(" .. ", parent.start, parent.length);
    while (parent.length && cd_is_digit(parent.start[parent.length - 1]))
        parent.length--;
    here.in_home_root = end != last_name && (cd_is_listed(" home homes users ", parent.start, parent.length) ||
                                             follows(&here, "Documents and Settings\\"));
    int depth = here.in_home_root ? depth_of(text, parent.start) : 0;
    here.near_root = here.in_home_root && (depth ? depth <= DEEPEST_HOME_ROOT : follows(&here, "Settings\\"));
    return here;
}

/* The length of the name at the start of the text, or 0. Shells, JSON and URLs may have escaped its punctuation. */
static size_t spelled_at(const char *name, const char *text)
{
    const char *c = text;
    int escapes = 0;
    for (const char *wanted = name; *wanted;) {
        bool after_mark = wanted > name && !is_word_char(wanted[-1]);
        bool may_be_escaped = wanted > name && (after_mark || !is_word_char(*wanted)) && escapes < MOST_ESCAPES;
        if (cd_lower_char(*wanted) == cd_lower_char(*c)) {
            wanted++;
            c++;
        } else if (*wanted == ' ' && cd_starts_with(c, "%20")) {
            wanted++;
            c += strlen("%20");
        } else if (may_be_escaped && (is_one_of(*c, "\\'\"`^") || (after_mark && *c == wanted[-1]))) {
            escapes++;
            c++;
        } else {
            return 0;
        }
    }
    return (size_t)(c - text);
}

static bool joins(char outside, char edge)
{
    return cd_is_digit(edge) ? cd_is_digit(outside) : cd_is_letter(outside);
}

static bool is_whole_word(const place *here, const char *end)
{
    bool starts_a_version = cd_is_digit(end[-1]) && end[0] == '.' && cd_is_digit(end[1]);
    return (here->at == here->text || !joins(here->at[-1], *here->at)) && !joins(*end, end[-1]) && !starts_a_version;
}

static bool is_its_home(const cd_private_name *name, const place *here)
{
    CD_EACH (const char, parent, name->parents)
        if (*parent ? strlen(parent) == here->parent.length && cd_starts_with_any_case(here->parent.start, parent)
                    : here->at_root)
            return true;
    return name->is_user &&
           (here->near_root || cd_is_listed(" scratch media u ", here->parent.start, here->parent.length));
}

static bool is_labelled(const cd_private_name *name, const place *here, const char *end)
{
    bool starts_network_path = !here->parent.length && follows(here, "\\\\") && !follows(here, ":\\\\");
    bool as_machine = follows(here, "@") || follows(here, "host=") || follows(here, "hostname=") || starts_network_path;
    bool as_user = (*end == '@' && cd_is_letter(end[1])) || follows(here, "-of-") || follows(here, "user=") ||
                   follows(here, "username=");
    return (name->is_machine && as_machine) || (name->is_user && as_user);
}

static bool stands_for_itself(const cd_private_name *name, const place *here, const char *end)
{
    if (name->reach == CD_ANYWHERE || (name->reach == CD_AS_WORD && is_whole_word(here, end)))
        return true;
    if (!ends_folder(end) || !is_whole_word(here, end))
        return false;
    if (here->after_separator && ((name->reach >= CD_AS_FOLDER && !here->at_root) || is_its_home(name, here)))
        return true;
    return is_labelled(name, here, end);
}

/* The longest name here. On Linux, /home/Ann is not /home/ann, so the exact spelling wins a tie. */
static match name_at(const cd_names *names, const place *here)
{
    match best = {0};
    char first = cd_lower_char(*here->at);
    for (size_t i = 0; i < names->all.count && (here->in_home_root || i < MOST_NAMES_OUTSIDE_HOMES); i++) {
        cd_private_name *name = names->all.items[i];
        size_t length = cd_lower_char(*name->text) == first ? spelled_at(name->text, here->at) : 0;
        bool is_better =
            length > best.length || (length && length == best.length && cd_starts_with(here->at, name->text));
        if (is_better && stands_for_itself(name, here, here->at + length))
            best = (match){name, length};
    }
    return best;
}

static cd_private_name *add_name(cd_names *names, const char *text, bool is_machine)
{
    if (!text || !*text || strlen(text) > LONGEST_NAME || names->all.count >= MOST_NAMES)
        return NULL;
    cd_private_name *found = NULL;
    bool any_case = names->os == CD_WINDOWS || is_machine;
    CD_EACH (cd_private_name, name, names->all)
        if (!found && (any_case ? cd_equals_any_case(name->text, text) : cd_equals(name->text, text)))
            found = name;
    if (!found) {
        found = CD_ADD(names->vocabulary->arena, &names->all);
        *found = (cd_private_name){text, cd_reach_of(names->vocabulary, text)};
    }
    *(is_machine ? &found->is_machine : &found->is_user) = true;
    return found;
}

/* "John Smith" is JOHNSM~1 to old programs. */
static const char *short_name_stem(cd_arena *arena, const char *name)
{
    const char *letters = cd_join(arena, cd_words(arena, name, " ."), "");
    return cd_format(arena, "%.*s~", SHORT_NAME_STEM, letters);
}

static cd_private_name *add_user(cd_names *names, const char *user)
{
    cd_arena *arena = names->vocabulary->arena;
    cd_private_name *whole = add_name(names, user, false);
    /* A path that a script left unquoted falls apart at its blanks. */
    cd_strings parts = cd_words(arena, user, " \\@");
    CD_EACH (const char, part, parts)
        if (cd_reach_of(names->vocabulary, part) >= CD_AS_WORD)
            add_name(names, part, false);
    if (whole && names->os == CD_WINDOWS)
        add_name(names, short_name_stem(arena, user), false);
    return whole;
}

static void add_home(cd_names *names, const char *home)
{
    static const char shared[] = " / /bin /dev /dev/null /etc /home /mnt /nonexistent /opt /sbin /tmp /usr /usr/bin "
                                 "/usr/local /usr/sbin /var /var/empty /var/tmp /users /windows /windows/temp ";
    cd_arena *arena = names->vocabulary->arena;
    const char *clean = cd_path_clean(arena, names->os, home);
    if (!cd_path_is_absolute(names->os, clean))
        return;
    const char *below_drive = cd_replace(arena, clean[1] == ':' ? clean + 2 : clean, "\\", "/");
    if (cd_is_listed(shared, below_drive, strlen(below_drive)))
        return;
    cd_private_name *name = add_user(names, cd_path_name(arena, names->os, clean));
    if (!name)
        return;
    const char *parent = cd_path_parent(arena, names->os, clean);
    cd_strings_add_once(arena, &name->parents, word_before(parent, parent + strlen(parent)).start);
}

static void add_machine(cd_names *names, const char *machine)
{
    machine += strspn(machine, "\\");
    if (cd_equals_any_case(machine, "localhost") || cd_equals_any_case(machine, "workgroup"))
        return;
    add_name(names, machine, true);
    const char *domain = cd_after(machine, ".");
    if (domain)
        add_name(names, cd_until(names->vocabulary->arena, machine, "."), true);
    if (cd_contains(domain, "."))
        add_name(names, domain, true);
}

cd_names cd_names_of(const cd_vocabulary *vocabulary, cd_os os, const cd_personal *personal)
{
    cd_names names = {vocabulary, os};
    CD_EACH (const char, home, personal->homes)
        add_home(&names, home);
    CD_EACH (const char, user, personal->users)
        add_user(&names, user);
    CD_EACH (const char, machine, personal->machines)
        add_machine(&names, machine);
    return names;
}

/* The number of a placeholder from an earlier redaction; 0 for any other text. */
static int placeholder_number(const char *text, const char *label)
{
    const char *digits = cd_after_prefix(text, label);
    if (!digits || !(ends_folder(digits + strspn(digits, "0123456789")) || strchr(digits, '~')))
        return 0;
    return cd_is_digit(*digits) ? cd_leading_number(digits) : 1;
}

static size_t plain_name_length(const char *text)
{
    size_t length = 0;
    while (length < LONGEST_NAME && !is_wide_punctuation(text + length) &&
           (is_word_char(text[length]) || (is_one_of(text[length], "~'@+&%") && is_word_char(text[length + 1]))))
        length++;
    while (length && text[length - 1] == '.')
        length--;
    return length;
}

/* In running text, only a capital tells "C:\Users\John Smith" from "C:\Users\john is missing". */
static size_t folder_name_length(const cd_names *names, const place *here, size_t known_length)
{
    const char *text = here->at;
    size_t plain = plain_name_length(text);
    size_t whole = 0;
    int blanks = 0;
    for (; whole < LONGEST_NAME && text[whole] && !is_one_of(text[whole], "/\\:;\"<>|*,=`\r\n\t"); whole++)
        blanks += text[whole] == ' ';
    bool may_have_blanks = names->os == CD_WINDOWS || *here->parent.start == 'U';
    bool is_complete = whole && text[whole - 1] != ' ' && is_separator(text[whole]);
    if (is_complete && (!blanks || (may_have_blanks && blanks <= 3 && !known_length)))
        return whole;
    while (may_have_blanks && text[plain] == ' ' && plain < LONGEST_NAME &&
           (cd_lower_char(text[plain + 1]) != text[plain + 1] || is_wide(text[plain + 1]))) {
        size_t next = plain_name_length(text + plain + 1);
        if (!next || text[plain + 1 + next] == ':')
            break;
        plain += 1 + next;
    }
    return plain;
}

/* The length of the owner's name in a folder of home folders; 0 where the folder is nobody's. */
static size_t owner_length(const cd_names *names, const place *here, size_t known_length)
{
    static const char nobody[] = " public default shared linuxbrew bin lib lib64 include targets nvvm share ";
    const char *text = here->at;
    if (!here->in_home_root || !is_word_char(*text) || *text == '.' || cd_starts_with_any_case(text, "All Users"))
        return 0;
    size_t length = folder_name_length(names, here, known_length);
    for (size_t i = 1; i + 1 < length; i++)
        if (text[i] == '.' && cd_is_digit(text[i - 1]) && cd_is_digit(text[i + 1]) && text[i + 1] != '0' &&
            cd_starts_with_any_case(text, "cuda"))
            return 0;
    return cd_is_listed(nobody, text, length) || !(here->near_root || is_separator(text[length])) ? 0 : length;
}

static bool is_placeholder(cd_names *names, const char *name)
{
    int number = placeholder_number(name, "USER") + placeholder_number(name, "US" E_ACUTE "R");
    if (number > names->users_numbered)
        names->users_numbered = number;
    return number > 0;
}

static size_t learn_owner(cd_names *names, const place *here, match known)
{
    size_t length = owner_length(names, here, known.length);
    bool is_other_case = known.name && names->os == CD_LINUX && length == strlen(known.name->text) &&
                         !cd_starts_with(here->at, known.name->text);
    if (length <= known.length && !is_other_case)
        return known.length;
    const char *owner = cd_copy_part(names->vocabulary->arena, here->at, length);
    if (is_placeholder(names, owner) || names->all.count >= MOST_NAMES)
        return length;
    if (here->near_root || cd_reach_of(names->vocabulary, owner) >= CD_AS_FOLDER)
        add_name(names, owner, false);
    return length;
}

/* A log may hold the shell's prompt: ann@box:~/src$ */
static void learn_prompt(cd_names *names, const char *text, const char *sign)
{
    cd_arena *arena = names->vocabulary->arena;
    span user = word_before(text, sign);
    size_t machine = plain_name_length(sign + 1);
    const char *after = sign + 1 + machine;
    bool is_prompt = user.length && machine && after[0] == ':' && is_one_of(after[1], "~/") &&
                     (user.start == text || is_one_of(user.start[-1], " \n"));
    if (is_prompt && names->all.count < MOST_NAMES && !cd_starts_with(user.start, "USER")) {
        add_name(names, cd_copy_part(arena, user.start, user.length), false);
        add_machine(names, cd_copy_part(arena, sign + 1, machine));
    }
}

void cd_learn_names(cd_names *names, const char *text)
{
    const char *last_name = NULL;
    for (const char *c = text; *c; c++) {
        if (*c == '@')
            learn_prompt(names, text, c);
        place here = place_at(text, c, last_name);
        size_t length = here.after_separator ? learn_owner(names, &here, name_at(names, &here)) : 0;
        if (length)
            last_name = c + length;
    }
}

static const char *placeholder(cd_names *names, cd_private_name *name, bool wide)
{
    /* The owner of the report is numbered first, so that two reports call their owners the same. */
    cd_private_name *owner = names->all.items[0];
    if (!owner->number && owner->is_user)
        owner->number = ++names->users_numbered;
    if (!name->number)
        name->number = ++*(name->is_user ? &names->users_numbered : &names->machines_numbered);
    const char *label = !name->is_user ? "HOST" : wide ? "US" E_ACUTE "R" : "USER";
    return name->number == 1 ? label : cd_format(names->vocabulary->arena, "%s%d", label, name->number);
}

/* Blanks, punctuation and their escapes stay, and so does the fact that a word is not ASCII: they break builds. */
static void put_placeholder(cd_buffer *out, cd_names *names, cd_private_name *name, span spelled)
{
    bool is_first = true;
    for (size_t i = 0; i < spelled.length;) {
        const char *word = spelled.start + i;
        size_t length = 0;
        bool wide = false;
        for (; i + length < spelled.length && is_word_char(word[length]); length++)
            wide = wide || is_wide(word[length]);
        if (!length || (i && word[-1] == '~' && cd_is_digit(*word))) {
            length = cd_starts_with(word, "%20") ? strlen("%20") : 1;
            cd_put_part(out, word, length);
        } else {
            cd_put(out, is_first ? placeholder(names, name, wide) : wide ? "NAM" E_ACUTE : "NAME");
            is_first = false;
        }
        i += length;
    }
}

const char *cd_hide_names(cd_names *names, const char *text)
{
    cd_buffer out = {.arena = names->vocabulary->arena};
    const char *last_name = NULL;
    const char *copied = text;
    for (const char *c = text; *c;) {
        place here = place_at(text, c, last_name);
        match found = name_at(names, &here);
        /* Past the limit, names are still hidden, though no longer told apart. */
        if (!found.name && names->all.count >= MOST_NAMES)
            found = (match){names->all.items[MOST_NAMES - 1], owner_length(names, &here, 0)};
        if (!found.length) {
            c++;
            continue;
        }
        cd_put_part(&out, copied, (size_t)(c - copied));
        put_placeholder(&out, names, found.name, (span){c, found.length});
        copied = last_name = c += found.length;
    }
    if (copied == text)
        return text;
    cd_put(&out, copied);
    return cd_buffer_text(&out);
}
