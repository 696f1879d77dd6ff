/* How far an interaction is. */
#pragma once

#include "sim/search/choice.h"

uint32_t bk_wait_ahead(const BkSearch *search, BkChoice *choice, uint32_t slot); /* BK_NO_INDEX: no room */

/* What each claim that a request would wait for adds to its distance. */
static inline double bk_line_cost(const BkWant *want) {
    return want->reason ? want->reason->line_cost : 10;
}

bool bk_is_walled_off(const BkSim *sim, const BkObject *object, BkVector point); /* from one of its access points */

/* Picks the slot and access point of least cost. One that costs more than `most` counts as too far; so may one that
 * cannot be reached, if there is such a limit. */
BkWhy bk_measure(BkSearch *search, BkChoice *choice, double most);
bool bk_nearest_access(const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkObject *object,
                       uint32_t *slot, uint32_t *access); /* of `*slot`, or of any for BK_NO_INDEX */
