/* Reading the registry. Nothing here writes to it. */
#include "system.h"

#include <inttypes.h>

enum { LONGEST_KEY_NAME = 256, LONGEST_VALUE_NAME = 16384 };

static HKEY open_key(cd_host *host, cd_arena *arena, const char *path)
{
    HKEY root = cd_starts_with(path, "HKLM\\")   ? HKEY_LOCAL_MACHINE
                : cd_starts_with(path, "HKCU\\") ? HKEY_CURRENT_USER
                : cd_starts_with(path, "HKCR\\") ? HKEY_CLASSES_ROOT
                                                 : NULL;
    HKEY key = NULL;
    LSTATUS status =
        root ? RegOpenKeyExW(root, cd_widen(arena, cd_after(path, "\\")), 0, KEY_READ | KEY_WOW64_64KEY, &key)
             : ERROR_FILE_NOT_FOUND;
    if (status == ERROR_SUCCESS)
        return key;
    cd_fail_with_code(host, (DWORD)status);
    return NULL;
}

static const char *read_value(cd_arena *arena, HKEY key, const wchar_t *name)
{
    DWORD type = 0;
    DWORD size = 0;
    if (RegQueryValueExW(key, name, NULL, &type, NULL, &size) != ERROR_SUCCESS)
        return NULL;
    /* The zeroed spare bytes end a string that was stored without its terminator, and widen a DWORD. */
    void *data = cd_alloc(arena, size + sizeof(ULONGLONG));
    if (RegQueryValueExW(key, name, NULL, &type, data, &size) != ERROR_SUCCESS)
        return NULL;
    if (type == REG_SZ || type == REG_EXPAND_SZ || type == REG_MULTI_SZ)
        return cd_narrow(arena, data);
    return type == REG_DWORD || type == REG_QWORD ? cd_format(arena, "%" PRIu64, *(const uint64_t *)data) : NULL;
}

static const char *registry_value(cd_host *host, cd_arena *arena, const char *path, const char *name)
{
    HKEY key = open_key(host, arena, path);
    if (!key)
        return NULL;
    const char *value = read_value(arena, key, cd_widen(arena, name));
    RegCloseKey(key);
    return value;
}

static cd_strings registry_subkeys(cd_host *host, cd_arena *arena, const char *path)
{
    HKEY key = open_key(host, arena, path);
    cd_strings names = {.known = key != NULL};
    if (!key)
        return names;
    wchar_t name[LONGEST_KEY_NAME];
    for (DWORD i = 0; i < CD_MOST_NAMES_LISTED && RegEnumKeyW(key, i, name, LONGEST_KEY_NAME) == ERROR_SUCCESS; i++)
        cd_strings_add(arena, &names, cd_narrow(arena, name));
    RegCloseKey(key);
    return names;
}

static cd_env registry_values(cd_host *host, cd_arena *arena, const char *path)
{
    HKEY key = open_key(host, arena, path);
    cd_env values = {.known = key != NULL};
    if (!key)
        return values;
    wchar_t name[LONGEST_VALUE_NAME];
    for (DWORD i = 0; i < CD_MOST_NAMES_LISTED; i++) {
        DWORD room = LONGEST_VALUE_NAME;
        if (RegEnumValueW(key, i, name, &room, NULL, NULL, NULL, NULL) != ERROR_SUCCESS)
            break;
        const char *value = read_value(arena, key, name);
        if (value)
            cd_env_set(arena, &values, CD_WINDOWS, cd_narrow(arena, name), value);
    }
    RegCloseKey(key);
    return values;
}

void cd_install_registry(cd_host *host)
{
    host->registry_value = registry_value;
    host->registry_subkeys = registry_subkeys;
    host->registry_values = registry_values;
}
