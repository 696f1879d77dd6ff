/* Taking over the items that free will has reserved, for a request that would otherwise be unserved. */
#pragma once

#include "sim/search/choice.h"

/* For a choice that is short of unreserved items. Sets its item and its shortage. */
bool bk_can_take_over(const BkSearch *search, BkChoice *choice);

/* The youngest run before `after` (null: of all) that would lose its items to the request. */
BkRun *bk_next_to_lose(const BkObject *object, uint32_t item, const BkObject *agent, int32_t urgency,
                       const BkRun *after);

uint32_t bk_places_taken_over(const BkSearch *search, const BkChoice *choice, uint32_t slot);
