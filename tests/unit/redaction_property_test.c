/* Random names and secrets, planted in varied paths, flags, cuts and wraps, reach no shared format, and change no
   finding. The seeds are fixed. An argument sets how many are tried. */
#include "support/fixture.h"
#include "support/memory_host.h"

#include "base/json.h"
#include "host/host.h"

#include <string.h>

/* A piece of this length counts as a leak. Shorter ones would turn up by chance. */
enum { TELLING_LENGTH = 5 };

static int seed_count = 120;

typedef struct planter {
    cd_arena *arena;
    uint64_t state;
    cd_strings planted;
} planter;

/* <n> stands for a name, <N> for one with a capital, <s> for a password and <t> for a token. */
static const char *const unix_paths[] = {
    "/home/<n>/src",           "/home/<N>/<n>",          "/global/homes/m/<n>/<n>",  "/scratch/<n>",
    "/lustre/scratch/<n>/lib", "/p/<n>/<n>.<n>/x",       "/data/<n>_<n>-2024/build", "/mnt/c/Users/<N> <N>/src",
    "/Volumes/<N> <N>/code",   "/opt/<n>/cuda-12.4",     "/net/<n>07/export/<n>",    "/afs/<n>.edu/user/<n>",
    "/media/<n>/<N>'s disk/a", "/usr/local/<n>/include", "/usr/lib/../../srv/<n>",   "/work/04213/<n>123/cuda",
    "/home/<n>@<n>.com/x",     "/mnt/d/<N>\\ <N>/src",   "/tmp/pytest-0/people/<n>", "/gpfs/<n>\xC3\xA9<n>/x",
};
static const char *const other_paths[] = {
    "C:\\Users\\<N> de la <N> <N>\\src",
    "C:\\Users\\<N>, <N>\\AppData\\Local",
    "C:\\Users\\<N> van der <N>",
    "C:\\Users\\<N> J. <N>",
    "c:/users/<n> <n>/source",
    "D:\\<N> <N> (<N>)\\cuda",
    "C:\\\\Users\\\\<N> O'<N>\\\\x",
    "C:\\Users\\<n>\\OneDrive - <N> & <N> Ltd\\Desktop",
    "E:\\OneDrive - University of <N>",
    "\\\\<n>-fs1\\<n>$\\<n>\\src",
    "C:\\Users\\<N>\xFC<n>\\src",
    "file:///C:/Users/<N>%20<N>/x",
    "~<n>/src",
    "../<n>/<n>/include",
    "/tmp/<n>/build",
    "/var/tmp/build-<n>",
};
static const char *const flags[] = {
    "-DA=<t>",
    "-DOWNER=<n>",
    "-DB=<s>",
    "-D C=<s>",
    "-DD=\"<N> <N>\"",
    "'-DE=<s> <s>'",
    "-DF=\\\"<s>\\\"",
    "-DG:STRING=<n>",
    "-DH=1,I=<s>",
    "--define-macro J=<n>",
    "-Xcompiler -DK=<s>,-fPIC",
    "-DMAIL=<n>.<n>@<n>.com",
    "--password <s>",
    "--password=<n>",
    "--api-key '<s>'",
    "--contact <n>@<n>.org",
    "--frobnicate=<s>",
    "-DURL=https://<n>:<s>@<n>.example.org/<t>/x?sig=<s>",
};
static const char *const commands[] = {
    "curl -u <n>:<s> https://example.org/a",
    "docker login -u <n> -p <s> example.org",
    "mysql -pX<s>",
    "redis-cli -a <n>",
    "wget https://example.org/hooks/<t>/a.tar.gz",
    "git clone git@<n>.com:<n>/<n>.git",
    "ssh <n>@<n>",
    "SOMETHING=<s> make",
    "export db_pass=<s>",
    "-H 'Authorization: Bearer <s>'",
    "{\"password\": \"<s>\"}",
    "password: <n>",
    "/DL=<s>",
    "using <t> now",
    "User: <n>",
};
static const char *const errors[] = {
    "nvcc fatal   : Unsupported gpu architecture 'compute_30'",
    "fatal error: cublas_v2.h: No such file or directory",
    "#error -- unsupported GNU version! gcc versions later than 13 are not supported!",
    "nvcc fatal   : Cannot find compiler 'cl.exe' in PATH",
};
static const char *const formats[] = {"json", "markdown", "github", "junit"};

static size_t pick(planter *with, size_t count)
{
    with->state = with->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(with->state >> 33) % count;
}

#define PICK(with, array) ((array)[pick((with), CD_COUNT(array))])

static char *random_text(planter *with, const char *alphabet, size_t length)
{
    char *text = cd_alloc(with->arena, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[pick(with, strlen(alphabet))];
    cd_strings_add(with->arena, &with->planted, text);
    return text;
}

static const char *made_up(planter *with, char kind)
{
#define BASE62 "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    static const char *const prefixes[] = {"", "", "sk-proj-", "sk-ant-api03-", "glpat-", "nvapi-", "ghp_", "tok_"};
    static const char *const alphabets[] = {BASE62, BASE62 "-_", "0123456789abcdef"};
    if (kind == 's')
        return random_text(with, BASE62, 8 + pick(with, 8));
    if (kind == 't') {
        const char *prefix = PICK(with, prefixes);
        const char *alphabet = PICK(with, alphabets);
        return cd_format(with->arena, "%s%s", prefix, random_text(with, alphabet, 32 + pick(with, 40)));
    }
    /* Without vowels, no piece of a name is a word of the report. */
    char *name = random_text(with, "bfgjkqvwyz", 6 + pick(with, 6));
    name[0] = (char)(kind == 'N' ? name[0] - 'a' + 'A' : name[0]);
    return name;
}

static const char *plant(planter *with, const char *pattern)
{
    cd_buffer out = {.arena = with->arena};
    for (const char *at = pattern; *at; at++) {
        if (*at != '<') {
            cd_put_char(&out, *at);
            continue;
        }
        cd_put(&out, made_up(with, at[1]));
        at += 2;
    }
    return cd_buffer_text(&out);
}

static const char *private_words(planter *with)
{
    static const char *const frames[] = {"%s", "-I%s", "\"%s\"", "--prefix=%s", "in %s:"};
    switch (pick(with, 4)) {
    case 0:
        return plant(with, PICK(with, flags));
    case 1:
        return plant(with, PICK(with, commands));
    default: {
        const char *path = pick(with, 2) ? PICK(with, unix_paths) : PICK(with, other_paths);
        const char *frame = *path == '~' ? "%s" : PICK(with, frames);
        return cd_replace(with->arena, frame, "%s", plant(with, path));
    }
    }
}

/* The padding moves the places where a quote is cut through all of the private text. */
static void put_padding(planter *with, cd_buffer *out, size_t most)
{
    for (size_t end = out->length + pick(with, most); out->length < end;)
        cd_put(out, pick(with, 2) ? "-O2 " : "-g ");
}

static const char *failing_line(planter *with, const char *error)
{
    cd_buffer out = {.arena = with->arena};
    bool is_long = pick(with, 3) == 0;
    put_padding(with, &out, is_long ? 300 : 1);
    cd_put_format(&out, "%s -c ", private_words(with));
    put_padding(with, &out, is_long ? 120 : 1);
    cd_put_format(&out, "%s -c ", error);
    put_padding(with, &out, is_long ? 150 : 1);
    cd_put_format(&out, "%s -c ", private_words(with));
    put_padding(with, &out, is_long ? 300 : 1);
    return cd_buffer_text(&out);
}

/* A console breaks anywhere; CMake breaks at a blank, drops it, and indents. */
static const char *wrapped(planter *with, const char *line)
{
    size_t way = pick(with, 3);
    size_t width = 15 + pick(with, 45);
    cd_buffer out = {.arena = with->arena};
    for (size_t column = 0; *line; line++, column++) {
        bool breaks = way && column >= width && (way == 1 ? ((unsigned char)*line & 0xC0) != 0x80 : *line == ' ');
        if (breaks) {
            cd_put(&out, way == 1 ? "\r\n" : "\n ");
            column = 0;
        }
        cd_put_char(&out, *line);
    }
    return cd_format(with->arena, "%s\n", cd_buffer_text(&out));
}

static const char *output_of(memory_host *machine, cd_strings arguments)
{
    machine->streams[CD_STDOUT] = (cd_buffer){.arena = machine->arena};
    assert_in_range(cd_main(&machine->host, machine->arena, arguments), 0, 1);
    return memory_output(machine, CD_STDOUT);
}

static const char *findings_in(cd_arena *arena, const char *json)
{
    cJSON *report = cJSON_Parse(json);
    const cJSON *findings = cd_json_member(report, "findings");
    const cJSON *finding = NULL;
    cd_buffer out = {.arena = arena};
    cJSON_ArrayForEach (finding, findings)
        cd_put_format(&out, "%s:%s ", cd_json_text(finding, "severity"), cd_json_text(finding, "id"));
    cJSON_Delete(report);
    return cd_buffer_text(&out);
}

static int leaks_in(const planter *with, const char *shared, const char *input)
{
    CD_EACH (const char, secret, with->planted)
        for (size_t at = 0; at + TELLING_LENGTH <= strlen(secret); at++) {
            const char *piece = cd_copy_part(with->arena, secret + at, TELLING_LENGTH);
            const char *found = strstr(shared, piece);
            if (!found)
                continue;
            print_error("%s leaks in\n%.100s\nfrom\n%s\n\n", secret, found - shared > 60 ? found - 60 : shared, input);
            return 1;
        }
    return 0;
}

/* Shares the diagnosis at once and, from an unredacted report, later on a machine that knows nothing of its owner. */
static int faults_in_sharing(planter *with, memory_host *machine, cd_strings command, const char *input)
{
    cd_arena *arena = with->arena;
    const char *format = PICK(with, formats);
    cd_strings privately = cd_strings_copy(arena, command);
    cd_strings_add_all(arena, &privately, CD_STRINGS(arena, "--json", "--no-redact"));
    const char *unredacted = output_of(machine, privately);
    const char *path = cd_path_join(arena, machine->host.os, machine->current_folder, "shared.json");
    cd_strings_add_all(arena, &command, CD_STRINGS(arena, "--verbose", "--format", format, "--report", path));
    cd_strings shared = CD_STRINGS(arena, output_of(machine, command));
    const char *report = memory_file_at(machine, path)->content.data;
    cd_strings_add(arena, &shared, report);

    memory_host *elsewhere = memory_host_create(arena, CD_LINUX);
    elsewhere->input = unredacted;
    cd_strings_add(
        arena, &shared,
        output_of(elsewhere, CD_STRINGS(arena, "attach", "--dry-run", "-", "https://github.com/o/r/issues/1")));
    elsewhere->input = report;
    const char *replayed = output_of(elsewhere, CD_STRINGS(arena, "check", "--from", "-", "--json"));
    assert_string_not_equal(findings_in(arena, unredacted), "");
    assert_string_equal(findings_in(arena, report), findings_in(arena, unredacted));
    assert_string_equal(findings_in(arena, replayed), findings_in(arena, unredacted));
    return leaks_in(with, cd_join(arena, shared, "\n"), input);
}

static int faults_of_a_log(planter *with)
{
    memory_host *machine = memory_host_create(with->arena, CD_LINUX);
    machine->input = wrapped(with, failing_line(with, PICK(with, errors)));
    return faults_in_sharing(with, machine, CD_STRINGS(with->arena, "explain"), machine->input);
}

static int faults_of_a_machine(planter *with)
{
    cd_arena *arena = with->arena;
    memory_host *machine = memory_host_create(arena, CD_LINUX);
    const char *root = plant(with, PICK(with, unix_paths));
    const char *gone = plant(with, PICK(with, unix_paths));
    const char *first_flag = plant(with, PICK(with, flags));
    const char *both_flags = cd_format(arena, "%s %s", first_flag, plant(with, PICK(with, flags)));
    memory_add_program(machine, cd_format(arena, "%s/bin/nvcc", root), "Cuda compilation tools, release 12.4, V12.4.1");
    memory_add_file(machine, cd_format(arena, "%s/bin/nvcc.profile", root), "TOP = $(_HERE_)/..\n");
    memory_set_variable(machine, "PATH", cd_format(arena, "%s/bin:/usr/bin", root));
    memory_set_variable(machine, "CUDA_HOME", gone);
    memory_set_variable(machine, "NVCC_APPEND_FLAGS", both_flags);
    return faults_in_sharing(with, machine, CD_STRINGS(arena, "check", "--quick"),
                             cd_format(arena, "%s\n%s\n%s", root, gone, both_flags));
}

static void try_seeds(int (*faults_of)(planter *), int count)
{
    int faults = 0;
    for (int seed = 0; seed < count; seed++) {
        planter with = {cd_arena_create(), (uint64_t)seed};
        faults += faults_of(&with);
        cd_arena_destroy(with.arena);
    }
    assert_int_equal(faults, 0);
}

static void nothing_planted_in_a_log_is_shared(void **state)
{
    (void)state;
    try_seeds(faults_of_a_log, seed_count);
}

static void nothing_planted_on_a_machine_is_shared(void **state)
{
    (void)state;
    try_seeds(faults_of_a_machine, seed_count / 4);
}

int main(int argc, char **argv)
{
    seed_count = argc > 1 ? cd_leading_number(argv[1]) : seed_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_planted_in_a_log_is_shared),
        cmocka_unit_test(nothing_planted_on_a_machine_is_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
