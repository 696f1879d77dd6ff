/* Deciding what to do next. */
#pragma once

#include "sim/world/world.h"

bool bk_decide(BkSim *sim, BkObject *agent, uint64_t *wake); /* true if a run was begun; else sets `wake` */

/* Asks the conditions of the triggers that are due. True if none holds and nothing else is to be decided. */
bool bk_poll_triggers(BkSim *sim, BkObject *agent, uint64_t *wake);
void bk_rouse_triggers(const BkSim *sim, BkObject *agent); /* at the start of any other turn */
