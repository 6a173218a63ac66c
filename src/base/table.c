#include "base/table.h"

enum { FIRST_CAPACITY = 64 /* a power of two */ };

typedef struct cd_span_slot {
    cd_span key;
    const void *value;
} slot;

/* FNV-1a */
uint32_t cd_span_hash(cd_span span)
{
    uint32_t hash = UINT32_C(2166136261);
    for (size_t i = 0; i < span.length; i++)
        hash = (hash ^ (unsigned char)cd_lower_char(span.start[i])) * UINT32_C(16777619);
    return hash;
}

static bool are_equal(const cd_table *table, cd_span a, cd_span b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (table->ignores_case ? cd_lower_char(a.start[i]) != cd_lower_char(b.start[i]) : a.start[i] != b.start[i])
            return false;
    return true;
}

static slot *slot_for(const cd_table *table, cd_span key)
{
    size_t index = cd_span_hash(key) & (table->capacity - 1);
    while (table->slots[index].value && !are_equal(table, table->slots[index].key, key))
        index = (index + 1) & (table->capacity - 1);
    return &table->slots[index];
}

void cd_table_reserve(cd_table *table, size_t count)
{
    const cd_table old = *table;
    while (2 * count > table->capacity)
        table->capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    if (table->capacity == old.capacity)
        return;
    table->slots = cd_alloc(table->arena, table->capacity * sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *slot_for(table, old.slots[i].key) = old.slots[i];
}

void *cd_table_find(const cd_table *table, cd_span key)
{
    return table->count ? (void *)slot_for(table, key)->value : NULL;
}

void cd_table_put(cd_table *table, cd_span key, const void *value)
{
    cd_table_reserve(table, table->count + 1);
    slot *place = slot_for(table, key);
    table->count += !place->value;
    *place = (slot){key, value};
}

void *cd_table_get(const cd_table *table, const char *key)
{
    return key ? cd_table_find(table, cd_span_of(key)) : NULL;
}

bool cd_table_add(cd_table *table, const char *key, const void *value)
{
    if (!key || cd_table_get(table, key))
        return false;
    cd_table_put(table, cd_span_of(key), value);
    return true;
}
