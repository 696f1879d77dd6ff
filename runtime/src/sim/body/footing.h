/* Where an agent stands when the ground changes under it. */
#pragma once

#include "sim/world/world.h"

void bk_find_footing(BkSim *sim, BkObject *agent); /* sees to it that a mounted one's `stand` is free, if it can be */

/* Between ticks, after tiles were blocked: those built over step out, and walkers find new ways. A stage of a tick. */
bool bk_heed_narrowing(BkSim *sim);
