/* A hash table from text to a pointer, because a build may have tens of thousands of files. */
#ifndef CUDADOCTOR_REHEARSAL_TABLE_H
#define CUDADOCTOR_REHEARSAL_TABLE_H

#include "base/base.h"

/* Start with `cd_table table = {.arena = arena};`. */
typedef struct cd_table {
    cd_arena *arena;
    struct cd_table_row **slots;
    size_t count;
} cd_table;

/* NULL if the key is absent, or is NULL. */
void *cd_table_get(const cd_table *table, const char *key);
/* Gives false, and keeps the old value, if the key is there already. `value` is not NULL. */
bool cd_table_add(cd_table *table, const char *key, void *value);

#endif
