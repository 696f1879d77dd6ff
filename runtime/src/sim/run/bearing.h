/* Effects begin and end. */
#pragma once

#include "sim/world/world.h"

/* `minutes` may be BK_FOR_EVER. */
void bk_apply(BkSim *sim, BkObject *object, const BkEffect *effect, double minutes);
void bk_lift(BkSim *sim, BkObject *object, const BkEffect *effect, uint32_t stacks);

/* At an object's turn: ends what has run out, and follows the needs. */
void bk_tend_effects(BkSim *sim, BkObject *object);
uint64_t bk_effects_wake(const BkSim *sim, const BkObject *object);
