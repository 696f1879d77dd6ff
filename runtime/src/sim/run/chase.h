/* Following something that moves. */
#pragma once

#include "sim/run/graph.h"

typedef enum BkChaseTurn { BK_CHASE_GOES_ON, BK_CHASE_SETS_OUT_AGAIN, BK_CHASE_IS_TOO_LONG } BkChaseTurn;

/* Whether `now`, the point at a quarry that a walker is after, is too far from `goal` to count as the same. */
bool bk_has_strayed(const BkSim *sim, const BkObject *quarry, BkVector goal, BkVector now, bool has_arrived);

/* Counts what was walked since the quarry first moved against `within`. Only on a beat, or when it has strayed. */
BkChaseTurn bk_chase(const BkSim *sim, BkChase *chase, const BkObject *walker, bool has_strayed, double within);
