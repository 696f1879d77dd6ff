/* Waiting for an object that is taken or locked out. An agent waits for one at most. A place that comes free is kept
 * for a tick, for the most urgent of those who can decide, and then for whoever has waited longest. */
#pragma once

#include "sim/search/choice.h"

bool bk_may_wait(const BkSim *sim, const BkObject *agent, const BkWant *want); /* no more urgent request waits */
void bk_wait_for_object(BkSim *sim, BkObject *agent, const BkWant *want, const BkChoice *choice);
BkWaiter *bk_waiter_add(BkSim *sim, BkWaiter waiter);
const BkWaiter *bk_waiter_at(const BkObject *object, uint32_t index); /* in their order; null past the last */
void bk_stop_waiting(BkSim *sim, BkObject *agent);

/* After a look that has no need to wait. `choice` is what it found, or null. */
void bk_wait_no_longer(BkSim *sim, BkObject *agent, const BkWant *want, const BkChoice *choice);

void bk_offer_places(BkSim *sim, const BkObject *object); /* after a release, or as a lockout ends */
void bk_dismiss_waiters(BkSim *sim, const BkObject *object);
uint32_t bk_places_kept(const BkSearch *search, const BkObject *object, uint32_t slot, BkObjectId *heir);

/* An object's own part in it: a turn in the tick before each lockout ends. */
uint64_t bk_tend_lockouts(BkSim *sim, const BkObject *object); /* returns when to again */
