/* A hash table with text for keys, so that no number of names or secrets needs a cap. */
#ifndef CUDADOCTOR_REDACT_TABLE_H
#define CUDADOCTOR_REDACT_TABLE_H

#include "redact/span.h"

#include <stdint.h>

/* Start with `cd_span_table table = {arena};`. The keys' text must last as long as the table. */
typedef struct cd_span_table {
    cd_arena *arena;
    bool ignores_case;
    size_t count;
    size_t capacity;
    struct cd_span_slot *slots;
} cd_span_table;

/* The same for any letter case, and on any machine. */
uint32_t cd_span_hash(cd_span span);
/* Makes room for that many keys in all. */
void cd_table_reserve(cd_span_table *table, size_t count);
/* NULL if there is no such key. */
void *cd_table_find(const cd_span_table *table, cd_span key);
/* `value` is not NULL. It replaces the key's old one. */
void cd_table_put(cd_span_table *table, cd_span key, const void *value);

#endif
