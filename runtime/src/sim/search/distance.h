/* How far an interaction is. */
#pragma once

#include "sim/search/choice.h"

uint32_t bk_wait_ahead(const BkSearch *search, BkChoice *choice, uint32_t slot); /* BK_NO_INDEX: no room */

/* Picks the slot and access point of least cost. One that costs more than `most` counts as too far. */
BkWhy bk_measure(BkSearch *search, BkChoice *choice, double most, bool ignores_room);
bool bk_nearest_access(const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkObject *object,
                       uint32_t *slot, uint32_t *access); /* of `*slot`, or of any for BK_NO_INDEX */
