/* A tick, and the destruction of objects. */
#pragma once

#include "sim/world/world.h"

void bk_tick(BkSim *sim);

const BkGraph *bk_stage_graph(const BkSim *sim, const BkObject *object); /* what its own thread runs now */
void bk_destroy_doomed(BkSim *sim);
void bk_abort(BkSim *sim, BkObject *agent);
