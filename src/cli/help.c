#include "cli/cli.h"

static void put_options(cd_buffer *out, const cd_command *command)
{
    cd_put(out, "\nOptions:\n");
    for (size_t i = 0; cd_option_at(i); i++) {
        const cd_option *option = cd_option_at(i);
        if (!cd_command_takes(command, option))
            continue;
        const char *usage = cd_format(out->arena, "%s %s", option->name, cd_or(option->value_name, ""));
        cd_put_format(out, "  %-21s %s\n", usage, option->help);
        if (option->takes == CD_TAKES_CHOICE)
            cd_put_format(out, "  %-21s (%s)\n", "", cd_join(out->arena, cd_option_choices(out->arena, option), ", "));
    }
}

const char *cd_help_text(cd_arena *arena, const cd_command *command)
{
    cd_buffer out = {.arena = arena};
    if (command) {
        cd_put_format(&out, "Usage: cudadoctor %s %s\n\n%s\n", command->name, command->usage, command->summary);
        put_options(&out, command);
        return cd_buffer_text(&out);
    }
    cd_put(&out, "Usage: cudadoctor [COMMAND] [OPTION...]\n\n"
                 "Will CUDA code build on this machine? If not, why, and what exactly fixes it?\n\nCommands:\n");
    for (size_t i = 0; cd_command_at(i); i++)
        if (cd_command_at(i)->summary)
            cd_put_format(&out, "  %-9s %s\n", cd_command_at(i)->name, cd_command_at(i)->summary);
    cd_put(&out, "\nWithout a command it runs check. 'cudadoctor COMMAND --help' lists a command's options, and\n"
                 "'cudadoctor --version' shows the version.\n"
                 "Exit codes: 0 nothing fails, 1 something does, 2 wrong usage or unreadable input.\n");
    return cd_buffer_text(&out);
}
