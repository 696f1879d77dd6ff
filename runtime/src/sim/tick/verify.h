/* The invariants that hold between ticks. */
#pragma once

#include "sim/world/world.h"

const char *bk_verify(const BkSim *sim); /* the first that is broken, or null */
