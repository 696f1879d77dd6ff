/* A hash table from text to pointers, in an arena. It has no order, so nothing may iterate over it. */
#pragma once

#include "base/memory.h"

/* The empty one is all zero. */
typedef struct BkTable {
    struct BkTableEntry *entries;
    uint32_t count, capacity;
} BkTable;

void *bk_table_get(const BkTable *table, const char *key);
void *bk_table_get_span(const BkTable *table, const char *key, size_t length);

/* Adds or replaces. The key is not copied. Returns false without memory. */
bool bk_table_set(BkTable *table, BkArena *arena, const char *key, const void *value);
void bk_table_remove(BkTable *table, const char *key); /* which it has */

#define BK_HASH_START UINT64_C(0xcbf29ce484222325)

/* FNV-1a, continued from `hash`. */
uint64_t bk_hash_bytes(uint64_t hash, const void *bytes, size_t size);
