/* Items spoil, at the turns of those who hold them. */
#pragma once

#include "sim/world/status.h"

void bk_tend_ages(BkSim *sim, BkObject *object);
uint64_t bk_ages_wake(const BkSim *sim, const BkStatus *status);
