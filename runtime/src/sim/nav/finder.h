/* Shortest walks on floors. */
#pragma once

#include "sim/nav/nav.h"

double bk_find_distance(const BkNavQuery *query, BkVector from, BkVector to, double cutoff);
BkLeg bk_find_leg(const BkNavQuery *query, BkVector from, BkVector to, BkCorners *corners);
const BkLink *bk_find_obstacle(const BkNavQuery *query, BkVector from, BkVector to);
