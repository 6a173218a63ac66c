/* Keeps the text around each quoted line, without which redaction would miss what was cut or wrapped. */
#include "explain/matcher.h"

#include <string.h>

static cd_strings lines_quoted_in(cd_arena *arena, const cd_log_facts *log)
{
    cd_strings lines = CD_STRINGS(arena, log->first_own_error);
    CD_EACH (const cd_log_cause, cause, log->causes)
        cd_strings_add_all(arena, &lines, cause->lines);
    return lines;
}

/* Takes the line off the list, as several rows may have matched it. */
static bool take(cd_strings *wanted, const char *line)
{
    CD_EACH (const char, next, *wanted)
        if (cd_equals(next, line)) {
            wanted->items[next_index] = wanted->items[--wanted->count];
            return true;
        }
    return false;
}

static void add_quotes(cd_arena *arena, const cd_watch *watch, cd_strings *wanted, cd_surrounded_quotes *quotes)
{
    for (int i = 0; watch->matched && i < watch->hit->quote_count; i++) {
        const cd_quoted_line *quote = &watch->hit->quotes[i];
        const char *line = cd_quote_text(arena, quote);
        if (!take(wanted, line))
            continue;
        size_t number_length = strlen(line) - strlen(quote->text);
        cd_surrounded_quote *added = CD_ADD(arena, quotes);
        added->lead = cd_copy_part(arena, line, number_length + quote->own_start);
        added->text = cd_copy_part(arena, quote->text + quote->own_start, quote->own_end - quote->own_start);
        added->tail = line + number_length + quote->own_end;
        added->before = cd_copy(arena, quote->before);
        added->after = cd_copy(arena, quote->after);
    }
}

cd_surrounded_quotes cd_surround_quotes(cd_arena *arena, const cd_matcher *matcher, const cd_log_facts *log)
{
    cd_strings wanted = lines_quoted_in(arena, log);
    cd_surrounded_quotes quotes = {0};
    CD_EACH (const cd_watched_signature, signature, matcher->signatures)
        add_quotes(arena, signature->watch, &wanted, &quotes);
    CD_EACH (const cd_watched_clue, clue, matcher->clues)
        add_quotes(arena, clue->watch, &wanted, &quotes);
    return quotes;
}
