#include "manuals.h"

/* A plain hyphen or apostrophe would be typeset as another character, which fails when pasted. */
static const char *roff(cd_arena *arena, const char *text)
{
    text = cd_replace(arena, text, "\\", "\\e");
    text = cd_replace(arena, text, "'", "\\(aq");
    return cd_replace(arena, text, "-", "\\-");
}

static void put_command(cd_buffer *out, const manual_tables *tables, const cd_command *command)
{
    (void)tables;
    cd_put_format(out, ".TP\n\\fBcudadoctor %s\\fR %s\n\\&%s\n", command->name, roff(out->arena, command->usage),
                  roff(out->arena, command->summary));
}

static void put_option(cd_buffer *out, const manual_tables *tables, const cd_option *option)
{
    cd_arena *arena = out->arena;
    cd_put_format(out, ".TP\n\\fB%s\\fR", roff(arena, option->name));
    if (option->takes != CD_TAKES_NOTHING)
        cd_put_format(out, " \\fI%s\\fR", roff(arena, cd_or(option->value_name, "VALUE")));
    cd_put_format(out, "\n\\&%s\n", roff(arena, option->help));

    if (option->takes == CD_TAKES_CHOICE || option->takes == CD_TAKES_COMPONENTS)
        cd_put_format(out, ".br\nValues: %s.\n", roff(arena, cd_join(arena, cd_option_choices(arena, option), ", ")));
    cd_strings commands = commands_with(arena, tables, option);
    if (commands.count < tables->commands.count)
        cd_put_format(out, ".br\nFor \\fB%s\\fR.\n", cd_join(arena, commands, "\\fR, \\fB"));
}

const manual_format man_page = {"cudadoctor.1", put_command, put_option};
