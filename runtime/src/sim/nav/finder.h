/* Shortest walks on floors. */
#pragma once

#include "sim/nav/nav.h"

double bk_find_distance(const BkNavQuery *query, BkVector from, BkVector to, double cutoff);
BkLeg bk_find_leg(const BkNavQuery *query, BkVector from, BkVector to, BkCorners *corners);
bool bk_find_ahead(const BkNavQuery *query, BkVector from, BkVector to, uint64_t pause_at);
const BkLink *bk_find_obstacle(const BkNavQuery *query, BkVector from, BkVector to);
