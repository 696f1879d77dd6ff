/* An agent's queue of requests. */
#pragma once

#include "sim/world/world.h"

/* Takes over the request's errand. False if the queue is full. */
bool bk_enqueue(BkSim *sim, BkObject *agent, BkQueued request, bool ahead_of_equals);
void bk_queue_thens(BkSim *sim, const BkRun *run);
void bk_cancel(BkSim *sim, BkObject *agent, BkSymbol category, bool spares_run); /* all of them for category 0 */

bool bk_cancel_order(BkSim *sim, BkObject *agent, BkOrderId order); /* false if it has no such order */
void bk_forbid_resuming(BkSim *sim, BkRun *root);                   /* also if it is being interrupted already */

void bk_queue_drop(BkSim *sim, BkMind *mind, uint32_t index);
