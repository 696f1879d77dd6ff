/* The searches in which an agent's turn can pause, in a step with a budget: a wall may have made a way very long. The
 * caller must leave all as it was, so that the next call of the step comes to the same search and goes on with it. */
#pragma once

#include "sim/body/waits.h"

bool bk_may_pause(const BkSim *sim, const BkObject *agent);

/* Ends the pause, if there is one, and returns what it was in. */
static inline BkPause bk_unpause(BkSim *sim) {
    BkPause pause = sim->pace.paused_in;
    sim->pace.paused_in = BK_NOT_PAUSED;
    return pause;
}

/* As bk_nearest_access(). BK_WAITS if it has paused. */
BkProgress bk_choose_access(BkSim *sim, const BkObject *agent, const BkObject *object, uint32_t *slot, uint32_t *access,
                            bool may_pause);

/* These only search ahead, so that the search that counts finds its work done. True if they have paused. */
bool bk_pauses_before_walk(BkSim *sim, const BkObject *agent, const BkWait *wait, BkVector goal);
bool bk_pauses_before_seeking(BkSim *sim, const BkObject *agent, const BkWant *want);
