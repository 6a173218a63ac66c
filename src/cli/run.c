/* cudadoctor run: starts one command in the repaired environment. */
#include "cli/cli.h"
#include "repair/repair.h"

/* As env(1) has them. */
enum { EXIT_NOT_STARTED = 125, EXIT_CANNOT_START = 126, EXIT_NOT_FOUND = 127 };

static int start(cd_app *app, cd_strings command, const cd_env *env)
{
    cd_host *host = app->host;
    const char *program = cd_locate_command(host, app->arena, env, command.items[0]);
    if (!program) {
        (void)cd_complain(app, "%s: command not found", command.items[0]);
        return EXIT_NOT_FOUND;
    }
    int exit_code = 0;
    if (host->hand_over(host, program, command, env, &exit_code))
        return exit_code;
    (void)cd_complain(app, "cannot start %s: %s", program, host->last_error(host, app->arena));
    return EXIT_CANNOT_START;
}

/* Puts the options first, so that the user's own -D still has the last word. */
static void retry_without_cached_nvcc(cd_app *app, cd_strings *command, cd_repair *repair)
{
    cd_strings added = cd_options_to_search_again(app->arena, repair->diagnosis);
    if (!added.count || !cd_first_error(&repair->diagnosis->findings))
        return;
    cd_build build = app->options.build;
    build.cmake_arguments = cd_strings_copy(app->arena, added);
    cd_strings_add_all(app->arena, &build.cmake_arguments, app->options.build.cmake_arguments);
    cd_repair retried = cd_find_repair(app->host, app->arena, &app->env, &build);
    if (cd_first_error(&retried.diagnosis->findings))
        return;
    (void)cd_complain(app, "added %s, as the build folder keeps the nvcc of a configuration that failed",
                      cd_join(app->arena, added, " "));
    *repair = retried;
    *command = CD_STRINGS(app->arena, command->items[0]);
    cd_strings_add_all(app->arena, command, build.cmake_arguments);
}

/* pip builds many packages that have no use for torch. */
static void retry_without_torch(cd_app *app, cd_repair *repair)
{
    cd_build build = app->options.build;
    if (build.tool != CD_TOOL_PYTORCH || repair->diagnosis->facts->torch.found != CD_NO)
        return;
    build.tool = CD_TOOL_NVCC;
    build.tool_named = false;
    *repair = cd_find_repair(app->host, app->arena, &app->env, &build);
}

static const char *folder_of(const cd_app *app, const char *program)
{
    cd_host *host = app->host;
    const char *path = cd_path_absolute(app->arena, host->os, host->current_folder(host, app->arena), program);
    return cd_path_parent(app->arena, host->os, cd_path_clean(app->arena, host->os, path));
}

int cd_command_run(cd_app *app)
{
    cd_host *host = app->host;
    cd_options *options = &app->options;
    cd_strings command = cd_strings_copy(app->arena, options->operands);
    cd_strings_add_all(app->arena, &command, options->after_dashes);
    if (!command.count) {
        (void)cd_complain(app, "run needs a command, as in: cudadoctor run -- cmake -B build");
        return EXIT_NOT_STARTED;
    }
    bool is_inferred = !options->build.tool_named;
    cd_infer_build(app->arena, host->os, command, &options->build);
    if (!cd_prepare_build(app))
        return EXIT_NOT_STARTED;

    if (options->build.tool == CD_TOOL_PYTORCH && cd_path_has_folder(host->os, command.items[0]))
        options->build.python_folder = folder_of(app, command.items[0]);

    cd_repair repair = cd_find_repair(host, app->arena, &app->env, &options->build);
    if (is_inferred)
        retry_without_torch(app, &repair);
    retry_without_cached_nvcc(app, &command, &repair);
    (void)cd_write_text(host, CD_STDERR, cd_valid_utf8(host, app->arena, cd_repair_text(app->arena, &repair)));
    if (!options->force && cd_repair_is_hopeless(&repair)) {
        (void)cd_complain(app, "%s was not started, as the build would fail; --force starts it anyway",
                          command.items[0]);
        return EXIT_NOT_STARTED;
    }
    if (cd_first_error(&repair.diagnosis->findings))
        (void)cd_complain(app, "warning: starting %s, though errors remain", command.items[0]);
    return start(app, command, &repair.env);
}
