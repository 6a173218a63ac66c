/* A hash of the run of keys at every second place is looked up among the patterns' anchors, each of which is entered
   with two neighbouring runs. The time per byte therefore does not depend on the number of patterns. */
#include "explain/scanner.h"

#include <string.h>

enum { FILTER_BITS = 17, BUCKET_BITS = 13, STRIDE = 16 /* keys in a loop that compilers unroll */ };

typedef struct anchor {
    uint64_t run;
    size_t run_at; /* in the word */
    const cd_pattern_word *word;
    cd_watch *watch;
    struct anchor *next;
} anchor;

struct cd_scanner {
    cd_arena *arena;
    cd_window *window;
    size_t scanned;
    int64_t survived_to; /* in keys from the start of the log */
    bool has_ended;
    uint64_t run_mask;
    CD_LIST(cd_watch) watches;
    anchor *buckets[1 << BUCKET_BITS];
    uint16_t waiting[1 << FILTER_BITS]; /* how many anchors with this hash belong to a watch that is still open */
    uint32_t is_awaited[(1 << FILTER_BITS) / 32]; /* the same in one bit each, which stays in the fastest cache */
};

static uint64_t run_at(const char *keys, uint64_t mask)
{
    uint64_t run;
    memcpy(&run, keys, sizeof run);
    return run & mask;
}

static size_t hash_of(uint64_t run)
{
    return (size_t)(run * UINT64_C(0x9E3779B97F4A7C15) >> (64 - FILTER_BITS));
}

static size_t bucket_of(uint64_t run)
{
    return hash_of(run) >> (FILTER_BITS - BUCKET_BITS);
}

cd_scanner *cd_scanner_create(cd_arena *arena)
{
    cd_scanner *scanner = CD_NEW(arena, cd_scanner);
    scanner->arena = arena;
    scanner->window = cd_window_create(arena);
    memset(&scanner->run_mask, 0xFF, CD_RUN_KEYS);
    return scanner;
}

static uint64_t run_of(const cd_pattern_word *word, size_t at)
{
    uint64_t run = 0;
    memcpy(&run, word->keys + at, CD_RUN_KEYS);
    return run;
}

static void count_anchors(cd_scanner *scanner, const cd_watch *watch, int change)
{
    const cd_pattern *pattern = watch->pattern;
    CD_EACH (const cd_pattern_word, word, pattern->parts[pattern->anchor].choice->words) {
        for (size_t at = word->rare_at; at < word->rare_at + CD_SCAN_STEP; at++) {
            size_t hash = hash_of(run_of(word, at));
            scanner->waiting[hash] = (uint16_t)(scanner->waiting[hash] + change);
            uint32_t *bits = &scanner->is_awaited[hash / 32];
            *bits = (*bits & ~(UINT32_C(1) << hash % 32)) | (uint32_t)(scanner->waiting[hash] > 0) << hash % 32;
        }
    }
}

cd_watch *cd_scanner_watch(cd_scanner *scanner, const cd_pattern *pattern, cd_watch_kind kind)
{
    cd_watch *watch = CD_ADD(scanner->arena, &scanner->watches);
    *watch = (cd_watch){.pattern = pattern, .kind = kind};
    CD_EACH (const cd_pattern_word, word, pattern->parts[pattern->anchor].choice->words) {
        for (size_t at = word->rare_at; at < word->rare_at + CD_SCAN_STEP; at++) {
            anchor *added = CD_NEW(scanner->arena, anchor);
            anchor **bucket = &scanner->buckets[bucket_of(run_of(word, at))];
            *added = (anchor){run_of(word, at), at, word, watch, *bucket};
            *bucket = added;
        }
    }
    count_anchors(scanner, watch, 1);
    return watch;
}

static void set_closed(cd_scanner *scanner, cd_watch *watch, bool is_closed)
{
    if (watch->is_closed != is_closed)
        count_anchors(scanner, watch, is_closed ? -1 : 1);
    watch->is_closed = is_closed;
}

static void forget(cd_scanner *scanner, cd_watch *watch)
{
    set_closed(scanner, watch, false);
    watch->matched = false;
}

static void restart(cd_scanner *scanner)
{
    CD_EACH (cd_watch, watch, scanner->watches)
        forget(scanner, watch);
    scanner->survived_to = 0;
    scanner->has_ended = false;
}

static void forget_failures(cd_scanner *scanner, int64_t end)
{
    CD_EACH (cd_watch, watch, scanner->watches)
        if (watch->kind == CD_WATCH_FAILURE)
            forget(scanner, watch);
    scanner->survived_to = end;
}

static void record(cd_scanner *scanner, cd_watch *watch, const cd_match *match)
{
    int64_t end = scanner->window->keys_dropped + (int64_t)match->to[watch->pattern->count - 1];
    if (watch->kind == CD_WATCH_GOES_ON && !scanner->has_ended)
        forget_failures(scanner, end);
    if (watch->kind == CD_WATCH_GOES_ON || (watch->kind == CD_WATCH_FAILURE && end <= scanner->survived_to))
        return;
    if (watch->kind == CD_WATCH_RESTART)
        restart(scanner);
    scanner->has_ended = scanner->has_ended || watch->kind == CD_WATCH_ENDS;

    if (!watch->hit)
        watch->hit = CD_NEW(scanner->arena, cd_hit);
    cd_record_hit(watch->hit, scanner->window, watch->pattern, match);
    watch->matched = true;
    bool stays_open = watch->kind == CD_WATCH_LAST || watch->kind == CD_WATCH_RESTART;
    for (cd_watch *done = watch; done && !stays_open; done = done->fallback)
        set_closed(scanner, done, true);
}

static void try_anchors(cd_scanner *scanner, uint64_t run, size_t at)
{
    const cd_window *window = scanner->window;
    for (const anchor *next = scanner->buckets[bucket_of(run)]; next; next = next->next) {
        const cd_pattern_word *word = next->word;
        if (next->run != run || at < next->run_at || next->watch->is_closed)
            continue;
        size_t start = at - next->run_at;
        cd_match match;
        if (start + word->length <= cd_window_key_count(window) &&
            memcmp(window->keys + start, word->keys, word->length) == 0 &&
            cd_pattern_match(next->watch->pattern, window, word, start, &match))
            record(scanner, next->watch, &match);
    }
}

static void look_up(cd_scanner *scanner, uint64_t run, size_t at)
{
    size_t hash = hash_of(run);
    if (scanner->is_awaited[hash / 32] >> hash % 32 & 1)
        try_anchors(scanner, run, at);
}

static void scan_to(cd_scanner *scanner, size_t end)
{
    const char *keys = scanner->window->keys;
    const uint64_t mask = scanner->run_mask;
    size_t at = scanner->scanned;
    for (; at + STRIDE <= end; at += STRIDE)
        for (size_t i = 0; i < STRIDE; i += CD_SCAN_STEP)
            look_up(scanner, run_at(keys + at + i, mask), at + i);
    for (; at < end; at += CD_SCAN_STEP)
        look_up(scanner, run_at(keys + at, mask), at);
    scanner->scanned = at;
}

static void make_room(cd_scanner *scanner)
{
    cd_window *window = scanner->window;
    size_t first = cd_window_first_to_keep(window);
    size_t dropped = window->lines[first].keys_at;
    size_t count = cd_window_key_count(window);
    scan_to(scanner, count - dropped > CD_REACH ? count - CD_REACH : dropped);
    cd_window_drop_before(window, first);
    scanner->scanned -= dropped;
}

void cd_scanner_add(cd_scanner *scanner, cd_window_line line, const char *text, size_t size)
{
    if (cd_window_is_full(scanner->window))
        make_room(scanner);
    cd_window_add(scanner->window, line, text, size);
}

void cd_scanner_finish(cd_scanner *scanner)
{
    scan_to(scanner, cd_window_key_count(scanner->window));
}

void cd_scanner_reset(cd_scanner *scanner)
{
    restart(scanner);
    cd_window_drop_before(scanner->window, scanner->window->line_count);
    scanner->scanned = 0;
}
