/* A hash table from text to pointers, in an arena. */
#include "base/table.h"

#include <string.h>

typedef struct BkTableEntry {
    const char *key;
    const void *value;
    uint32_t hash, length;
} BkTableEntry;

uint64_t bk_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static BkTableEntry describe(const char *key, size_t length) {
    uint64_t hash = bk_hash_bytes(BK_HASH_START, key, length);
    return (BkTableEntry){.key = key, .hash = (uint32_t)(hash ^ hash >> 32), .length = (uint32_t)length};
}

static BkTableEntry *place_of(const BkTable *table, const BkTableEntry *wanted) {
    for (uint32_t i = wanted->hash;; i++) {
        BkTableEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || (entry->hash == wanted->hash && entry->length == wanted->length &&
                            memcmp(entry->key, wanted->key, wanted->length) == 0))
            return entry;
    }
}

void *bk_table_get_span(const BkTable *table, const char *key, size_t length) {
    if (!table->count)
        return NULL;
    BkTableEntry wanted = describe(key, length);
    return (void *)place_of(table, &wanted)->value;
}

void *bk_table_get(const BkTable *table, const char *key) {
    return bk_table_get_span(table, key, strlen(key));
}

static bool grow(BkTable *table, BkArena *arena) {
    BkTable larger = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 8};
    larger.entries = BK_NEW_ARRAY(arena, BkTableEntry, larger.capacity);
    if (!larger.entries)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key)
            *place_of(&larger, &table->entries[i]) = table->entries[i];
    *table = larger;
    return true;
}

bool bk_table_set(BkTable *table, BkArena *arena, const char *key, const void *value) {
    if (table->count >= table->capacity / 2 && !grow(table, arena))
        return false;
    BkTableEntry wanted = describe(key, strlen(key));
    wanted.value = value;
    BkTableEntry *entry = place_of(table, &wanted);
    table->count += !entry->key;
    *entry = wanted;
    return true;
}

/* Those behind it that were pushed past the gap close it. */
void bk_table_remove(BkTable *table, const char *key) {
    BkTableEntry wanted = describe(key, strlen(key)), *entries = table->entries;
    uint32_t mask = table->capacity - 1, gap = (uint32_t)(place_of(table, &wanted) - entries);
    for (uint32_t i = (gap + 1) & mask; entries[i].key; i = (i + 1) & mask)
        if (((i - entries[i].hash) & mask) >= ((i - gap) & mask)) {
            entries[gap] = entries[i];
            gap = i;
        }
    entries[gap] = (BkTableEntry){0};
    table->count--;
}
