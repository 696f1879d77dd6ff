/* Timers: who has a turn in which tick. Objects are known by their rank in the order of age. A timer is never taken
 * back, since a turn too many does no harm. */
#pragma once

#include "base/pool.h"

enum { BK_WHEEL_BITS = 10, BK_WHEEL = 1 << BK_WHEEL_BITS };

typedef struct BkTimers {
    struct BkTimerBlock *near[BK_WHEEL]; /* one for each tick */
    struct BkTimerBlock *far[BK_WHEEL];  /* one for each BK_WHEEL ticks */
    BK_LIST(uint64_t) due, due_words;    /* a bit for each rank, and a bit for each word of those that is not 0 */
    uint32_t due_count;
} BkTimers;

void bk_timers_reserve(BkTimers *timers, BkPool *pool, uint32_t ranks);
void bk_timers_add(struct BkTimerBlock **list, BkPool *pool, uint32_t rank);
void bk_timers_fire(BkTimers *timers, BkPool *pool, struct BkTimerBlock **list); /* makes them due */
void bk_timers_clear(BkTimers *timers, BkPool *pool);

#define BK_NO_RANK UINT32_MAX

/* The first rank from `start` on that is due, or BK_NO_RANK. */
uint32_t bk_timers_next_due(const BkTimers *timers, uint32_t start);

static inline void bk_timers_set_due(BkTimers *timers, uint32_t rank) {
    uint64_t *word = &timers->due.items[rank / 64], bit = UINT64_C(1) << rank % 64;
    timers->due_count += !(*word & bit);
    *word |= bit;
    timers->due_words.items[rank / 4096] |= UINT64_C(1) << rank / 64 % 64;
}

/* It must be due. */
static inline void bk_timers_take_due(BkTimers *timers, uint32_t rank) {
    uint64_t word = timers->due.items[rank / 64] &= ~(UINT64_C(1) << rank % 64);
    timers->due_count--;
    timers->due_words.items[rank / 4096] &= ~((uint64_t)!word << rank / 64 % 64);
}
