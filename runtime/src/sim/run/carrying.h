/* Picking objects up and setting them down. */
#pragma once

#include "sim/world/world.h"

/* These return why they cannot, and then change nothing; else null. */
const char *bk_pick_up(BkSim *sim, BkObject *agent, BkObject *object);
const char *bk_set_down(BkSim *sim, BkObject *agent, BkObject *object, BkObject *onto); /* either may be null */

void bk_part_with_holdings(BkSim *sim, BkObject *object); /* which is about to go */
