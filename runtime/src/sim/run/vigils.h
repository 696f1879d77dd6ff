/* An `until` that is looked at in every tick, or a trigger's `when`, needs no turn for as long as its value cannot
 * change. */
#pragma once

#include "sim/world/evaluate.h"

/* The tick for which the thread of `view.me` sets its timer; whatever else may make the condition hold pokes it.
 * A null `view.object` stands for one that is not known. */
uint64_t bk_vigil_wake(BkSim *sim, BkView view, const BkExpression *until);
