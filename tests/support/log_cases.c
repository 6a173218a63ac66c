#include "log_cases.h"

static void read_header(cd_arena *arena, const char *header, log_case *next)
{
    cd_strings parts = cd_words(arena, header, ";");
    next->causes = parts.items[0];
    CD_EACH (const char, part, parts) {
        cd_strings_add(arena, &next->near_misses, cd_after_prefix(part, " near "));
        cd_strings_add(arena, &next->says, cd_after_prefix(part, " says "));
    }
}

log_cases log_cases_read(cd_host *host, cd_arena *arena)
{
    const char *folder = CD_SOURCE_DIR "/tests/logs";
    cd_strings names = {0};
    (void)host->list_folder(host, arena, folder, &names);
    cd_strings_sort(&names);

    log_cases all = {0};
    CD_EACH (const char, name, names) {
        if (!cd_ends_with(name, ".txt"))
            continue;
        cd_strings lines = cd_lines(arena, cd_read_text(host, arena, cd_format(arena, "%s/%s", folder, name), 1 << 20));
        log_case *current = NULL;
        CD_EACH (const char, line, lines) {
            if (cd_starts_with(line, "=== ")) {
                current = CD_ADD(arena, &all);
                current->place = cd_format(arena, "%s:%d", name, (int)line_index + 1);
                read_header(arena, line + 4, current);
            } else if (current) {
                cd_strings_add(arena, &current->lines, line);
            }
        }
    }
    return all;
}

cd_log_facts log_explained(cd_log_reader *reader, const char *data, size_t size, size_t piece)
{
    cd_log_facts log = {0};
    for (size_t at = 0; at < size; at += piece)
        cd_log_feed(reader, data + at, size - at < piece ? size - at : piece);
    cd_log_close(reader, &log);
    return log;
}

const char *log_causes(cd_arena *arena, const cd_log_facts *log)
{
    cd_strings ids = {0};
    CD_EACH (const cd_log_cause, cause, log->causes)
        cd_strings_add(arena, &ids, cause->id);
    return ids.count > 0 ? cd_join(arena, ids, " ") : "none";
}
