/* When an agent looks again for what it has not found. */
#pragma once

#include "sim/world/world.h"

void bk_come_free(BkSim *sim, BkObject *agent); /* it decides afresh in the next tick */
void bk_forget_lapsed_pursuits(BkSim *sim, BkObject *agent);
bool bk_is_holding_out(const BkSim *sim, const BkObject *agent, const BkReason *reason);

/* Brings forward to `tick` those of its looks for a reason that wait for a release. Returns whether there are any. */
bool bk_look_again(const BkSim *sim, const BkObject *agent, const BkReason *reason, uint64_t tick);
