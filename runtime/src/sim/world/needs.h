/* Needs, which drift in straight lines. */
#pragma once

#include "sim/world/world.h"

static inline double bk_level_now(const BkSim *sim, const BkLevel *level, const BkNeed *need) {
    return bk_clamp(level->value + level->rate * (double)(int64_t)(sim->tick - level->anchor), need->min, need->max);
}

static inline double bk_need(const BkSim *sim, const BkObject *agent, uint32_t level) {
    return bk_level_now(sim, &agent->agent->levels[level], agent->type->needs.items[level].need);
}

uint32_t bk_level_of(const BkType *type, const BkNeed *need); /* BK_NO_INDEX if it lacks the need */
double bk_drift(const BkSim *sim, const BkHas *has);          /* a tick */
void bk_need_set(BkSim *sim, BkObject *agent, uint32_t level, double value);
void bk_need_follow_drift(BkSim *sim, BkObject *agent,
                          uint32_t index); /* after an effect or a package has changed it */
void bk_boost_begin(BkSim *sim, BkObject *agent, BkBoost boost);
void bk_boost_end(BkSim *sim, BkObject *agent, BkBoost boost, uint64_t began, bool is_complete);

/* A tick to come that is no later than the first in which `need comparison limit` holds; BK_NEVER if it never will. */
uint64_t bk_crossing(const BkSim *sim, const BkObject *agent, uint32_t index, BkTermKind comparison, double limit);
