/* Tells a name that is only a name from one that is also a word of the report: a user may be called cuda. */
#include "doctor/facts_json.h"
#include "report/redaction.h"

#include <string.h>

enum { SHORTEST_WORD = 3, LONGEST_PLAIN_NUMBER = 4, SHORTEST_UNMISTAKABLE = 7 };

/* Folders, programs and option values that rules compare, and accounts that are named after such things. */
static const char system_words[] =
    " aarch64 ada admin administrator alma almalinux alpine amd amd64 ampere anaconda anaconda3 app appdata apps apt "
    "arch arm arm64 auxiliary bash bat bin blackwell boot build builder builds buildtools c++ cache cc ccache cccl "
    "centos ci cicc cl clang cmake cmd com common community compat compiler compilers conda cpp cpu crt cu cuda cxx "
    "data debian debug default desktop dev devel developer dll docker driver drivers enterprise env envs etc exe "
    "extras fedora files g++ gcc git github gitlab gnu gpu gtx home hopper host hostx64 hostx86 hpc inc include "
    "installer intel jetson kepler kits lib lib32 lib64 libexec library link linux llvm local localdomain localhost "
    "main make mamba manjaro math maxwell micromamba microsoft mingw mingw64 miniconda miniconda3 miniforge "
    "miniforge3 mint mnt module modules msbuild msvc msys msys64 native ninja node nvcc nvhpc nvidia nvvm opensuse "
    "opt orin packages pascal path pip preview proc professional program programs project ptx ptxas python python3 "
    "pytorch quadro real redhat release rhel rocky root rtx run sbin sbsa scripts sdk server share shared site sm so "
    "source src srv std stubs studio suse sys system system32 target targets tegra temp tesla test tests thor thrust "
    "tmp tool toolkit tools torch turing ubuntu ucrt um user users usr var vc venv virtual visual volta vs win win32 "
    "win64 windows work workspace wsl x64 x86 x86_64 xavier ";

static void put_word(cd_buffer *out, const char *word)
{
    cd_put(out, word);
    cd_put_char(out, ' ');
}

static void put_choices(cd_buffer *out, const cd_shape *shape)
{
    for (const cd_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        for (const char *const *name = field->names; name && *name; name++)
            put_word(out, *name);
        if (field->shape)
            put_choices(out, field->shape);
    }
}

cd_vocabulary cd_vocabulary_of_reports(cd_arena *arena)
{
    cd_buffer system = {.arena = arena};
    cd_put(&system, system_words);
    put_choices(&system, &cd_facts_shape);
    for (size_t i = 0; cd_component_at(i); i++) {
        put_word(&system, cd_component_at(i)->name);
        put_word(&system, cd_component_at(i)->header);
        put_word(&system, cd_component_at(i)->library);
    }
    /* The rules' pages use the words of the findings, and quote the compilers' messages. */
    cd_buffer prose = {.arena = arena};
    cd_put(&prose, " error warning note pass fail never ok idle ");
    /* Rules compare these in the names of variables, GPUs and generators, but never as folders. */
    cd_put(&prose, "abi arg features finish forward geforce makefiles msystem nmake platform unix ");
    cd_strings ids = cd_rule_ids(arena);
    CD_EACH (const char, id, ids) {
        put_word(&prose, id);
        put_word(&prose, cd_rule_page_text(id));
    }
    return (cd_vocabulary){arena, cd_lower(arena, system.text), cd_lower(arena, prose.text)};
}

bool cd_is_listed(const char *list, const char *word, size_t length)
{
    for (const char *entry = list + 1; *entry; entry += strcspn(entry, " ") + 1) {
        size_t same = 0;
        while (same < length && entry[same] != ' ' && entry[same] == cd_lower_char(word[same]))
            same++;
        if (same == length && entry[same] == ' ')
            return true;
    }
    return false;
}

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

/* The pages' examples have made-up users, whose names are no ordinary words. */
static bool is_example_user(const char *text, const char *found)
{
    return found - text >= 6 && is_slash(found[-1]) &&
           (cd_starts_with(found - 5, "home") || cd_starts_with(found - 6, "users"));
}

static cd_reach reach_despite(const char *text, const char *word, cd_reach if_used)
{
    cd_reach reach = CD_ANYWHERE;
    for (const char *found = strstr(text, word); found; found = strstr(found + 1, word)) {
        if (found == text || is_example_user(text, found))
            continue;
        char before = found[-1];
        char after = found[strlen(word)];
        cd_reach here = cd_is_letter(before) || cd_is_letter(after) ? CD_AS_WORD
                        : is_slash(before) || is_slash(after)       ? CD_AT_HOME
                                                                    : if_used;
        reach = here < reach ? here : reach;
    }
    return reach;
}

/* Such as gcc-9 and cuda11. */
static bool is_versioned_tool(const char *word)
{
    const char *version = word + strcspn(word, "-0123456789");
    return cd_is_listed(" cuda gcc g++ clang cmake python sm_ compute_ ", word, (size_t)(version - word)) &&
           !version[strspn(version, "-.0123456789")];
}

cd_reach cd_reach_of(const cd_vocabulary *vocabulary, const char *name)
{
    const char *word = cd_lower(vocabulary->arena, name);
    size_t length = strlen(word);
    bool is_number = !word[strspn(word, "0123456789.")] && (length <= LONGEST_PLAIN_NUMBER || strchr(word, '.'));
    if (length < 2 || is_number || is_versioned_tool(word))
        return CD_AT_HOME;
    cd_reach by_length = length < SHORTEST_WORD           ? CD_AS_FOLDER
                         : length < SHORTEST_UNMISTAKABLE ? CD_AS_WORD
                                                          : CD_ANYWHERE;
    cd_reach by_system = reach_despite(vocabulary->system_words, word, CD_AT_HOME);
    cd_reach by_prose = reach_despite(vocabulary->prose, word, CD_AS_FOLDER);
    cd_reach by_use = by_system < by_prose ? by_system : by_prose;
    return by_use < by_length ? by_use : by_length;
}
