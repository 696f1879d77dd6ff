/* Timers: who has a turn in which tick. Objects are known by their rank in the order of age. A timer is never taken
 * back, since a turn too many does no harm. */
#pragma once

#include "base/assert.h"
#include "base/pool.h"

/* Time is cut into spans of BK_SPAN ticks. This span and the next have a near timer for each tick. A later one has one
 * far timer, whose objects get their turns bit by bit during the span before, and set their near timers then. */
enum { BK_SPAN = 1024, BK_NEAR_TIMERS = 2 * BK_SPAN, BK_FAR_TIMERS = 512 };

typedef struct BkTimers {
    BK_LIST(uint64_t) due, due_words; /* a bit for each rank, and a bit for each word of those that is not 0 */
    uint32_t due_count;
    struct BkTimerBlock *lists[BK_NEAR_TIMERS + BK_FAR_TIMERS]; /* the near ones first */
    uint8_t room[BK_NEAR_TIMERS + BK_FAR_TIMERS]; /* in each one's first block, so that adding need not read it */
} BkTimers;

/* What the timers hold for one object, so that asking for the same again adds nothing. */
typedef struct BkAlarm {
    uint32_t tick, span; /* their low bits; `span` is 0 unless a far timer holds it */
} BkAlarm;

/* Those who wait for something that may come at any time. Ringing gives each a turn, and forgets them. */
typedef struct BkBell {
    BK_LIST(uint64_t) ranks; /* a bit for each */
    bool is_set;
} BkBell;

void bk_bell_add(BkBell *bell, BkPool *pool, uint32_t rank);
void bk_bell_ring(BkBell *bell, BkTimers *timers);

void bk_timers_reserve(BkTimers *timers, BkPool *pool, uint32_t ranks);
void bk_timers_set(BkTimers *timers, BkPool *pool, uint64_t now, uint64_t wake, uint32_t rank, BkAlarm *alarm);
void bk_timers_fire(BkTimers *timers, BkPool *pool, uint64_t now);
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

static inline void bk_timers_take_due(BkTimers *timers, uint32_t rank) {
    BK_ASSERT(timers->due.items[rank / 64] >> rank % 64 & 1);
    uint64_t word = timers->due.items[rank / 64] &= ~(UINT64_C(1) << rank % 64);
    timers->due_count--;
    timers->due_words.items[rank / 4096] &= ~((uint64_t)!word << rank / 64 % 64);
}
