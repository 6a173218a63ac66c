/* A finding's fix, as lines to paste. */
#include "shell/writer.h"

/* The values of the removals from one variable that follow each other from `*index`, which moves to the last. */
static cd_strings run_of_removals(cd_arena *arena, const cd_changes *changes, size_t *index)
{
    const cd_change *first = changes->items[*index];
    cd_strings entries = CD_STRINGS(arena, first->value);
    for (; *index + 1 < changes->count; ++*index) {
        const cd_change *next = changes->items[*index + 1];
        if (next->kind != CD_REMOVE || !cd_equals(next->name, first->name))
            break;
        cd_strings_add_once(arena, &entries, next->value);
    }
    return entries;
}

static const char *written(cd_arena *arena, const cd_shell_writer *writer, const cd_changes *changes, size_t *index)
{
    const cd_change *change = changes->items[*index];
    if (change->kind != CD_ACTIVATE && !cd_is_plain_word(cd_or(change->name, ""), "_"))
        return NULL;
    if (change->kind == CD_UNSET || change->kind == CD_SET)
        return writer->set(arena, change->name, change->kind == CD_SET ? change->value : NULL);
    if (!change->value)
        return NULL;
    if (change->kind == CD_PREPEND)
        return writer->prepend(arena, change->name, change->value);
    if (change->kind == CD_REMOVE)
        return writer->remove(arena, change->name, run_of_removals(arena, changes, index));
    return writer->activate ? writer->activate(arena, change->value, change->arguments) : NULL;
}

static const char *refusal(cd_arena *arena, const cd_shell_writer *writer, const cd_change *change)
{
    const char *subject = change->kind == CD_ACTIVATE                      ? "call to vcvars"
                          : cd_is_plain_word(cd_or(change->name, ""), "_") ? change->name
                                                                           : "variable";
    return cd_format(arena, "%s This shell cannot spell the new %s safely. Use: cudadoctor run -- COMMAND",
                     writer->comment, subject);
}

cd_strings cd_fix_commands(cd_arena *arena, const cd_fix *fix, cd_shell shell)
{
    const cd_shell_writer *writer = cd_writer_for(shell);
    cd_strings lines = {.known = true};
    for (size_t i = 0; i < fix->changes.count; i++) {
        const char *text = written(arena, writer, &fix->changes, &i);
        text = text ? text : refusal(arena, writer, fix->changes.items[i]);
        cd_strings_add_all(arena, &lines, cd_words(arena, text, "\n"));
    }
    CD_EACH (const cd_step, step, fix->steps)
        cd_strings_add(arena, &lines, step->line ? step->line : cd_quote_command(arena, shell, step->argv));
    return lines;
}

bool cd_fix_is_automatic(const cd_fix *fix)
{
    return fix->changes.count && (!fix->steps.count || fix->steps_are_optional);
}

bool cd_run_would_cure(const cd_findings *findings)
{
    CD_EACH (const cd_finding, finding, findings->all) {
        bool is_root_cause = finding->severity == CD_ERROR && !cd_has_error(findings, finding->caused_by);
        if (is_root_cause && !finding->ignored && !cd_fix_is_automatic(&finding->fix))
            return false;
    }
    return cd_first_error(findings) != NULL;
}

static void add_option(cd_arena *arena, cd_strings *words, const char *option, const char *value)
{
    if (!cd_is_empty(value))
        cd_strings_add_all(arena, words, CD_STRINGS(arena, option, value));
}

const char *cd_run_example(cd_arena *arena, const cd_facts *facts)
{
    const cd_build *build = &facts->build;
    cd_strings required = cd_strings_copy(arena, build->require);
    cd_strings_add(arena, &required, build->require_gpu ? "gpu" : NULL);
    bool is_here = cd_path_equals(facts->system.os, build->project, facts->system.current_folder);
    cd_strings words = CD_STRINGS(arena, "cudadoctor", "run");
    add_option(arena, &words, "--build",
               build->tool_named && !build->command.count ? cd_tool_names[build->tool] : NULL);
    add_option(arena, &words, "--project", is_here ? NULL : build->project);
    add_option(arena, &words, "--require", cd_join(arena, required, ","));
    add_option(arena, &words, "--arch", cd_join(arena, build->archs, ","));
    add_option(arena, &words, "--nvcc", build->nvcc);
    add_option(arena, &words, "--ccbin", build->ccbin);
    add_option(arena, &words, "--cmake", build->cmake);
    return cd_format(arena, "%s -- COMMAND", cd_quote_command(arena, facts->system.shell, words));
}
