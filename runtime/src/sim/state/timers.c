/* Timers: who has a turn in which tick. */
#include "sim/state/timers.h"

#include <string.h>

enum { RANKS_A_BLOCK = 29 };

/* It fills from the end. */
typedef struct BkTimerBlock {
    struct BkTimerBlock *next;
    uint32_t behind; /* how many blocks follow */
    uint32_t ranks[RANKS_A_BLOCK];
} BkTimerBlock;

void bk_timers_reserve(BkTimers *timers, BkPool *pool, uint32_t ranks) {
    while (timers->due_words.count <= ranks / 4096)
        BK_PUSH(pool, timers->due_words, 0);
    while (timers->due.count <= ranks / 64)
        BK_PUSH(pool, timers->due, 0);
}

static size_t near_list(uint64_t tick) {
    return tick % BK_NEAR_TIMERS;
}

static size_t far_list(uint64_t span) {
    return BK_NEAR_TIMERS + span % BK_FAR_TIMERS;
}

static void add(BkTimers *timers, BkPool *pool, size_t index, uint32_t rank) {
    BkTimerBlock **list = &timers->lists[index];
    if (!timers->room[index]) {
        BkTimerBlock *block = bk_pool_take_untouched(pool, sizeof *block);
        block->next = *list;
        block->behind = *list ? (*list)->behind + 1 : 0;
        *list = block;
        timers->room[index] = RANKS_A_BLOCK;
    }
    (*list)->ranks[--timers->room[index]] = rank;
}

void bk_timers_set(BkTimers *timers, BkPool *pool, uint64_t now, uint64_t wake, uint32_t rank, BkAlarm *alarm) {
    uint64_t span = wake / BK_SPAN, last_span = now / BK_SPAN + BK_FAR_TIMERS - 1;
    if (wake <= now + 1) {
        bk_timers_set_due(timers, rank);
        alarm->tick = 0;
    } else if (span <= now / BK_SPAN + 1) {
        if (alarm->tick != (uint32_t)wake || !alarm->tick)
            add(timers, pool, near_list(wake), rank);
        alarm->tick = (uint32_t)wake;
    } else {
        span = span < last_span ? span : last_span;
        if (alarm->span != (uint32_t)span || !alarm->span)
            add(timers, pool, far_list(span), rank);
        *alarm = (BkAlarm){0, (uint32_t)span};
    }
}

static void fire(BkTimers *timers, BkPool *pool, size_t index, uint32_t blocks) {
    for (BkTimerBlock *block; blocks && (block = timers->lists[index]); blocks--) {
        for (uint32_t i = timers->room[index]; i < RANKS_A_BLOCK; i++)
            bk_timers_set_due(timers, block->ranks[i]);
        timers->lists[index] = block->next;
        timers->room[index] = 0;
        BK_GIVE(pool, block);
    }
}

void bk_timers_fire(BkTimers *timers, BkPool *pool, uint64_t now) {
    size_t later = far_list(now / BK_SPAN + 1);
    fire(timers, pool, near_list(now), UINT32_MAX);
    if (timers->lists[later])
        fire(timers, pool, later, timers->lists[later]->behind / (uint32_t)(BK_SPAN - now % BK_SPAN) + 1);
}

void bk_timers_clear(BkTimers *timers, BkPool *pool) {
    for (size_t i = 0; i < BK_COUNT(timers->lists); i++)
        fire(timers, pool, i, UINT32_MAX);
    memset(timers->due.items, 0, timers->due.count * sizeof(uint64_t));
    memset(timers->due_words.items, 0, timers->due_words.count * sizeof(uint64_t));
    timers->due_count = 0;
}

uint32_t bk_timers_next_due(const BkTimers *timers, uint32_t start) {
    uint32_t word = start / 64;
    if (!timers->due_count || word >= timers->due.count)
        return BK_NO_RANK;
    uint64_t bits = timers->due.items[word] & ~UINT64_C(0) << start % 64;
    if (!bits) {
        uint32_t group = word / 64;
        uint64_t words = timers->due_words.items[group] & ~UINT64_C(1) << word % 64;
        while (!words) {
            if (++group == timers->due_words.count)
                return BK_NO_RANK;
            words = timers->due_words.items[group];
        }
        word = group * 64 + bk_lowest_bit(words);
        bits = timers->due.items[word];
    }
    return word * 64 + bk_lowest_bit(bits);
}

void bk_bell_add(BkBell *bell, BkPool *pool, uint32_t rank) {
    while (bell->ranks.count <= rank / 64)
        BK_PUSH(pool, bell->ranks, 0);
    bell->ranks.items[rank / 64] |= UINT64_C(1) << rank % 64;
    bell->is_set = true;
}

void bk_bell_ring(BkBell *bell, BkTimers *timers) {
    for (uint32_t word = 0; bell->is_set && word < bell->ranks.count; word++)
        for (uint64_t *bits = &bell->ranks.items[word]; *bits; *bits &= *bits - 1)
            bk_timers_set_due(timers, word * 64 + bk_lowest_bit(*bits));
    bell->is_set = false;
}
