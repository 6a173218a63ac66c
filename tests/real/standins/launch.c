/*
 * Starts a program under Wine with exactly the environment that a test describes, which Wine alone cannot do: it
 * always mixes in its own PATH and TEMP. The file named by the argument holds UTF-16 strings, each ended by a NUL:
 * changes to the registry, an empty string, the folder, the command line, and then the environment block.
 */
#include <stdio.h>
#include <windows.h>

static wchar_t *take(wchar_t **rest)
{
    wchar_t *text = *rest;
    *rest += wcslen(text) + 1;
    return text;
}

static LSTATUS set_bytes(HKEY hive, const wchar_t *key, const wchar_t *name, const wchar_t *hex)
{
    static BYTE bytes[1 << 17];
    DWORD size = 0;
    for (; hex[0] && hex[1]; hex += 2)
        bytes[size++] = (BYTE)wcstoul((wchar_t[]){hex[0], hex[1], 0}, NULL, 16);
    return RegSetKeyValueW(hive, key, name, REG_BINARY, bytes, size);
}

/* "set" KEY NAME TEXT, "set bytes" KEY NAME HEX, "drop value" KEY NAME, or "drop key" KEY. What is gone already need
 * not be dropped. */
static LSTATUS change_registry(const wchar_t *verb, wchar_t **rest)
{
    const wchar_t *path = take(rest), *key = wcschr(path, L'\\') + 1;
    HKEY hive = wcsncmp(path, L"HKEY_CURRENT_USER", 17) ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER;
    if (!wcsncmp(verb, L"set", 3)) {
        const wchar_t *name = take(rest), *value = take(rest);
        if (!wcscmp(verb, L"set bytes"))
            return set_bytes(hive, key, name, value);
        return RegSetKeyValueW(hive, key, name, REG_SZ, value, (DWORD)((wcslen(value) + 1) * sizeof *value));
    }
    LSTATUS status = wcscmp(verb, L"drop key") ? RegDeleteKeyValueW(hive, key, take(rest)) : RegDeleteTreeW(hive, key);
    return status == ERROR_FILE_NOT_FOUND ? ERROR_SUCCESS : status;
}

int main(int argc, char **argv)
{
    static wchar_t request[1 << 18];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || !fread(request, 1, sizeof request, file))
        return 125;
    fclose(file);
    wchar_t *rest = request;
    for (const wchar_t *verb; *(verb = take(&rest));) {
        LSTATUS status = change_registry(verb, &rest);
        if (status != ERROR_SUCCESS) {
            fprintf(stderr, "launch: cannot %ls in the registry: error %ld\n", verb, status);
            return 125;
        }
    }
    wchar_t *folder = take(&rest), *command = take(&rest), *environment = rest;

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
