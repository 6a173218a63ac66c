/* The POSIX host: links, pipes, limits, jobs and signals. */
#define _GNU_SOURCE

#include "real_host.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static cd_job shell_job(const real_host *real, const char *script)
{
    return (cd_job){.argv = CD_STRINGS(real->arena, "/bin/sh", "-c", script), .folder = real->folder};
}

static void assert_process_is_gone(const char *number)
{
    assert_true(cd_leading_number(number) > 0);
    assert_int_equal(kill(cd_leading_number(number), 0), -1);
}

static const char *make_link(const real_host *real, const char *name, const char *target)
{
    assert_int_equal(symlink(target, real_path_of(real, name)), 0);
    return real_path_of(real, name);
}

static void sees_links_that_dangle_or_loop(void **state)
{
    const real_host *real = *state;
    cd_host *host = real->host;
    const char *file = real_write(real, "file", "");
    assert_string_equal(host->real_path(host, real->arena, make_link(real, "good", "file")), file);
    assert_string_equal(host->link_target(host, real->arena, real_path_of(real, "good")), "file");
    assert_int_equal(host->file_kind(host, make_link(real, "dangling", "gone")), CD_KIND_BROKEN_LINK);
    assert_int_equal(host->file_kind(host, make_link(real, "loop", "loop")), CD_KIND_BROKEN_LINK);
    assert_false(host->write_file(host, real_path_of(real, "loop"), "x", 1));
}

static void keeps_a_link_a_link_and_a_mode_the_mode(void **state)
{
    const real_host *real = *state;
    struct stat status;
    make_link(real, "latest", "report");
    real_write(real, "latest", "first");
    assert_int_equal(chmod(real_path_of(real, "report"), 0640), 0);
    real_write(real, "latest", "second");
    assert_string_equal(real_read(real, "report"), "second");
    assert_string_equal(real->host->link_target(real->host, real->arena, real_path_of(real, "latest")), "report");
    assert_int_equal(stat(real_path_of(real, "report"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void writes_into_an_open_descriptor(void **state)
{
    const real_host *real = *state;
    int file = open(real_write(real, "log", "before "), O_WRONLY | O_APPEND);
    assert_true(real->host->write_file(real->host, cd_format(real->arena, "/dev/fd/%d", file), "report", 6));
    assert_int_equal(write(file, " after", 6), 6);
    close(file);
    assert_string_equal(real_read(real, "log"), "before report after");
}

static void a_write_that_fails_halfway_changes_nothing(void **state)
{
    const real_host *real = *state;
    const char *path = real_write(real, "report", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max});
    bool replaced = real->host->write_file(real->host, path, "far too long", 12);
    bool appended = real->host->append_file(real->host, path, "far too long", 12);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(replaced || appended);
    assert_string_equal(real_error(real), "File too large");
    assert_string_equal(real_read(real, "report"), "old");
    assert_string_equal(real_names(real), "report");
}

static void never_hangs_on_a_deserted_fifo(void **state)
{
    const real_host *real = *state;
    cd_host *host = real->host;
    const char *fifo = real_path_of(real, "fifo");
    char piece[8];
    assert_int_equal(mkfifo(fifo, 0600), 0);
    assert_null(cd_read_text(host, real->arena, fifo, 10));
    assert_false(host->write_file(host, fifo, "x", 1));
    assert_string_equal(real_error(real), "Nothing reads from this pipe");
    cd_input *input = host->open_input(host, fifo);
    assert_int_equal(host->read_input(host, input, piece, sizeof piece), -1);
    assert_string_equal(real_error(real), "Nothing writes to this pipe");

    assert_true(host->write_file(host, fifo, "late", 4));
    assert_int_equal(host->read_input(host, input, piece, sizeof piece), 4);
    host->close_input(host, input);
}

static void reads_a_file_that_claims_to_be_empty(void **state)
{
    const real_host *real = *state;
    const char *maps = cd_read_text(real->host, real->arena, "/proc/self/smaps", 10000);
    assert_int_equal(strlen(maps), 10000);
}

static void a_job_gets_its_arguments_environment_and_folder(void **state)
{
    const real_host *real = *state;
    cd_env env = {0};
    cd_env_set(real->arena, &env, CD_LINUX, "GIVEN", "a b");
    cd_env_set(real->arena, &env, CD_LINUX, "LC_ALL", "de_DE");
    cd_job job =
        shell_job(real, "read line; printf '%s|' \"$0\" \"$GIVEN\" $LC_ALL \"$PWD\"; printf '\\377' >&2; exit 3");
    cd_strings_add(real->arena, &job.argv, "$(x) 'y'");
    job.env = &env;
    job = real_run(real, job);
    assert_int_equal(job.state, CD_JOB_EXITED);
    assert_int_equal(job.exit_code, 3);
    assert_null(job.problem);
    assert_string_equal(job.output, cd_format(real->arena, "$(x) 'y'|a b|C|%s|\xEF\xBF\xBD", real->folder));
}

static void says_why_a_job_cannot_start(void **state)
{
    const real_host *real = *state;
    const char *foreign = real_path_of(real, "foreign");
    assert_true(real->host->write_file(real->host, foreign, "\177ELF\0\0", 6) && chmod(foreign, 0700) == 0);
    const char *const cases[][2] = {{"sh", "cannot start: its path is not absolute"},
                                    {real_path_of(real, "gone"), "cannot start: No such file or directory"},
                                    {real_write(real, "text", "echo"), "cannot start: Permission denied"},
                                    {foreign, "cannot start: Exec format error"}};
    for (size_t i = 0; i < CD_COUNT(cases); i++) {
        cd_job job = real_run(real, (cd_job){.argv = CD_STRINGS(real->arena, cases[i][0])});
        assert_int_equal(job.state, CD_JOB_NOT_STARTED);
        assert_string_equal(job.problem, cases[i][1]);
        assert_string_equal(job.output, "");
    }
}

static void starts_a_script_without_a_first_line_as_a_shell_would(void **state)
{
    const real_host *real = *state;
    const char *script = real_write(real, "wrapper", "echo \"$1\"\n");
    assert_int_equal(chmod(script, 0700), 0);
    assert_string_equal(real_run(real, (cd_job){.argv = CD_STRINGS(real->arena, script, "a b")}).output, "a b\n");
}

static void reports_a_crash_and_a_flood(void **state)
{
    const real_host *real = *state;
    cd_job crash = real_run(real, shell_job(real, "echo so far; kill -SEGV $$"));
    assert_int_equal(crash.state, CD_JOB_CRASHED);
    assert_true(cd_starts_with(crash.problem, "died of signal 11"));
    assert_string_equal(crash.output, "so far\n");

    cd_job flood = shell_job(real, "yes");
    flood.output_limit = 4096;
    flood = real_run(real, flood);
    assert_int_equal(flood.state, CD_JOB_FLOODED);
    assert_string_equal(flood.problem, "printed more than 4 KiB");
    assert_int_equal(strlen(flood.output), 4096);
}

static void a_time_out_ends_a_tree_that_ignores_signals(void **state)
{
    const real_host *real = *state;
    cd_job job = shell_job(real, "trap '' TERM; setsid sleep 1000 & echo $!; exec >&- 2>&-; wait");
    job.timeout_ms = 1000;
    job = real_run(real, job);
    assert_int_equal(job.state, CD_JOB_TIMED_OUT);
    assert_string_equal(job.problem, "did not finish in 1 s");
    assert_process_is_gone(job.output);
}

static void a_daemon_that_keeps_the_pipe_neither_delays_nor_survives(void **state)
{
    const real_host *real = *state;
    cd_job job =
        real_run(real, shell_job(real, "mkfifo ready; (setsid sh -c 'echo $$ >ready; sleep 1000' &); cat ready"));
    assert_int_equal(job.state, CD_JOB_EXITED);
    assert_process_is_gone(job.output);
}

/* The first cannot end until the second has written more than a pipe holds. */
static void waiting_for_one_job_serves_the_others(void **state)
{
    const real_host *real = *state;
    assert_int_equal(mkfifo(real_path_of(real, "meet"), 0600), 0);
    cd_job talker = shell_job(real, "yes | head -c 500000; echo done >meet");
    real->host->start_job(real->host, real->arena, &talker);
    assert_string_equal(real_run(real, shell_job(real, "cat meet")).output, "done\n");
    real->host->wait_for_job(real->host, &talker);
    assert_int_equal(strlen(talker.output), 500000);
}

static void scratch_goes_but_what_its_links_name_stays(void **state)
{
    const real_host *real = *state;
    real_write(real, "precious", "kept");
    cd_host *other = cd_host_open();
    cd_job job = shell_job(real, "ln -s .. up; mkdir -p a/b; for i in $(seq 300); do : >a/b/file$i; done; chmod 0 a/b");
    job.folder = other->make_scratch(other, real->arena, real->folder);
    assert_int_equal(real_run(real, job).exit_code, 0);
    cd_host_close(other);
    assert_string_equal(real_names(real), "precious");
}

static void run_until_signalled(const real_host *real, int number)
{
    (void)signal(number, SIG_DFL);
    cd_host *host = cd_host_open();
    const char *script =
        cd_format(real->arena, ": >part; echo $$ >../job; kill -%d %d; sleep 1000", number, (int)getpid());
    cd_job job = shell_job(real, script);
    job.folder = host->make_scratch(host, real->arena, real->folder);
    host->start_job(host, real->arena, &job);
    host->wait_for_job(host, &job);
    _exit(0);
}

static void a_signal_leaves_no_job_and_no_scratch(void **state)
{
    const real_host *real = *state;
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < CD_COUNT(signals); i++) {
        int status = 0;
        pid_t child = fork();
        if (child == 0)
            run_until_signalled(real, signals[i]);
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        assert_string_equal(real_names(real), "job");
        assert_process_is_gone(real_read(real, "job"));
    }
}

static void a_closed_pipe_is_an_error_and_no_death(void **state)
{
    const real_host *real = *state;
    int ends[2];
    int saved = dup(STDOUT_FILENO);
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
    bool written = cd_write_text(real->host, CD_STDOUT, "x");
    dup2(saved, STDOUT_FILENO);
    close(saved);
    close(ends[1]);
    assert_false(written);
    assert_string_equal(real_error(real), "Broken pipe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REAL_HOST_TEST(sees_links_that_dangle_or_loop),
        REAL_HOST_TEST(keeps_a_link_a_link_and_a_mode_the_mode),
        REAL_HOST_TEST(writes_into_an_open_descriptor),
        REAL_HOST_TEST(a_write_that_fails_halfway_changes_nothing),
        REAL_HOST_TEST(never_hangs_on_a_deserted_fifo),
        REAL_HOST_TEST(reads_a_file_that_claims_to_be_empty),
        REAL_HOST_TEST(a_job_gets_its_arguments_environment_and_folder),
        REAL_HOST_TEST(says_why_a_job_cannot_start),
        REAL_HOST_TEST(starts_a_script_without_a_first_line_as_a_shell_would),
        REAL_HOST_TEST(reports_a_crash_and_a_flood),
        REAL_HOST_TEST(a_time_out_ends_a_tree_that_ignores_signals),
        REAL_HOST_TEST(a_daemon_that_keeps_the_pipe_neither_delays_nor_survives),
        REAL_HOST_TEST(waiting_for_one_job_serves_the_others),
        REAL_HOST_TEST(scratch_goes_but_what_its_links_name_stays),
        REAL_HOST_TEST(a_signal_leaves_no_job_and_no_scratch),
        REAL_HOST_TEST(a_closed_pipe_is_an_error_and_no_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
