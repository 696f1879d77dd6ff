/* A binary heap in a BK_LIST of a pool, whose items are whole 64-bit words. `goes_before` compares two items by
 * pointer, and must leave no ties. */
#pragma once

#include "base/pool.h"

typedef bool (*BkHeapOrder)(const void *a, const void *b);

#define BK_HEAP_PUSH(pool, list, goes_before, ...)                                                                     \
    (BK_PUSH(pool, list, __VA_ARGS__), bk_heap_rise((list).items, (list).count, sizeof *(list).items, goes_before))

/* Takes the first item out, and gives it. */
#define BK_HEAP_POP(list, goes_before)                                                                                 \
    (bk_heap_sink((list).items, --(list).count, sizeof *(list).items, goes_before), (list).items[(list).count])

void bk_heap_rise(void *items, uint32_t count, size_t size, BkHeapOrder goes_before);
void bk_heap_sink(void *items, uint32_t count, size_t size, BkHeapOrder goes_before);
