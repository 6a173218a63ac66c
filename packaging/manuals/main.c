#include "manuals.h"

cd_strings options_of(cd_arena *arena, const manual_tables *tables, const cd_command *command)
{
    cd_strings names = {0};
    CD_EACH (const cd_option, option, tables->options)
        if (option->group & command->option_groups)
            cd_strings_add(arena, &names, option->name);
    return names;
}

cd_strings commands_with(cd_arena *arena, const manual_tables *tables, const cd_option *option)
{
    cd_strings names = {0};
    CD_EACH (const cd_command, command, tables->commands)
        if (option->group & command->option_groups)
            cd_strings_add(arena, &names, command->name);
    return names;
}

static manual_tables read_tables(cd_arena *arena)
{
    manual_tables tables = {0};
    for (size_t i = 0; cd_command_at(i); i++)
        if (cd_command_at(i)->summary)
            (void)CD_APPEND(arena, &tables.commands, cd_command_at(i));
    for (size_t i = 0; cd_option_at(i); i++)
        (void)CD_APPEND(arena, &tables.options, cd_option_at(i));
    return tables;
}

static void put_line(cd_buffer *out, const manual_format *format, const manual_tables *tables, const char *line)
{
    if (cd_ends_with(line, "{{commands}}")) {
        CD_EACH (const cd_command, command, tables->commands)
            format->put_command(out, tables, command);
    } else if (cd_ends_with(line, "{{options}}")) {
        CD_EACH (const cd_option, option, tables->options)
            format->put_option(out, tables, option);
    } else {
        cd_put_format(out, "%s\n", cd_replace(out->arena, line, "{{version}}", CD_VERSION));
    }
}

/* Turns FILE.in into FILE, in the current folder. */
static bool generate(cd_host *host, cd_arena *arena, const manual_format *format)
{
    const char *template_text = cd_read_text(host, arena, cd_format(arena, "%s.in", format->file), (size_t)1 << 20);
    if (!template_text)
        return false;

    manual_tables tables = read_tables(arena);
    cd_strings lines = cd_lines(arena, cd_trim(arena, template_text));
    cd_buffer out = {.arena = arena};
    CD_EACH (const char, line, lines)
        put_line(&out, format, &tables, line);
    return host->write_file(host, format->file, out.text, out.length);
}

int main(void)
{
    const manual_format *formats[] = {&man_page, &bash_completion, &zsh_completion, &fish_completion,
                                      &powershell_completion};
    cd_host *host = cd_host_open();
    cd_arena *arena = cd_arena_create();
    int status = 0;
    for (size_t i = 0; i < CD_COUNT(formats); i++) {
        if (!generate(host, arena, formats[i])) {
            cd_write_text(host, CD_STDERR,
                          cd_format(arena, "%s: %s\n", formats[i]->file, host->last_error(host, arena)));
            status = 1;
        }
    }
    cd_host_close(host);
    cd_arena_destroy(arena);
    return status;
}
