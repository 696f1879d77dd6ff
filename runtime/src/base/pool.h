/* A pool: blocks that are given back are used again, so that a warm world does not allocate. A failed allocation
 * jumps to the arena's escape and leaves every list as it was. Clearing the pool frees all that was ever taken. */
#pragma once

#include "base/memory.h"

enum { BK_POOL_CLASSES = 72 };

/* Zero it, then set the arena's allocator and escape. */
typedef struct BkPool {
    BkArena arena;
    struct BkSpare *spare[BK_POOL_CLASSES];
    struct BkLargeBlock *large;
} BkPool;

void *bk_pool_take(BkPool *pool, size_t count, size_t size); /* zeroed */
void *bk_pool_take_untouched(BkPool *pool, size_t bytes);
void bk_pool_give(BkPool *pool, void *block, size_t count, size_t size);
void *bk_pool_grow(BkPool *pool, void *items, uint32_t *capacity, size_t wanted, size_t size);
void bk_pool_clear(BkPool *pool);

#define BK_TAKE(pool, Type) ((Type *)bk_pool_take(pool, 1, sizeof(Type)))
#define BK_GIVE(pool, block) bk_pool_give(pool, block, 1, sizeof *(block))

/* BK_LISTs in a pool. */
#define BK_RESERVE(pool, list, more)                                                                                   \
    ((size_t)(list).count + (more) > (list).capacity                                                                   \
         ? (void)((list).items = bk_pool_grow(pool, (list).items, &(list).capacity, (size_t)(list).count + (more),     \
                                              sizeof *(list).items))                                                   \
         : (void)0)
#define BK_PUSH(pool, list, ...)                                                                                       \
    (BK_RESERVE(pool, list, 1), (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
#define BK_INSERT(pool, list, index, ...)                                                                              \
    (BK_RESERVE(pool, list, 1), bk_list_open((list).items, &(list).count, index, sizeof *(list).items),                \
     (void)((list).items[index] = (__VA_ARGS__)))
#define BK_REMOVE(list, index, many) bk_list_close((list).items, &(list).count, index, many, sizeof *(list).items)
#define BK_GIVE_LIST(pool, list)                                                                                       \
    ((list).items ? bk_pool_give(pool, (void *)(list).items, (list).capacity, sizeof *(list).items) : (void)0,         \
     (list).items = NULL, (void)((list).count = (list).capacity = 0))

void bk_list_open(void *items, uint32_t *count, uint32_t index, size_t size);
void bk_list_close(void *items, uint32_t *count, uint32_t index, uint32_t many, size_t size);
