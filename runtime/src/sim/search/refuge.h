/* Where to go to get away from something. */
#pragma once

#include "sim/world/world.h"

/* Of the spots within `radius` of the agent that a walk of at most `longest` reaches, the farthest from `threat`. */
BkVector bk_find_refuge(BkSim *sim, const BkObject *agent, BkVector threat, double radius, double longest);
