/* Makes the man page and the shell completions from the program's own tables of commands and options. */
#ifndef CUDADOCTOR_MANUALS_H
#define CUDADOCTOR_MANUALS_H

#include "cli/cli.h"

typedef struct manual_tables {
    CD_LIST(const cd_command) commands; /* without the hidden ones */
    CD_LIST(const cd_option) options;
} manual_tables;

typedef void command_writer(cd_buffer *out, const manual_tables *tables, const cd_command *command);
typedef void option_writer(cd_buffer *out, const manual_tables *tables, const cd_option *option);

/* In the template, the line {{commands}} gives way to the text for each command, and {{options}} likewise. */
typedef struct manual_format {
    const char *file;
    command_writer *put_command;
    option_writer *put_option;
} manual_format;

extern const manual_format man_page, bash_completion, zsh_completion, fish_completion, powershell_completion;

/* The names of the options that a command takes, and of the commands that take an option. */
cd_strings options_of(cd_arena *arena, const manual_tables *tables, const cd_command *command);
cd_strings commands_with(cd_arena *arena, const manual_tables *tables, const cd_option *option);

#endif
