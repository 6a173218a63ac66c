/* The order in which a machine is examined. */
#include "doctor/examine.h"

static void show_progress(const cd_survey *survey, const char *text)
{
    if (survey->progress)
        (void)cd_write_text(survey->host, CD_STDERR, cd_format(survey->arena, "\r\033[K%s", text));
}

static void discover(cd_survey *survey)
{
    cd_probe_system(survey);
    cd_probe_environment(survey);
    cd_probe_temp_folder(survey);
    /* With no trial to run beside, the driver's slow answer is asked for first. */
    if (survey->facts->build.quick)
        cd_probe_driver(survey);
    cd_probe_options_files(survey);
    cd_probe_default_compiler(survey);
    if (survey->os == CD_WINDOWS)
        cd_probe_windows(survey);
    cd_probe_cmake(survey);
    cd_probe_torch(survey);
    cd_probe_toolkits(survey);
    cd_await(survey);
    cd_probe_cmake_search(survey);
    cd_probe_toolchains(survey);
}

static void recall_hung_programs(cd_survey *survey, const cd_facts *earlier)
{
    CD_EACH (cd_failure, failure, earlier->failures) {
        if (!cd_starts_with(failure->problem, "did not finish"))
            continue;
        cd_strings_add(survey->arena, &survey->hung, cd_real_path(earlier, failure->program));
        CD_APPEND(survey->arena, &survey->facts->failures, failure);
    }
}

cd_facts *cd_examine(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build, bool progress)
{
    return cd_examine_again(host, arena, env, build, progress, &(cd_facts){0});
}

cd_facts *cd_examine_again(cd_host *host, cd_arena *arena, const cd_env *env, const cd_build *build, bool progress,
                           const cd_facts *earlier)
{
    cd_facts *facts = CD_NEW(arena, cd_facts);
    facts->build = *build;
    facts->failures.known = true;
    facts->places.known = true;
    cd_survey survey = {
        .arena = arena, .host = host, .os = host->os, .facts = facts, .env = *env, .progress = progress};

    recall_hung_programs(&survey, earlier);
    show_progress(&survey, "Looking for toolkits and compilers...");
    discover(&survey);

    const cd_toolchain *picked = cd_resolve(arena, facts, facts->build.tool);
    if (!build->quick)
        show_progress(&survey, cd_format(arena, "Building a trial program with %s...", cd_tool_title(picked->tool)));
    cd_probe_trial(&survey, picked);
    cd_probe_dry_run(&survey, picked);
    if (survey.os == CD_WINDOWS)
        cd_probe_vcvars(&survey, picked);
    if (!build->quick)
        cd_probe_driver(&survey);
    cd_await(&survey);
    show_progress(&survey, "");
    return facts;
}
