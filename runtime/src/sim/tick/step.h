/* A tick, and the destruction of objects. */
#pragma once

#include "sim/world/world.h"

/* Works on a tick until it is whole (true), or `sim->pace.limit` is met. A tick is a row of *stages*. Each keeps its
 * place in `sim->pace.cursor`, and returns false if it must pause before it is done. */
bool bk_tick(BkSim *sim);
uint64_t bk_whole_ticks(const BkSim *sim);

const BkGraph *bk_stage_graph(const BkSim *sim, const BkObject *object); /* what its own thread runs now */
void bk_destroy_doomed(BkSim *sim);
void bk_abort(BkSim *sim, BkObject *agent);
