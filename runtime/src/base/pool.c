/* A pool of blocks in classes of size. */
#include "base/pool.h"

#include <string.h>

/* Classes step by 8 bytes up to FINE_LIMIT, then double up to SMALL_LIMIT. Larger blocks are the allocator's. */
enum { FINE_STEP = 8, FINE_LIMIT = 512, SMALL_LIMIT = 32768 };

typedef struct BkSpare {
    struct BkSpare *next;
} BkSpare;

typedef struct BkLargeBlock {
    struct BkLargeBlock *next, *previous;
} BkLargeBlock;

static size_t class_of(size_t *bytes) {
    if (*bytes <= FINE_LIMIT) {
        size_t steps = *bytes ? (*bytes + FINE_STEP - 1) / FINE_STEP : 1;
        *bytes = steps * FINE_STEP;
        return steps;
    }
    size_t index = FINE_LIMIT / FINE_STEP, rounded = FINE_LIMIT;
    for (; rounded < *bytes; rounded *= 2)
        index++;
    *bytes = rounded;
    return index;
}

static size_t bytes_for(BkPool *pool, size_t count, size_t size) {
    size_t bytes;
    if (bk_product_overflows(count, size, &bytes) || bytes > SIZE_MAX / 4)
        longjmp(*pool->arena.escape, 1);
    return bytes;
}

/* Makes a large block, or resizes `old`. */
static void *resize_large(BkPool *pool, BkLargeBlock *old, size_t bytes) {
    BkLargeBlock *block = bk_reallocate(&pool->arena.allocator, old, 1, sizeof *block + bytes);
    if (!block)
        longjmp(*pool->arena.escape, 1);
    if (!old)
        *block = (BkLargeBlock){.next = pool->large};
    if (block->next)
        block->next->previous = block;
    *(block->previous ? &block->previous->next : &pool->large) = block;
    return block + 1;
}

static void *take_raw(BkPool *pool, size_t bytes) {
    if (bytes > SMALL_LIMIT)
        return resize_large(pool, NULL, bytes);
    BkSpare **spare = &pool->spare[class_of(&bytes)], *block = *spare;
    if (!block)
        return bk_arena_array(&pool->arena, bytes, 1);
    BK_UNPOISON(block, bytes);
    *spare = block->next;
    return block;
}

void *bk_pool_take(BkPool *pool, size_t count, size_t size) {
    size_t bytes = bytes_for(pool, count, size);
    return memset(take_raw(pool, bytes), 0, bytes);
}

void *bk_pool_take_untouched(BkPool *pool, size_t bytes) {
    return take_raw(pool, bytes_for(pool, bytes, 1));
}

void bk_pool_give(BkPool *pool, void *block, size_t count, size_t size) {
    size_t bytes = count * size;
    if (!block)
        return;
    if (bytes > SMALL_LIMIT) {
        BkLargeBlock *large = (BkLargeBlock *)block - 1;
        if (large->next)
            large->next->previous = large->previous;
        *(large->previous ? &large->previous->next : &pool->large) = large->next;
        bk_free(&pool->arena.allocator, large);
        return;
    }
    BkSpare **spare = &pool->spare[class_of(&bytes)];
    ((BkSpare *)block)->next = *spare;
    *spare = block;
    BK_POISON(block, bytes);
}

void *bk_pool_grow(BkPool *pool, void *items, uint32_t *capacity, size_t wanted, size_t size) {
    size_t old_bytes = *capacity * size,
           larger = *capacity + (size_t)(old_bytes > SMALL_LIMIT ? *capacity / 2 : *capacity);
    larger = larger > wanted ? larger : wanted;
    if (larger > UINT32_MAX)
        longjmp(*pool->arena.escape, 1);
    size_t bytes = bytes_for(pool, larger, size);
    void *grown;
    if (old_bytes > SMALL_LIMIT) {
        grown = resize_large(pool, (BkLargeBlock *)items - 1, bytes);
    } else {
        grown = take_raw(pool, bytes);
        if (items)
            memcpy(grown, items, old_bytes);
        bk_pool_give(pool, items, *capacity, size);
    }
    *capacity = (uint32_t)larger;
    return grown;
}

void bk_pool_clear(BkPool *pool) {
    memset(pool->spare, 0, sizeof pool->spare);
    while (pool->large) {
        BkLargeBlock *next = pool->large->next;
        bk_free(&pool->arena.allocator, pool->large);
        pool->large = next;
    }
    bk_arena_clear(&pool->arena);
}

void bk_list_open(void *items, uint32_t *count, uint32_t index, size_t size) {
    memmove((char *)items + (index + 1) * size, (char *)items + index * size, (*count - index) * size);
    ++*count;
}

void bk_list_close(void *items, uint32_t *count, uint32_t index, uint32_t many, size_t size) {
    if (!many)
        return;
    *count -= many;
    memmove((char *)items + index * size, (char *)items + ((size_t)index + many) * size, (*count - index) * size);
}
