/* Memory: the caller's allocator, and arenas that are freed in one go. */
#pragma once

#include "base/portable.h"

#include <beckon/beckon.h>
#include <setjmp.h>
#include <stdbool.h>

#define BK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* These return null when the allocator does. A null or zeroed allocator is realloc. */
void *bk_allocate(const BkAllocator *allocator, size_t count, size_t size); /* zeroed */
void *bk_reallocate(const BkAllocator *allocator, void *block, size_t count, size_t size);
void bk_free(const BkAllocator *allocator, const void *block);
void bk_clear(void *block, size_t size); /* quicker than what GCC puts in line for a struct of some size */

/* Zero it, then set the first two fields. With `escape`, a failed allocation jumps there and never returns null. */
typedef struct BkArena {
    BkAllocator allocator;
    jmp_buf *escape;
    struct BkArenaBlock *blocks;
    char *cursor;
    size_t left, total;
} BkArena;

void *bk_arena_array(BkArena *arena, size_t count, size_t size); /* zeroed, and aligned to 8 */
char *bk_arena_text(BkArena *arena, const char *text, size_t length);
char *bk_arena_copy(BkArena *arena, const char *text); /* null for null */
char *bk_arena_printf(BkArena *arena, const char *format, ...) BK_PRINTF(2, 3);
void bk_arena_clear(BkArena *arena);

#define BK_NEW(arena, Type) ((Type *)bk_arena_array(arena, 1, sizeof(Type)))
#define BK_NEW_ARRAY(arena, Type, count) ((Type *)bk_arena_array(arena, count, sizeof(Type)))

/* A list that grows. The empty one is all zero. */
#define BK_LIST(Type)                                                                                                  \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

/* Appends to a list in an arena that has an escape. */
#define BK_APPEND(arena, list, ...)                                                                                    \
    do {                                                                                                               \
        if ((list).count == (list).capacity)                                                                           \
            (list).items = bk_arena_grow(arena, (list).items, &(list).capacity, sizeof *(list).items);                 \
        (list).items[(list).count] = (__VA_ARGS__);                                                                    \
        (list).count++;                                                                                                \
    } while (0)

void *bk_arena_grow(BkArena *arena, const void *items, uint32_t *capacity, size_t size);
