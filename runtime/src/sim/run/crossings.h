/* A walk through passages, as a thread: leg, line, graph, and the next leg. */
#pragma once

#include "sim/run/graph.h"

/* Each is for an agent that is on a journey. */
bool bk_journey_advance(BkSim *sim, BkObject *agent); /* true: again, once the doomed are destroyed */
bool bk_journey_holds_runs(const BkObject *agent);    /* a passage cleans up before the run that it interrupts */
uint64_t bk_journey_wake(BkSim *sim, const BkObject *agent);

void bk_clear_passages(BkSim *sim, BkObject *object); /* of one that is being destroyed, and the one that it is in */
