/* What redaction hides, and what it must leave alone. */
#include "report/report.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define E_ACUTE "\xC3\x89"
#define SAME NULL

typedef struct owner {
    const char *os;
    const char *user;
    const char *home;
    const char *machine;
    const char *secret;
} owner;

typedef struct example {
    const char *text;
    const char *redacted;
} example;

static const owner alice = {"linux", "alice", "/home/alice", "lab7.physics.example.org"};

/* The texts are redacted together, as the strings of one report are. */
static void check_all(owner who, const example *examples, size_t count, bool as_arguments)
{
    cd_arena *arena = cd_arena_create();
    cJSON *report = cJSON_CreateObject();
    cJSON *facts = cJSON_AddObjectToObject(report, "facts");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(facts, "system"), "os", who.os);
    cJSON *texts = as_arguments ? cJSON_AddArrayToObject(facts, "texts") : cJSON_AddObjectToObject(facts, "texts");
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToObject(texts, "text", cJSON_CreateString(examples[i].text));
    cd_personal personal = {CD_STRINGS(arena, who.user), CD_STRINGS(arena, who.machine), CD_STRINGS(arena, who.home),
                            CD_STRINGS(arena, who.secret)};
    /* A second redaction, as `attach` does, changes nothing more. */
    for (int pass = 0; pass < 2; pass++) {
        cd_redact(arena, report, &personal);
        personal = (cd_personal){0};
        for (size_t i = 0; i < count; i++)
            assert_string_equal(cJSON_GetArrayItem(texts, (int)i)->valuestring,
                                cd_or(examples[i].redacted, examples[i].text));
    }
    cJSON_Delete(report);
    cd_arena_destroy(arena);
}

#define EXAMPLES(...) (const example[]){__VA_ARGS__}, sizeof((const example[]){__VA_ARGS__}) / sizeof(example)
#define CHECK(who, ...) check_all(who, EXAMPLES(__VA_ARGS__), false)
#define CHECK_ARGUMENTS(who, ...) check_all(who, EXAMPLES(__VA_ARGS__), true)

static void hides_the_user_and_the_machine(void **state)
{
    (void)state;
    CHECK(alice, {"/home/alice", "/home/USER"},
          {"/home/alice/.local/bin:/home//alice/:/usr/bin", "/home/USER/.local/bin:/home//USER/:/usr/bin"},
          {"-I/home/alice/include", "-I/home/USER/include"}, {"look in /home/alice.", "look in /home/USER."},
          {"/lustre/alice/env /tmp/build-alice_2", "/lustre/USER/env /tmp/build-USER_2"},
          {"Alice on LAB7", "USER on HOST"}, {"lab7.physics.example.org", "HOST2"},
          {"nas.physics.example.org", "nas.HOST3"}, {"malice and /opt/lab70", SAME},
          {"\xE2\x80\x98/home/alice\xE2\x80\x99", "\xE2\x80\x98/home/USER\xE2\x80\x99"});
    const owner long_name = {"linux", "zebediah", "/home/zebediah"};
    CHECK(long_name, {"/mnt/zebediahsdisk", "/mnt/USERsdisk"});
}

static void keeps_different_people_apart(void **state)
{
    (void)state;
    CHECK(alice, {"/home/bert/cuda/bin", "/home/USER2/cuda/bin"}, {"/home/alice/cuda/bin", "/home/USER/cuda/bin"},
          {"/home/Alice/cuda/bin", "/home/USER3/cuda/bin"}, {"/home/alice2/x", "/home/USER4/x"},
          {"/scratch/bert", "/scratch/USER2"}, {"/mnt/c/Users/Carla Ruiz/AppData", "/mnt/c/Users/USER5 NAME/AppData"},
          {"/gpfs/fs1/site/home/dmitri/x", "/gpfs/fs1/site/home/USER6/x"},
          {"erin@tower:~/src$ make", "USER7@HOST:~/src$ make"},
          {"/home/linuxbrew/.linuxbrew /home/cuda-12.4/bin /home/$USER/x /opt/jdk/Contents/Home/bin/java", SAME});
}

static void spares_words_that_are_also_names(void **state)
{
    (void)state;
    const char *const names[] = {"dev", "cuda", "gcc", "error", "linux", "nvidia", "root", "a", "bin", "ada", "12"};
    for (size_t i = 0; i < CD_COUNT(names); i++) {
        char home[32] = "/home/";
        memcpy(home + strlen(home), names[i], strlen(names[i]));
        const owner who = {"linux", names[i], home, names[i]};
        CHECK(who, {home, "/home/USER"}, {"/usr/local/cuda/bin/nvcc /usr/local/cuda-12.4/targets/x86_64-linux", SAME},
              {"/dev/null libcudadevrt.a nvidia-cuda-dev /opt/nvidia/hpc_sdk /usr/bin/gcc gcc-12", SAME},
              {"/opt/rh/gcc-toolset-12/root/usr/bin", SAME}, {"error: a CUDA device, Ada", SAME}, {"linux", SAME});
    }
    const owner dev = {"linux", "dev", "/home/dev", "ubuntu"};
    CHECK(dev, {"dev@ubuntu /scratch/dev/x /tmp/pytest-of-dev", "USER@HOST /scratch/USER/x /tmp/pytest-of-USER"},
          {"Ubuntu 24.04", SAME}, {"/home/dev/dev/device.cu", "/home/USER/dev/device.cu"});
    const owner will = {"linux", "will", "/home/will"};
    CHECK(will, {"nvcc will fail in /data/will/x", "nvcc will fail in /data/USER/x"});
}

static void hides_homes_in_unusual_places(void **state)
{
    (void)state;
    const owner root = {"linux", "root", "/root"};
    CHECK(root, {"/root/.cache:/root", "/USER/.cache:/USER"}, {"-L/root/lib", "-L/USER/lib"},
          {"/usr/../root/x", "/usr/../USER/x"}, {"the root cause, /rootfs and /opt/root/bin", SAME});
    const owner homeless = {"linux", "nobody7", "/"};
    CHECK(homeless, {"/ /usr/bin /.cache", SAME});
    const owner in_tmp = {"linux", NULL, "/tmp/"};
    CHECK(in_tmp, {"/tmp/x", SAME});
    const owner in_ci = {"linux", "root", "/github/home"};
    CHECK(in_ci, {"/github/home/cuda/bin /github/workspace", "/github/USER/cuda/bin /github/workspace"});
    const owner numbered = {"linux", "alice", "/nfs/staff/s48213"};
    CHECK(numbered, {"/nfs/staff/s48213/alice", "/nfs/staff/USER/USER2"});
}

static void keeps_what_breaks_builds(void **state)
{
    (void)state;
    const owner jose = {"windows", "Jos\xC3\xA9 O'Neil", "C:\\Users\\Jos\xC3\xA9 O'Neil", "DESKTOP-4F7Q2LM"};
#define JOSE "US" E_ACUTE "R NAME'NAME"
    CHECK(jose, {"C:\\Users\\Jos\xC3\xA9 O'Neil\\AppData", "C:\\Users\\" JOSE "\\AppData"},
          {"c:/users/jos\xC3\xA9 o'neil", "c:/users/" JOSE},
          {"\"C:\\\\Users\\\\Jos\xC3\xA9 O'Neil\\\\x\"", "\"C:\\\\Users\\\\" JOSE "\\\\x\""},
          {"'C:\\Users\\Jos\xC3\xA9 O''Neil\\x'", "'C:\\Users\\US" E_ACUTE "R NAME''NAME\\x'"},
          {"'/c/Users/Jos\xC3\xA9 O'\\''Neil/x'", "'/c/Users/US" E_ACUTE "R NAME'\\''NAME/x'"},
          {"/c/Users/Jos\xC3\xA9\\ O\\'Neil/x", "/c/Users/US" E_ACUTE "R\\ NAME\\'NAME/x"},
          {"file:///C:/Users/Jos\xC3\xA9%20O'Neil/x", "file:///C:/Users/US" E_ACUTE "R%20NAME'NAME/x"},
          {"\\\\desktop-4f7q2lm\\share", "\\\\HOST\\share"});
}

static void hides_the_other_spellings_of_windows(void **state)
{
    (void)state;
    const owner john = {"windows", "John Smithers", "C:\\Users\\John Smithers"};
    CHECK(john, {"C:\\Users\\JOHNSM~1\\AppData;D:\\JOHNSM~1", "C:\\Users\\USER2~1\\AppData;D:\\USER2~1"},
          {"D:\\JOHNSM~2\\x", "D:\\USER3~2\\x"},
          {"'C:\\Users\\John' is not recognized: Smithers\\x", "'C:\\Users\\USER4' is not recognized: USER5\\x"},
          {"C:\\Users\\John Smithers.CORP\\x", "C:\\Users\\USER6 NAME\\x"},
          {"C:\\Users\\Mary Major is missing", "C:\\Users\\USER7 NAME is missing"},
          {"C:\\Users\\Public\\x;C:\\Users\\%USERNAME%\\x;%USERPROFILE%\\x", SAME});
}

static void hides_assigned_secrets(void **state)
{
    (void)state;
    CHECK(alice, {"-O2 -DAPI_TOKEN=abc/def -ccbin g++", "-O2 -DAPI_TOKEN=REDACTED -ccbin g++"},
          {"-DKEY=\\\"a b\\\" /DPASS=qq -DprivateKey='x y'",
           "-DKEY=\\\"REDACTED\\\" /DPASS=REDACTED -DprivateKey='REDACTED'"},
          {"-Xcompiler -DSECRET=a,b,-fPIC", "-Xcompiler -DSECRET=REDACTED,-fPIC"},
          {"-DSSHKEY=a -DDBPASS=b", "-DSSHKEY=REDACTED -DDBPASS=REDACTED"},
          {"-DLICENSE_KEY:STRING=12345", "-DLICENSE_KEY:STRING=REDACTED"},
          {"/opt/token=abc/bin:/usr/bin", "/opt/token=REDACTED/bin:/usr/bin"},
          {"tool --password hunter --token abc", "tool --password REDACTED --token REDACTED"},
          {"Authorization: Bearer abc", "Authorization: Bearer REDACTED"},
          {"{\"api_key\": \"0a1b2c3d4e\"}", "{\"api_key\": \"REDACTED\"}"},
          {"-DUSE_AUTH=ON -DKEY_SIZE=4096 -DTOKENIZER=bpe PWD=/src -Rpass=inline --keep", SAME},
          {"error: unexpected token: foo, before '=' token; /opt/secret:/usr/bin; Token::Kind", SAME});
    CHECK_ARGUMENTS(alice, {"-DPASSWORD=two words", "-DPASSWORD=REDACTED"}, {"--token", SAME}, {"abc", "REDACTED"},
                    {"nvcc '-DPASSWORD=two words' -c", "nvcc '-DPASSWORD=REDACTED' -c"}, {"k.cu", SAME});
}

static void hides_credentials_in_urls(void **state)
{
    (void)state;
    CHECK(alice, {"https://u:p@ss@example.org/a@b", "https://REDACTED@example.org/a@b"},
          {"https://u:p/w@example.org/", "https://REDACTED@example.org/"},
          {"https://tok@example.org:8080/x", "https://REDACTED@example.org:8080/x"},
          {"get https://example.org/x?sv=1&sig=abc now", "get https://example.org/x?REDACTED now"},
          {"https://example.org/t/ab-12/channel", "https://example.org/t/REDACTED/channel"},
          {"proxy=u:pw@example.org:3128", "proxy=REDACTED@example.org:3128"},
          {"https://example.org:8080/pkg@1.0 and /opt/t/bin:/opt/gcc@12", SAME});
}

static void hides_secrets_by_their_form(void **state)
{
    (void)state;
    CHECK(alice,
          {"-DX=ghp_"
           "0123456789abcdefghijABCDEFGHIJ012345",
           "-DX=REDACTED"},
          {"/x/AKIA"
           "ABCDEFGHIJKLMNOP/y",
           "/x/REDACTED/y"},
          {"0,GPU-8932f937-d72c-4106-c12f-20bd9faed9f6,MIG-41b3359c-e721", "0,GPU-REDACTED,MIG-REDACTED"},
          {"Serial Number   : 1324021054321", "Serial Number   : REDACTED"},
          {"a -----BEGIN RSA PRIVATE"
           " KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----\nb",
           "a REDACTED\nb"},
          {"/data/hf_models_for_testing /opt/sk-learn task-0123456789abcdef01 GPU-4090", SAME});
}

static void hides_a_known_secret_wherever_it_appears(void **state)
{
    (void)state;
    const owner who = {"linux", .secret = "correct horse"};
    CHECK(who, {"-DX=correct horse!", "-DX=REDACTED!"}, {"undefined: qzx81vv", "undefined: REDACTED"},
          {"-DTOKEN=qzx81vv", "-DTOKEN=REDACTED"});
    const owner weak = {"linux", .secret = "nvidia"};
    CHECK(weak, {"/opt/nvidia/hpc_sdk", SAME});
}

static void drops_variables_that_no_build_reads(void **state)
{
    (void)state;
    CHECK(
        alice,
        {"#$ =C:=C:\\x\r\n#$ OneDrive=D:\\x\r\n#$ CommonProgramFiles(x86)=C:\\y\r\n#$ Path=C:\\a\r\n#$ _HERE_=C:\\b\r\n"
         "#$ cl.exe -DX=1\r\nMAIL=x\nCUDA_PATH=y\n",
         "#$ Path=C:\\a\r\n#$ _HERE_=C:\\b\r\n#$ cl.exe -DX=1\r\nCUDA_PATH=y\n"},
        {"1>  #$ EMPLOYEE=4711", "REDACTED"}, {"> EMPLOYEE=4711", "REDACTED"}, {"> PATH=/x", SAME},
        {"a\ndeclare -x MAIL=\"x\"\nb", "a\nb"}, {"arch=compute_80,code=sm_80", SAME});
}

static void hides_more_people_than_it_can_number(void **state)
{
    (void)state;
    cd_arena *arena = cd_arena_create();
    cd_buffer path = {.arena = arena};
    for (int i = 0; i < 300; i++)
        cd_put_format(&path, "/home/person%d/bin:", i);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "summary", cd_buffer_text(&path));
    cd_redact(arena, report, &(cd_personal){0});
    assert_null(strstr(cd_json_text(report, "summary"), "person"));
    assert_int_equal(cd_words(arena, cd_json_text(report, "summary"), ":").count, 300);
    cJSON_Delete(report);
    cd_arena_destroy(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hides_the_user_and_the_machine),
        cmocka_unit_test(keeps_different_people_apart),
        cmocka_unit_test(spares_words_that_are_also_names),
        cmocka_unit_test(hides_homes_in_unusual_places),
        cmocka_unit_test(keeps_what_breaks_builds),
        cmocka_unit_test(hides_the_other_spellings_of_windows),
        cmocka_unit_test(hides_assigned_secrets),
        cmocka_unit_test(hides_credentials_in_urls),
        cmocka_unit_test(hides_secrets_by_their_form),
        cmocka_unit_test(hides_a_known_secret_wherever_it_appears),
        cmocka_unit_test(drops_variables_that_no_build_reads),
        cmocka_unit_test(hides_more_people_than_it_can_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
