/* Walking. A walk that takes time fills `wait`, and pokes `waiter` when it ends. */
#pragma once

#include "sim/body/waits.h"

BkProgress bk_walk(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector goal, BkObjectId target);
void bk_walk_stop(BkSim *sim, BkObject *agent);
uint64_t bk_track_walker(BkSim *sim, const BkObject *agent); /* updates its grid; returns when to again */
void bk_walk_on_from(BkSim *sim, BkObject *agent, BkVector position, BkVector facing); /* a built-in walk */

/* In a step with a budget, does the searching of the bk_walk_on_from() that is to come. False if it must pause. */
bool bk_walk_search_ahead(BkSim *sim, const BkObject *agent, BkVector position);
