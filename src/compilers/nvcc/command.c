/* Finding the nvcc command in a piece of a build's log. */
#include "compilers/nvcc/options.h"

#include <string.h>

/* The program's path if the word names nvcc, also after a prompt such as "1>C:\src>". */
static const char *nvcc_in(cd_arena *arena, cd_os os, const char *word)
{
    const char *prompt_end = strrchr(word, '>');
    const char *program = prompt_end ? prompt_end + 1 : word;
    /* CUDACXX=/usr/bin/nvcc and -DCMAKE_CUDA_COMPILER=/usr/bin/nvcc only mention it. */
    if (program[strcspn(program, "=/\\")] == '=')
        return NULL;
    const char *name = cd_path_name(arena, os, program);
    return cd_equals_any_case(name, "nvcc") || cd_equals_any_case(name, "nvcc.exe") ? program : NULL;
}

static bool ends_a_command(const char *word)
{
    return cd_equals(word, "&&") || cd_equals(word, "||") || cd_equals(word, "|") || cd_equals(word, ";") ||
           word[0] == '>' || cd_starts_with(word, "2>");
}

static cd_strings command_in(cd_arena *arena, cd_os os, const char *line, const char **folder)
{
    /* MSBuild and Ninja put quotes around a whole command, on top of those within it. */
    line = cd_or(cd_after(line, "The command \""), line);
    const char *wrapper_end = strstr(line, "\" exited with code");
    if (wrapper_end)
        line = cd_copy_part(arena, line, (size_t)(wrapper_end - line));
    line = cd_or(cd_after(line, "cmd.exe /C \"cd "), line);

    cd_strings words = cd_split_command(arena, os, line);
    cd_strings command = {0};
    *folder = NULL;
    CD_EACH (const char, word, words) {
        if (command.count && ends_a_command(word))
            break;
        if (word_index >= 2 && cd_equals(word, "&&") && cd_equals(words.items[word_index - 2], "cd"))
            *folder = words.items[word_index - 1];
        cd_strings_add(arena, &command, command.count ? word : nvcc_in(arena, os, word));
    }
    return command;
}

/* Tells a command from a message such as "nvcc fatal : ...", and from "-- Found: /usr/bin/nvcc - skipped". */
static bool has_nvcc_arguments(cd_strings command)
{
    if (command.count < 2 || (command.count > 2 && cd_equals(command.items[2], ":")))
        return false;
    if (cd_strings_has(command, "--version") || cd_strings_has(command, "-V"))
        return false;
    CD_EACH (const char, word, command)
        if ((word[0] == '-' && word[1]) || cd_ends_with(word, ".cu"))
            return true;
    return false;
}

static cd_strings first_command(cd_arena *arena, cd_os os, const char *text, const char **folder)
{
    cd_strings lines = cd_lines(arena, text);
    CD_EACH (const char, line, lines) {
        cd_strings command = command_in(arena, os, line, folder);
        if (has_nvcc_arguments(command))
            return command;
    }
    *folder = NULL;
    return (cd_strings){0};
}

cd_strings cd_find_nvcc_command(cd_arena *arena, cd_os os, const char *text, const char **folder)
{
    text = cd_replace(arena, text, "\r\n", "\n");
    text = cd_replace(arena, text, os == CD_WINDOWS ? "^\n" : "\\\n", "");
    text = cd_replace(arena, text, " `\n", " ");
    cd_strings failed = first_command(arena, os, cd_after(text, "FAILED: "), folder);
    return failed.count ? failed : first_command(arena, os, text, folder);
}
