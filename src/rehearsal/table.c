#include "rehearsal/table.h"

enum { SLOTS = 4096 };

typedef struct cd_table_row {
    const char *key;
    void *value;
    struct cd_table_row *next;
} cd_table_row;

void *cd_table_get(const cd_table *table, const char *key)
{
    const cd_table_row *row = table->slots && key ? table->slots[cd_path_hash(key) % SLOTS] : NULL;
    while (row && !cd_equals(row->key, key))
        row = row->next;
    return row ? row->value : NULL;
}

bool cd_table_add(cd_table *table, const char *key, void *value)
{
    if (!key || cd_table_get(table, key))
        return false;
    if (!table->slots)
        table->slots = cd_alloc(table->arena, SLOTS * sizeof(cd_table_row *));
    cd_table_row **slot = &table->slots[cd_path_hash(key) % SLOTS];
    cd_table_row *row = CD_NEW(table->arena, cd_table_row);
    *row = (cd_table_row){key, value, *slot};
    *slot = row;
    table->count++;
    return true;
}
