/* Deciding what to do next. */
#pragma once

#include "sim/world/world.h"

bool bk_decide(BkSim *sim, BkObject *agent, uint64_t *wake); /* true if a run was begun; else sets `wake` */
