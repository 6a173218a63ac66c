/* Asking Make and Ninja what they would run. CMake and Meson write their builds for one of these. */
#include "rehearsal/parts.h"

#include <string.h>

enum { LARGEST_SCRIPT = 4 * 1024 * 1024, MOST_MAKE_ERRORS = 3 };

#define ENVIRONMENT_GOAL "cudadoctor-environment"

/* Those that change what a compiler does. No other is taken from a Makefile. */
static const char compiler_variables[] = "PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH "
                                         "NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN INCLUDES LIBRARIES "
                                         "MPICH_CXX OMPI_CXX NVCC_WRAPPER_DEFAULT_COMPILER";

static cd_strings with(cd_arena *arena, cd_strings argv, cd_strings more)
{
    cd_strings all = cd_strings_copy(arena, argv);
    cd_strings_add_all(arena, &all, more);
    return all;
}

static cd_strings lines_of(cd_arena *arena, const char *text)
{
    return cd_lines(arena, cd_replace(arena, cd_or(text, ""), "\\\n", " "));
}

void cd_plan_link_scripts(cd_plan *plan, const char *target_folder)
{
    cd_survey *survey = plan->survey;
    const char *folder = cd_folder_of(survey, cd_folder_of(survey, target_folder));
    const char *script = cd_path_in(survey, target_folder, "link.txt");
    cd_strings lines = lines_of(survey->arena, cd_read_text(survey->host, survey->arena, script, LARGEST_SCRIPT));
    CD_EACH (const char, line, lines)
        cd_plan_line(plan, line, folder);
}

void cd_ask_ninja(cd_plan *plan, cd_strings argv, const char *folder)
{
    cd_arena *arena = plan->survey->arena;
    cd_strings command = CD_STRINGS(arena, argv.items[0]);
    cd_strings tool = CD_STRINGS(arena, "-t", "commands");
    /* What follows -t is the tool's, so only the targets go there. */
    for (size_t i = 1; i < argv.count; i++) {
        const char *word = argv.items[i];
        bool takes_value = word[0] == '-' && word[1] && strchr("Cfjkldw", word[1]);
        const char *value = takes_value && !word[2] ? cd_item(argv, ++i) : word + (takes_value ? 2 : 0);
        if (cd_starts_with(word, "-C"))
            folder = cd_or(cd_path_absolute(arena, CD_LINUX, folder, value), folder);
        else if (cd_starts_with(word, "-f"))
            cd_strings_add_all(arena, &command, CD_STRINGS(arena, "-f", value));
        else if (word[0] != '-')
            cd_strings_add(arena, &tool, word);
    }
    cd_strings_add_all(arena, &command, CD_STRINGS(arena, "-C", folder));
    const cd_job *job = cd_run_tool(plan, with(arena, command, tool), plan->survey->facts->system.current_folder);
    if (job && job->exit_code)
        cd_record_stop(plan, cd_read_stop(plan, CD_CONFIGURING, job->output), job->output);
    if (!job || job->exit_code)
        return;
    cd_strings lines = cd_lines(arena, job->output);
    CD_EACH (const char, line, lines)
        if (!cd_starts_with(line, "ninja: "))
            cd_plan_line(plan, line, folder);
    plan->survey->facts->rehearsal.listed = true;
}

/* The text of a line that Make itself wrote, as in "make[1]: Entering directory '/src'"; else NULL. */
static const char *said_by_make(cd_arena *arena, const char *line)
{
    const char *speaker = cd_until(arena, line, "[: ");
    return cd_ends_with(speaker, "make") && line[strlen(speaker)] != ' ' ? cd_after(line, ": ") : NULL;
}

typedef struct make_listing {
    cd_strings folders; /* the innermost last */
    cd_strings errors;
    cd_table cmake_targets;
} make_listing;

static void read_make_line(cd_plan *plan, make_listing *listing, const char *line)
{
    cd_arena *arena = plan->survey->arena;
    const char *said = said_by_make(arena, line);
    const char *entered = cd_after_prefix(said, "Entering directory ");
    const char *folder = listing->folders.items[listing->folders.count - 1];
    if (entered && strlen(entered) > 2)
        cd_strings_add(arena, &listing->folders, cd_copy_part(arena, entered + 1, strlen(entered) - 2));
    else if (cd_starts_with(said, "Leaving directory ") && listing->folders.count > 1)
        listing->folders.count--;
    else if (cd_contains(line, ": *** ") && (said || cd_ends_with(line, "Stop.")))
        cd_strings_add(arena, &listing->errors, line);
    else if (!said)
        cd_plan_line(plan, line, folder);

    const char *file = cd_until(arena, cd_after(line, " -f "), " ");
    const char *target = cd_folder_of(plan->survey, cd_path_absolute(arena, CD_LINUX, folder, file));
    if (cd_ends_with(file, ".dir/build.make") && cd_table_add(&listing->cmake_targets, target, plan))
        cd_plan_link_scripts(plan, target);
}

/* A dry run does not show what the Makefile exports, but it does run a recipe that starts with "+". */
static void take_exported_variables(cd_plan *plan, cd_strings argv, const char *folder)
{
    cd_arena *arena = plan->survey->arena;
    const cd_job *job = cd_run_tool(
        plan,
        with(arena, argv,
             CD_STRINGS(arena, "--eval=" ENVIRONMENT_GOAL ": ; +@env | sed 's/^/exported /'", ENVIRONMENT_GOAL)),
        folder);
    cd_strings lines = cd_lines(arena, job ? job->output : "");
    CD_EACH (const char, line, lines) {
        const char *name = cd_until(arena, cd_after_prefix(line, "exported "), "=");
        if (cd_is_among(name, compiler_variables))
            cd_env_set(arena, &plan->env, CD_LINUX, name, cd_after(line, "="));
    }
}

void cd_ask_make(cd_plan *plan, cd_strings argv, const char *folder)
{
    cd_arena *arena = plan->survey->arena;
    /* Nothing is made, so a Make below may miss a file that an earlier one would have made. It must go on. */
    argv = with(arena, argv, CD_STRINGS(arena, "-n", "-k", "-i", "-w", "-j1"));
    const cd_job *job = cd_run_tool(plan, argv, folder);
    if (!job)
        return;
    make_listing listing = {.folders = CD_STRINGS(arena, folder), .cmake_targets = {.arena = arena}};
    cd_strings lines = lines_of(arena, job->output);
    CD_EACH (const char, line, lines)
        read_make_line(plan, &listing, line);

    const char *last_error = cd_item(listing.errors, listing.errors.count - 1);
    bool may_be_made = cd_contains(last_error, "No rule to make target") && plan->opaque.length;
    if (job->exit_code && !may_be_made) {
        const char *output = last_error ? cd_join(arena, listing.errors, "\n") : job->output;
        cd_record_stop(plan, cd_read_stop(plan, CD_CONFIGURING, output), output);
        return;
    }
    CD_EACH (const char, error, listing.errors)
        if (!listing.cmake_targets.count && error_index < MOST_MAKE_ERRORS)
            cd_leave_unjudged(plan, "Make could not say all that it would run, as nothing is built yet: %.300s", error);
    if (!listing.cmake_targets.count && plan->commands.count)
        take_exported_variables(plan, argv, folder);
    plan->survey->facts->rehearsal.listed = true;
}
