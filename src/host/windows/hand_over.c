/* Runs the user's command on this console and waits for it, as Windows has no exec. */
#include "system.h"

enum { STREAMS = 2, PIECE_SIZE = 64 * 1024, LOOK_AGAIN_MS = 10 };

typedef struct relay {
    cd_listener listener;
    HANDLE pipes[STREAMS];
    char *piece;
} relay;

static HANDLE own_stream(int stream)
{
    return GetStdHandle(stream == CD_STDOUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static HANDLE inheritable(HANDLE handle)
{
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

static void close_end(HANDLE *end)
{
    if (*end)
        CloseHandle(*end);
    *end = NULL;
}

/* The bytes stay in the command's code page, which is the console's. If our own reader has gone, the pipe is closed. */
static size_t pass_on(relay *state)
{
    size_t passed = 0;
    for (int i = 0; i < STREAMS; i++) {
        DWORD size = 0;
        if (!state->pipes[i] || !PeekNamedPipe(state->pipes[i], NULL, 0, NULL, &size, NULL) || !size ||
            !ReadFile(state->pipes[i], state->piece, PIECE_SIZE, &size, NULL))
            continue;
        if (!cd_write_all(own_stream(i), state->piece, size))
            close_end(&state->pipes[i]);
        state->listener.hear(state->listener.context, (cd_stream)i, state->piece, size);
        passed += size;
    }
    return passed;
}

/* A server that the command leaves behind may hold the pipes for ever, so their end is not waited for. */
static void relay_until_exit(relay *state, HANDLE process)
{
    for (DWORD wait_ms = 0; WaitForSingleObject(process, wait_ms) == WAIT_TIMEOUT;)
        wait_ms = pass_on(state) ? 0 : LOOK_AGAIN_MS;
    for (size_t rest = 0, passed = 1; passed && rest < CD_MOST_LEFT_IN_PIPES; rest += passed)
        passed = pass_on(state);
}

/* If we are killed, the command's tree ends with us. Once it has ended by itself, servers that it left may stay. */
static DWORD wait_for_command(const PROCESS_INFORMATION *command, relay *state)
{
    HANDLE tree = cd_create_process_tree(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
    AssignProcessToJobObject(tree, command->hProcess);
    ResumeThread(command->hThread);
    if (state)
        relay_until_exit(state, command->hProcess);
    WaitForSingleObject(command->hProcess, INFINITE);
    DWORD exit_code = 1;
    GetExitCodeProcess(command->hProcess, &exit_code);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION no_limits = {0};
    SetInformationJobObject(tree, JobObjectExtendedLimitInformation, &no_limits, sizeof no_limits);
    CloseHandle(tree);
    CloseHandle(command->hThread);
    CloseHandle(command->hProcess);
    return exit_code;
}

static bool run(cd_host *host, const cd_command_line *line, const HANDLE *outputs, relay *state, int *exit_code)
{
    cd_real_host *system = cd_real_host_of(host);
    cd_clean_up(system);
    cd_env passed = cd_env_copy(system->arena, line->env);
    cd_launch launch = {0};
    if (!cd_prepare_launch(host, system->arena, line->program, line->argv, &passed, &launch))
        return false;
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable(GetStdHandle(STD_INPUT_HANDLE)),
                            .hStdOutput = inheritable(outputs[CD_STDOUT]),
                            .hStdError = inheritable(outputs[CD_STDERR])};
    PROCESS_INFORMATION command = {0};
    DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT;
    SetErrorMode(system->inherited_error_mode);
    if (!CreateProcessW(launch.application, launch.command_line, NULL, NULL, TRUE, flags, launch.environment, NULL,
                        &startup, &command))
        return cd_fail_to_launch(host);
    InterlockedExchange(&system->has_handed_over, 1);
    *exit_code = (int)wait_for_command(&command, state);
    return true;
}

static bool hand_over(cd_host *host, const char *program, cd_strings argv, const cd_env *env, int *exit_code)
{
    const HANDLE outputs[STREAMS] = {own_stream(CD_STDOUT), own_stream(CD_STDERR)};
    return run(host, &(cd_command_line){program, argv, env}, outputs, NULL, exit_code);
}

/* One pipe for both streams keeps the order of their lines. */
static bool streams_go_to_one_place(void)
{
    DWORD mode = 0;
    return own_stream(CD_STDOUT) == own_stream(CD_STDERR) ||
           (GetConsoleMode(own_stream(CD_STDOUT), &mode) && GetConsoleMode(own_stream(CD_STDERR), &mode));
}

static bool relay_command(cd_host *host, const cd_command_line *line, cd_listener listener, int *exit_code)
{
    relay state = {.listener = listener, .piece = cd_alloc(cd_real_host_of(host)->arena, PIECE_SIZE)};
    HANDLE ends[STREAMS] = {0};
    int count = streams_go_to_one_place() ? 1 : STREAMS;
    bool has_pipes = true;
    for (int i = 0; i < count && has_pipes; i++)
        has_pipes = CreatePipe(&state.pipes[i], &ends[i], NULL, PIECE_SIZE) || cd_fail_with_last_error(host);
    const HANDLE outputs[STREAMS] = {ends[CD_STDOUT], ends[count - 1]};
    bool has_run = has_pipes && run(host, line, outputs, &state, exit_code);
    for (int i = 0; i < count; i++) {
        close_end(&ends[i]);
        close_end(&state.pipes[i]);
    }
    return has_run;
}

void cd_install_hand_over(cd_host *host)
{
    host->hand_over = hand_over;
    host->relay = relay_command;
}
