/* Saved worlds. docs/saved-worlds.md has the layout; save.c is its definition. */
#pragma once

#include "sim/world.h"

#define BK_SAVE_MAGIC "BKSV"

enum { BK_SAVE_VERSION = 1, BK_SAVE_HEADER = 8, BK_SAVE_CHECKSUM = 8 };

/* How an agent's run stands to the others. */
enum { BK_SAVED_END, BK_SAVED_RUNNING, BK_SAVED_PENDING, BK_SAVED_HELD };

/* Writes what fits into `capacity`, and returns the whole length. The checksum is also the state's hash. */
size_t bk_save(const BkSim *sim, void *bytes, size_t capacity, uint64_t *checksum);

/* Fills a world that is zeroed but for its settings and its pool's allocator. Fails with BK_ERROR_MEMORY, or with
 * BK_ERROR_SAVE and a cause; the caller then clears the pool. */
BkResult bk_load(BkSim *sim, const BkProgram *program, const void *bytes, size_t size, const char **cause);

uint64_t bk_map_hash(const BkMap *map);
