/* Runs the user's command on this console and waits for it, as Windows has no exec. */
#include "system.h"

static HANDLE inheritable(DWORD stream)
{
    HANDLE handle = GetStdHandle(stream);
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

/* If we are killed, the command's tree ends with us. Once it has ended by itself, servers that it left may stay. */
static DWORD wait_for_command(const PROCESS_INFORMATION *command)
{
    HANDLE tree = cd_create_process_tree(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
    AssignProcessToJobObject(tree, command->hProcess);
    ResumeThread(command->hThread);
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

static bool hand_over(cd_host *host, const char *program, cd_strings argv, const cd_env *env, int *exit_code)
{
    cd_real_host *system = cd_real_host_of(host);
    cd_clean_up(system);
    cd_env passed = cd_env_copy(system->arena, env);
    cd_launch launch = {0};
    if (!cd_prepare_launch(host, system->arena, program, argv, &passed, &launch))
        return false;
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable(STD_INPUT_HANDLE),
                            .hStdOutput = inheritable(STD_OUTPUT_HANDLE),
                            .hStdError = inheritable(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION command = {0};
    DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT;
    SetErrorMode(system->inherited_error_mode);
    if (!CreateProcessW(launch.application, launch.command_line, NULL, NULL, TRUE, flags, launch.environment, NULL,
                        &startup, &command))
        return cd_fail_to_launch(host);
    InterlockedExchange(&system->has_handed_over, 1);
    *exit_code = (int)wait_for_command(&command);
    return true;
}

void cd_install_hand_over(cd_host *host)
{
    host->hand_over = hand_over;
}
