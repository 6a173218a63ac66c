/* The Windows host: command lines, batch files, jobs and the registry. This program is also the child that they start.
 */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

#include "real_host.h"

#include <stdio.h>
#include <string.h>

#define NON_ASCII "J\xC3\xBCrgen \xE6\xB5\x8B\xE8\xAF\x95"
#define TEST_KEY "Software\\cudadoctor-host-test"

static const char *own_path(const real_host *real)
{
    return real->host->own_path(real->host, real->arena);
}

static cd_job child_job(const real_host *real, const char *role)
{
    return (cd_job){.argv = CD_STRINGS(real->arena, own_path(real), role), .writes_utf8 = true};
}

static void assert_process_is_gone(const char *number)
{
    assert_true(cd_leading_number(number) > 0);
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)cd_leading_number(number));
    assert_true(!process || WaitForSingleObject(process, 10000) == WAIT_OBJECT_0);
}

static void assert_arguments_arrive(const real_host *real, cd_job job, cd_strings arguments)
{
    cd_strings_add_all(real->arena, &job.argv, arguments);
    job = real_run(real, job);
    assert_string_equal(job.output, cd_format(real->arena, "[%s]", cd_join(real->arena, arguments, "][")));
}

static void arguments_reach_a_program_intact(void **state)
{
    const real_host *real = *state;
    assert_arguments_arrive(real, child_job(real, "echo"),
                            CD_STRINGS(real->arena, "", "a b", "C:\\a b\\", "say \"hi\"", "\\\"", "a\\\\b", "%PATH%",
                                       "a&b", "two\nlines", NON_ASCII));
}

static void arguments_reach_a_batch_file_intact(void **state)
{
    const real_host *real = *state;
    assert_true(real->host->make_folder(real->host, real_path_of(real, "a (b) & c")));
    const char *script =
        real_write(real, "a (b) & c/forward.CMD", cd_format(real->arena, "@\"%s\" echo %%*\r\n", own_path(real)));
    cd_job job = {.argv = CD_STRINGS(real->arena, script), .writes_utf8 = true};
    assert_arguments_arrive(real, job,
                            CD_STRINGS(real->arena, "", "a b", "C:\\a b\\", "a&b", "x|y", "<z>", "a^b", "!PATH!",
                                       "-DA=1;2", "(x)", NON_ASCII));

    /* Wine's cmd expands the text of %* a second time, which Microsoft's does not. */
    job.argv = CD_STRINGS(real->arena, script);
    if (!GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version"))
        assert_arguments_arrive(real, job, CD_STRINGS(real->arena, "100%", "%PATH%"));

    job.argv = CD_STRINGS(real->arena, script, "two\nlines");
    job = real_run(real, job);
    assert_int_equal(job.state, CD_JOB_NOT_STARTED);
    assert_true(cd_contains(job.problem, "line break"));
}

static void each_job_has_a_pdb_server_of_its_own(void **state)
{
    const real_host *real = *state;
    const char *first = real_run(real, child_job(real, "endpoint")).output;
    assert_true(cd_starts_with(first, "cudadoctor-"));
    assert_string_not_equal(real_run(real, child_job(real, "endpoint")).output, first);
}

static void a_job_gets_its_environment_and_folder(void **state)
{
    const real_host *real = *state;
    cd_env env = real->host->environment(real->host, real->arena);
    cd_env_set(real->arena, &env, CD_WINDOWS, "Given", NON_ASCII);
    cd_job job = child_job(real, "describe");
    job.env = &env;
    job.folder = real->folder;
    job = real_run(real, job);
    assert_string_equal(job.output, cd_format(real->arena, NON_ASCII "|1033|%s|host_windows_test.exe", real->folder));
    assert_int_equal(job.state, CD_JOB_EXITED);
    assert_int_equal(job.exit_code, 3);
}

static void output_is_read_in_the_code_page_of_the_console(void **state)
{
    const real_host *real = *state;
    cd_job job = child_job(real, "localized");
    job.writes_utf8 = false;
    assert_string_equal(real_run(real, job).output, "f\xC3\xBCr x64");
}

static void reports_what_went_wrong(void **state)
{
    const real_host *real = *state;
    assert_string_equal(real_run(real, child_job(real, "crash")).problem, "died of exception 0xC0000005");
    cd_job flood = child_job(real, "flood");
    flood.output_limit = 4096;
    flood = real_run(real, flood);
    assert_int_equal(flood.state, CD_JOB_FLOODED);
    assert_int_equal(strlen(flood.output), 4096);
    const char *const unstartable[] = {"cmd.exe", real_path_of(real, "gone.exe"), real_path_of(real, "gone.bat")};
    for (size_t i = 0; i < CD_COUNT(unstartable); i++)
        assert_int_equal(real_run(real, (cd_job){.argv = CD_STRINGS(real->arena, unstartable[i])}).state,
                         CD_JOB_NOT_STARTED);
}

static void a_time_out_ends_the_whole_tree(void **state)
{
    const real_host *real = *state;
    cd_job job = child_job(real, "spawn-and-hang");
    job.timeout_ms = 5000;
    job = real_run(real, job);
    assert_string_equal(job.problem, "did not finish in 5 s");
    assert_process_is_gone(job.output);
}

static void a_grandchild_that_keeps_the_pipe_neither_delays_nor_survives(void **state)
{
    const real_host *real = *state;
    cd_job job = real_run(real, child_job(real, "spawn"));
    assert_int_equal(job.state, CD_JOB_EXITED);
    assert_process_is_gone(job.output);
}

static void closing_ends_a_job_that_sits_in_scratch(void **state)
{
    const real_host *real = *state;
    cd_job job = child_job(real, "hang");
    job.folder = real->folder;
    real->host->start_job(real->host, real->arena, &job);
    assert_int_equal(job.state, CD_JOB_RUNNING);
    assert_true(SetFileAttributesA(real_write(real, "locked", ""), FILE_ATTRIBUTE_READONLY));
}

static void an_interrupt_leaves_no_job_and_no_scratch(void **state)
{
    const real_host *real = *state;
    cd_job job = child_job(real, "interrupt");
    job.folder = real->folder;
    job = real_run(real, job);
    assert_string_equal(job.output, "ready");
    assert_string_equal(cd_or(job.problem, cd_format(real->arena, "exit %d", job.exit_code)),
                        "died of exception 0xC000013A");
    assert_string_equal(real_names(real), "");
}

static void reads_the_registry(void **state)
{
    const real_host *real = *state;
    cd_host *host = real->host;
    const DWORD number = 4000000000;
    RegSetKeyValueW(HKEY_CURRENT_USER, L"" TEST_KEY "\\v13.0", L"Path", REG_EXPAND_SZ, L"%TEMP%\\\u00FC", 18);
    RegSetKeyValueW(HKEY_CURRENT_USER, L"" TEST_KEY "\\v13.0", L"Count", REG_DWORD, &number, sizeof number);
    cd_strings subkeys = host->registry_subkeys(host, real->arena, "HKCU\\" TEST_KEY);
    cd_env values = host->registry_values(host, real->arena, "HKCU\\" TEST_KEY "\\v13.0");
    const char *path = host->registry_value(host, real->arena, "HKCU\\" TEST_KEY "\\v13.0", "PATH");
    RegDeleteTreeW(HKEY_CURRENT_USER, L"" TEST_KEY);
    assert_string_equal(cd_join(real->arena, subkeys, " "), "v13.0");
    assert_string_equal(cd_env_get(&values, CD_WINDOWS, "Count"), "4000000000");
    assert_string_equal(path, "%TEMP%\\\xC3\xBC");
    assert_null(host->registry_value(host, real->arena, "HKCU\\" TEST_KEY, "Path"));
}

static void reads_a_version_resource(void **state)
{
    const real_host *real = *state;
    cd_host *host = real->host;
    const char *path = host->library_path(host, real->arena, host->load_library(host, "kernel32.dll"));
    assert_true(cd_version_at_least(host->file_version(host, path), 6, 0));
    assert_false(cd_version_known(host->file_version(host, real_write(real, "empty.exe", ""))));
}

static void child_prints(cd_host *host, UINT code_page, const wchar_t *text)
{
    char bytes[1024] = "";
    WideCharToMultiByte(code_page, 0, text, -1, bytes, sizeof bytes, NULL, NULL);
    (void)cd_write_text(host, CD_STDOUT, bytes);
}

static void child_echoes(cd_host *host)
{
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 2; i < count; i++) {
        child_prints(host, CP_UTF8, L"[");
        child_prints(host, CP_UTF8, words[i]);
        child_prints(host, CP_UTF8, L"]");
    }
}

static void child_spawns(cd_host *host, cd_arena *arena)
{
    STARTUPINFOA startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    startup.hStdOutput = startup.hStdError = GetStdHandle(STD_OUTPUT_HANDLE);
    PROCESS_INFORMATION started = {0};
    char line[] = "child hang";
    CreateProcessA(host->own_path(host, arena), line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started);
    (void)cd_write_text(host, CD_STDOUT, cd_format(arena, "%d", (int)started.dwProcessId));
}

/* The job's current folder cannot be removed while the job lives. */
static void child_is_interrupted(cd_host *host, cd_arena *arena)
{
    cd_job job = {.argv = CD_STRINGS(arena, host->own_path(host, arena), "hang")};
    job.folder = host->make_scratch(host, arena, ".");
    host->start_job(host, arena, &job);
    (void)cd_write_text(host, CD_STDOUT, job.folder && job.state == CD_JOB_RUNNING ? "ready" : "not ready");
    SetConsoleCtrlHandler(NULL, FALSE); /* a job starts with Ctrl-C turned off */
    /* This is how a console delivers the key, and a test may have no console. */
    void (*routine)(void) = host->find_symbol(host, host->load_library(host, "kernel32.dll"), "CtrlRoutine");
    void *event = (void *)(uintptr_t)CTRL_C_EVENT;
    WaitForSingleObject(CreateThread(NULL, 0, (LPTHREAD_START_ROUTINE)routine, event, 0, NULL), 30000);
}

static int act_as_child(const char *role)
{
    cd_arena *arena = cd_arena_create();
    cd_host *host = cd_host_open();
    cd_env env = host->environment(host, arena);
    if (cd_equals(role, "echo"))
        child_echoes(host);
    if (cd_equals(role, "describe"))
        (void)cd_write_text(host, CD_STDERR,
                            cd_format(arena, "%s|%s|%s|%s", cd_env_get(&env, CD_WINDOWS, "GIVEN"),
                                      cd_env_get(&env, CD_WINDOWS, "VSLANG"), host->current_folder(host, arena),
                                      host->parent_program(host, arena)));
    if (cd_equals(role, "endpoint"))
        (void)cd_write_text(host, CD_STDOUT, cd_or(cd_env_get(&env, CD_WINDOWS, "_MSPDBSRV_ENDPOINT_"), ""));
    if (cd_equals(role, "localized"))
        child_prints(host, GetConsoleOutputCP() ? GetConsoleOutputCP() : CP_OEMCP, L"f\u00FCr x64");
    if (cd_equals(role, "interrupt"))
        child_is_interrupted(host, arena);
    if (cd_equals(role, "crash"))
        TerminateProcess(GetCurrentProcess(), EXCEPTION_ACCESS_VIOLATION);
    while (cd_equals(role, "flood"))
        (void)cd_write_text(host, CD_STDOUT, "on and on ");
    if (cd_starts_with(role, "spawn"))
        child_spawns(host, arena);
    if (cd_ends_with(role, "hang"))
        Sleep(INFINITE);
    return 3;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return act_as_child(argv[1]);
    const struct CMUnitTest tests[] = {
        REAL_HOST_TEST(arguments_reach_a_program_intact),
        REAL_HOST_TEST(arguments_reach_a_batch_file_intact),
        REAL_HOST_TEST(a_job_gets_its_environment_and_folder),
        REAL_HOST_TEST(each_job_has_a_pdb_server_of_its_own),
        REAL_HOST_TEST(output_is_read_in_the_code_page_of_the_console),
        REAL_HOST_TEST(reports_what_went_wrong),
        REAL_HOST_TEST(a_time_out_ends_the_whole_tree),
        REAL_HOST_TEST(a_grandchild_that_keeps_the_pipe_neither_delays_nor_survives),
        REAL_HOST_TEST(closing_ends_a_job_that_sits_in_scratch),
        REAL_HOST_TEST(an_interrupt_leaves_no_job_and_no_scratch),
        REAL_HOST_TEST(reads_the_registry),
        REAL_HOST_TEST(reads_a_version_resource),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
