/* The Windows SDK, which holds the C runtime too, and what INCLUDE leads to. */
#include "machine/msvc/probe.h"

static cd_strings sdk_roots(const cd_survey *survey)
{
    cd_arena *arena = survey->arena;
    cd_host *host = survey->host;
    cd_strings roots = {0};
    cd_strings hives = CD_STRINGS(arena, "HKLM\\SOFTWARE\\Wow6432Node", "HKCU\\SOFTWARE\\Wow6432Node", "HKLM\\SOFTWARE",
                                  "HKCU\\SOFTWARE");
    CD_EACH (const char, hive, hives) {
        const char *sdk = cd_format(arena, "%s\\Microsoft\\Microsoft SDKs\\Windows\\v10.0", hive);
        const char *kits = cd_format(arena, "%s\\Microsoft\\Windows Kits\\Installed Roots", hive);
        cd_strings_add_once(arena, &roots, host->registry_value(host, arena, sdk, "InstallationFolder"));
        cd_strings_add_once(arena, &roots, host->registry_value(host, arena, kits, "KitsRoot10"));
    }
    cd_strings_add_once(arena, &roots, cd_survey_variable(survey, "WindowsSdkDir"));
    cd_strings_add_once(arena, &roots, cd_survey_variable(survey, "UniversalCRTSdkDir"));
    cd_strings program_files = cd_program_files_folders(survey);
    CD_EACH (const char, folder, program_files)
        cd_strings_add(arena, &roots, cd_path_join(arena, CD_WINDOWS, folder, "Windows Kits/10"));
    return roots;
}

static bool list_holds(const cd_survey *survey, const char *variable, const char *file)
{
    cd_strings folders = cd_search_folders(survey->arena, survey->facts, &survey->env, variable);
    CD_EACH (const char, folder, folders)
        if (cd_is_file(survey, cd_path_join(survey->arena, CD_WINDOWS, folder, file)))
            return true;
    return false;
}

void cd_probe_windows_sdk(cd_survey *survey)
{
    cd_arena *arena = survey->arena;
    cd_windows_facts *windows = &survey->facts->windows;
    bool has_libraries = list_holds(survey, "LIB", "kernel32.lib");
    cd_strings roots = sdk_roots(survey);
    CD_EACH (const char, root, roots) {
        cd_strings headers = cd_glob(survey, root, "Include/10.*/ucrt/corecrt.h");
        if (headers.count && !windows->sdk.root) {
            windows->sdk.root = cd_path_clean(arena, CD_WINDOWS, root);
            const char *ucrt = cd_path_parent(arena, CD_WINDOWS, headers.items[headers.count - 1]);
            windows->sdk.version =
                cd_version_parse(cd_path_name(arena, CD_WINDOWS, cd_path_parent(arena, CD_WINDOWS, ucrt)));
        }
        /* Visual Studio 2015 and 2017 can take kernel32.lib from SDK 8.1, which lies beside SDK 10. */
        has_libraries = has_libraries || cd_glob(survey, root, "Lib/*/um/*/kernel32.lib").count ||
                        cd_glob(survey, cd_path_parent(arena, CD_WINDOWS, root), "8.1/Lib/*/um/*/kernel32.lib").count;
    }
    windows->sdk.has_headers = cd_answer_of(windows->sdk.root || list_holds(survey, "INCLUDE", "corecrt.h"));
    windows->sdk.has_libraries = cd_answer_of(has_libraries);
    windows->include_has_msvc =
        cd_answer_of(list_holds(survey, "INCLUDE", "crtdefs.h") || list_holds(survey, "INCLUDE", "vcruntime.h"));
}
