/*
 * Starts a program under Wine with exactly the environment that a test describes, which Wine alone cannot do: it
 * always mixes in its own PATH and TEMP. The file named by the argument holds UTF-16 strings, each ended by a NUL:
 * the folder, the command line, and then the environment block.
 */
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv)
{
    static wchar_t request[1 << 18];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || !fread(request, 1, sizeof request, file))
        return 125;
    fclose(file);
    wchar_t *folder = request, *command = folder + wcslen(folder) + 1, *environment = command + wcslen(command) + 1;

    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_UNICODE_ENVIRONMENT, environment, folder, &startup,
                        &child)) {
        fprintf(stderr, "launch: cannot start %ls: error %lu\n", command, GetLastError());
        return 127;
    }
    DWORD status = 125;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
