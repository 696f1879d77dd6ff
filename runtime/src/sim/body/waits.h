/* Waiting: for time, for a built-in walk, or for a task. */
#pragma once

#include "sim/world/world.h"

typedef enum BkProgress { BK_DONE, BK_FAILS, BK_WAITS, BK_AGAIN } BkProgress;

BkProgress bk_wait_for(BkSim *sim, BkWait *wait, uint64_t ticks);
BkProgress bk_wait_poll(BkSim *sim, BkWait *wait); /* unless it goes on, the wait is over */
uint64_t bk_wait_wake(const BkSim *sim, const BkWait *wait);
void bk_wait_abandon(BkSim *sim, BkWait *wait);
BkWhy bk_walk_fault(const BkSim *sim, const BkWait *wait); /* why a walk has failed, if the next poll says so */
const char *bk_walk_fault_text(BkWhy fault);               /* null for BK_WHY_UNREACHABLE, which says it all */
