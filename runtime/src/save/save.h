/* Saved worlds. docs/compatibility.md has the layout. */
#pragma once

#include "sim/world/world.h"

#define BK_SAVE_MAGIC "BKSV"

enum { BK_SAVE_VERSION = 2, BK_SAVE_HEADER = 8, BK_SAVE_CHECKSUM = 8 };

/* Returns the whole length. The bytes are of use only if that is within `capacity`. */
size_t bk_save(const BkSim *sim, void *bytes, size_t capacity);

/* Of what a save holds, but for the numbers of ids and tokens, which depend on what was loaded before. */
uint64_t bk_state_hash(const BkSim *sim);

void bk_mark_saved_texts(const BkSim *sim); /* for bk_texts_sweep() */

/* Fills a world that is zeroed but for its settings and its pool's allocator. Fails with BK_ERROR_MEMORY, or with
 * BK_ERROR_SAVE and a cause; the caller then clears the pool. */
BkResult bk_load(BkSim *sim, const BkProgram *program, const void *bytes, size_t size, const char **cause);

/* The same, from a save of `old` that it makes. For want of memory there may be no cause. */
BkResult bk_load_from(BkSim *sim, const BkProgram *program, const BkSim *old, const char **cause);
