/* A hash table from addresses to pointers, in an arena. Nothing iterates over it, so no order depends on an address. */
#include "check/checker.h"

typedef struct BkPointerPair {
    const void *key, *value;
} BkPointerPair;

static BkPointerPair *place_of(const BkPointerMap *map, const void *key) {
    for (uint64_t i = (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32;; i++) {
        BkPointerPair *pair = &map->pairs[i & (map->capacity - 1)];
        if (!pair->key || pair->key == key)
            return pair;
    }
}

void *bk_pointer_get(const BkPointerMap *map, const void *key) {
    return map->count ? (void *)place_of(map, key)->value : NULL;
}

void bk_pointer_set(BkPointerMap *map, BkArena *arena, const void *key, const void *value) {
    if (map->count >= map->capacity / 2) {
        BkPointerMap larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 64};
        larger.pairs = BK_NEW_ARRAY(arena, BkPointerPair, larger.capacity);
        for (uint32_t i = 0; i < map->capacity; i++)
            if (map->pairs[i].key)
                *place_of(&larger, map->pairs[i].key) = map->pairs[i];
        *map = larger;
    }
    BkPointerPair *pair = place_of(map, key);
    map->count += !pair->key;
    *pair = (BkPointerPair){key, value};
}
