/* Gatherings: several agents, each with a run of its own, whose graphs start together. */
#pragma once

#include "sim/run/graph.h"
#include "sim/world/status.h"

void bk_join_gathering(BkSim *sim, BkRun *run); /* which has just claimed; a host invites the others */
void bk_leave_gathering(BkSim *sim, BkRun *run);
void bk_review_gathering(BkSim *sim, BkGathering *gathering); /* once somebody has arrived, met or left */
uint64_t bk_tend_gathering(BkSim *sim, BkObject *object);     /* at its object's turn; returns when to again */
bool bk_is_at_meet(const BkRun *member);

/* It has its place, and waits for the others. */
static inline bool bk_awaits_company(const BkSim *sim, const BkRun *run) {
    const BkGathering *gathering = bk_gathering_of(run);
    return gathering && (!gathering->starts_at || gathering->starts_at > sim->tick);
}
