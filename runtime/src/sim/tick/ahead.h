/* Bringing what the next turns will read into the cache. */
#pragma once

#include "sim/world/world.h"

enum { BK_TURNS_AHEAD = 4 };

/* Zero it before the first turn. */
typedef struct BkAhead {
    uint32_t rank; /* the furthest that it has seen */
    const BkObject *objects[BK_TURNS_AHEAD];
} BkAhead;

void bk_fetch_ahead(const BkSim *sim, BkAhead *ahead, uint32_t rank); /* before the turn of each rank */
