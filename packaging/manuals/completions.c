/* Each shell's template holds the logic. These write the tables that it reads. */
#include "manuals.h"

/* What to complete, as every template names it. */
static const char *value_kind(const cd_option *option)
{
    static const char *const kinds[] = {
        [CD_TAKES_NOTHING] = "flag",  [CD_TAKES_TEXT] = "text",     [CD_TAKES_FILE] = "file",
        [CD_TAKES_FOLDER] = "folder", [CD_TAKES_CHOICE] = "choice", [CD_TAKES_COMPONENTS] = "list",
        [CD_TAKES_RULE_IDS] = "list",
    };
    return kinds[option->takes];
}

static bool takes_rule_id(const cd_command *command)
{
    return cd_equals(command->name, "rules");
}

static const char *operand_kind(const cd_command *command)
{
    if (takes_rule_id(command))
        return "choice";
    return command->max_operands > 0 ? "file" : "text";
}

/* A row is: name, kind of value, its choices, help, and the command's options or the option's commands. */
static cd_strings command_row(cd_arena *arena, const manual_tables *tables, const cd_command *command)
{
    const char *choices = takes_rule_id(command) ? cd_join(arena, cd_rule_ids(arena), " ") : "";
    return CD_STRINGS(arena, command->name, operand_kind(command), choices, command->summary,
                      cd_join(arena, options_of(arena, tables, command), " "));
}

static cd_strings option_row(cd_arena *arena, const manual_tables *tables, const cd_option *option)
{
    return CD_STRINGS(arena, option->name, value_kind(option), cd_join(arena, cd_option_choices(arena, option), " "),
                      option->help, cd_join(arena, commands_with(arena, tables, option), " "));
}

/* Writes a call of the template's function, with each field in single quotes. `quote` stands for one inside them. */
static void put_call(cd_buffer *out, const char *function, cd_strings row, const char *quote)
{
    cd_put_format(out, "    %s", function);
    CD_EACH (const char, field, row)
        cd_put_format(out, " '%s'", cd_replace(out->arena, field, "'", quote));
    cd_put_char(out, '\n');
}

static void put_shell_command(cd_buffer *out, const manual_tables *tables, const cd_command *command)
{
    put_call(out, "__cudadoctor_command", command_row(out->arena, tables, command), "'\\''");
}

static void put_shell_option(cd_buffer *out, const manual_tables *tables, const cd_option *option)
{
    put_call(out, "__cudadoctor_option", option_row(out->arena, tables, option), "'\\''");
}

static void put_powershell_command(cd_buffer *out, const manual_tables *tables, const cd_command *command)
{
    put_call(out, "$commands += Row", command_row(out->arena, tables, command), "''");
}

static void put_powershell_option(cd_buffer *out, const manual_tables *tables, const cd_option *option)
{
    put_call(out, "$options += Row", option_row(out->arena, tables, option), "''");
}

const manual_format bash_completion = {"cudadoctor.bash", put_shell_command, put_shell_option};
const manual_format zsh_completion = {"cudadoctor.zsh", put_shell_command, put_shell_option};
const manual_format fish_completion = {"cudadoctor.fish", put_shell_command, put_shell_option};
const manual_format powershell_completion = {"cudadoctor.ps1", put_powershell_command, put_powershell_option};
