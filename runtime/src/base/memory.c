/* Memory: the caller's allocator, and arenas that are freed in one go. */
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 1024, LARGEST_BLOCK = 256 * 1024 };

/* Under AddressSanitizer all of a block is poisoned but what was handed out, and this much lies between two of those.
 */
enum { GAP = BK_POISONS ? 16 : 0 };

typedef struct BkArenaBlock {
    struct BkArenaBlock *next;
    size_t capacity;
    double bytes[];
} BkArenaBlock;

void *bk_reallocate(const BkAllocator *allocator, void *block, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        return NULL;
    size_t bytes = count && size ? count * size : 1;
    if (allocator && allocator->reallocate)
        return allocator->reallocate(allocator->user, block, bytes);
    return realloc(block, bytes);
}

void *bk_allocate(const BkAllocator *allocator, size_t count, size_t size) {
    void *block = bk_reallocate(allocator, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void bk_clear(void *block, size_t size) {
    memset(block, 0, size);
}

void bk_free(const BkAllocator *allocator, const void *block) {
    if (!block)
        return;
    if (allocator && allocator->reallocate)
        allocator->reallocate(allocator->user, (void *)block, 0);
    else
        free((void *)block);
}

static void *fail(const BkArena *arena) {
    if (arena->escape)
        longjmp(*arena->escape, 1);
    return NULL;
}

/* Blocks grow with the arena, so that a small document stays small and a large one allocates seldom. */
static void *take_from_new_block(BkArena *arena, size_t bytes) {
    size_t usual = arena->total / 4 < SMALLEST_BLOCK ? SMALLEST_BLOCK : arena->total / 4;
    usual = usual > LARGEST_BLOCK ? LARGEST_BLOCK : usual;
    size_t capacity = bytes > usual ? bytes : usual;
    BkArenaBlock *block = bk_reallocate(&arena->allocator, NULL, 1, sizeof *block + capacity);
    if (!block)
        return fail(arena);
    block->next = arena->blocks;
    block->capacity = capacity;
    BK_POISON(block->bytes, capacity);
    arena->blocks = block;
    arena->total += capacity;
    if (capacity - bytes >= arena->left) {
        arena->cursor = (char *)block->bytes + bytes;
        arena->left = capacity - bytes;
    }
    return block->bytes;
}

static void *take(BkArena *arena, size_t count, size_t size) {
    size_t bytes;
    if (bk_product_overflows(count, size, &bytes) || bytes > SIZE_MAX / 4)
        return fail(arena);
    size_t room = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GAP;
    void *start = arena->cursor;
    if (room > arena->left || !start) {
        start = take_from_new_block(arena, room);
    } else {
        arena->cursor += room;
        arena->left -= room;
    }
    BK_UNPOISON(start, start ? bytes : 0);
    return start;
}

void *bk_arena_array(BkArena *arena, size_t count, size_t size) {
    void *start = take(arena, count, size);
    return start ? memset(start, 0, count * size) : NULL;
}

char *bk_arena_text(BkArena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1, 1);
    if (!copy)
        return NULL;
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *bk_arena_copy(BkArena *arena, const char *text) {
    return text ? bk_arena_text(arena, text, strlen(text)) : NULL;
}

char *bk_arena_printf(BkArena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? fail(arena) : take(arena, (size_t)length + 1, 1);
    if (!text)
        return NULL;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void *bk_arena_grow(BkArena *arena, const void *items, uint32_t *capacity, size_t size) {
    if (*capacity > UINT32_MAX / 2)
        return fail(arena);
    uint32_t larger = *capacity ? *capacity * 2 : 4;
    void *copy = take(arena, larger, size);
    if (!copy)
        return NULL;
    if (*capacity)
        memcpy(copy, items, *capacity * size);
    *capacity = larger;
    return copy;
}

void bk_arena_clear(BkArena *arena) {
    BkArena old = *arena; /* the arena may live in one of its own blocks */
    *arena = (BkArena){.allocator = old.allocator, .escape = old.escape};
    while (old.blocks) {
        BkArenaBlock *next = old.blocks->next;
        BK_UNPOISON(old.blocks->bytes, old.blocks->capacity); /* the game's allocator may hand it out again */
        bk_free(&old.allocator, old.blocks);
        old.blocks = next;
    }
}
