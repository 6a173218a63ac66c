/* Splitting command lines into words. Nothing is ever expanded. */
#include "core/toolchain.h"

#include <string.h>

typedef enum { POSIX_SHELL, WINDOWS_PROGRAM, NVCC_FLAGS } quoting;

/* Windows: backslashes are plain unless a quote follows them. */
static const char *take_windows_backslashes(cd_buffer *word, const char *text)
{
    size_t count = strspn(text, "\\");
    bool before_quote = text[count] == '"';
    cd_put_part(word, text, before_quote ? count / 2 : count);
    if (!before_quote || count % 2 == 0)
        return text + count;
    cd_put_char(word, '"');
    return text + count + 1;
}

static const char *take_word(cd_buffer *word, quoting style, const char *text)
{
    char quote = '\0';
    while (*text && (quote || !cd_is_space(*text))) {
        bool is_quote = *text == '"' || (*text == '\'' && style == POSIX_SHELL);
        if (*text == '\\' && style == WINDOWS_PROGRAM) {
            text = take_windows_backslashes(word, text);
        } else if (*text == '\\' && text[1] && quote != '\'' && (!quote || strchr("\"\\$`", text[1]))) {
            /* An escaped comma is nvcc's own business: it does not separate the values of a list. */
            bool for_nvcc = style == NVCC_FLAGS && text[1] == ',';
            cd_put_part(word, for_nvcc ? text : text + 1, for_nvcc ? 2 : 1);
            text += 2;
        } else if (is_quote && !quote) {
            quote = *text++;
        } else if (*text == quote) {
            quote = '\0';
            text++;
        } else {
            cd_put_char(word, *text++);
        }
    }
    return text;
}

static cd_strings split(cd_arena *arena, quoting style, const char *text)
{
    cd_strings words = {.known = true};
    while (text && *text) {
        if (cd_is_space(*text)) {
            text++;
            continue;
        }
        cd_buffer word = {.arena = arena};
        text = take_word(&word, style, text);
        cd_strings_add(arena, &words, cd_buffer_text(&word));
    }
    return words;
}

cd_strings cd_split_command(cd_arena *arena, cd_os os, const char *line)
{
    return split(arena, os == CD_WINDOWS ? WINDOWS_PROGRAM : POSIX_SHELL, line);
}

cd_strings cd_split_nvcc_flags(cd_arena *arena, cd_os os, const char *flags)
{
    return split(arena, os == CD_WINDOWS ? WINDOWS_PROGRAM : NVCC_FLAGS, flags);
}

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
