/* A leg: a stretch that an agent walks in one go, as the game's task or along a way. Most walks are a single one. */
#pragma once

#include "sim/body/waits.h"

#define BK_ARRIVAL_RADIUS 0.25

bool bk_leg_needs_way(const BkSim *sim, bool is_hosted);

/* Puts the way into the agent's `walk`, as far as the first passage. */
BkLeg bk_leg_plan(BkSim *sim, BkObject *agent, BkVector goal, bool is_hosted);

/* Sets out on what was planned. `task` has what else the game is to know. */
BkProgress bk_leg_begin(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, double length, BkTask task);

void bk_leg_time(BkSim *sim, BkObject *agent, double length); /* of a built-in one, from now; at least a tick */
void bk_leg_stop(BkSim *sim, BkObject *agent);
