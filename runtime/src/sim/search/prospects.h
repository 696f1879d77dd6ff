/* What free will can hope for: a bound on each kind of interaction, and how long none can pass the threshold. */
#pragma once

#include "sim/search/choice.h"

#define BK_MARGIN (1 + 1e-9) /* keeps a bound from rounding to the wrong side */

/* A pitch that may pass the threshold. */
typedef struct BkProspect {
    double bound; /* its best score at no distance */
    uint32_t pitch;
    bool is_held_up;
} BkProspect;

/* Lists them in the scratch memory, the most promising first. */
void bk_list_prospects(const BkSearch *search);
void bk_note_clearance(const BkSearch *search, uint32_t pitch, double clearance); /* after a sweep */
void bk_note_nothing_found(const BkSearch *search);

/* The tick before which free will is certain to find nothing, even were all free; 0 if there is no telling. */
static inline uint64_t bk_quiet_until(const BkSim *sim, const BkObject *agent) {
    const BkAgent *state = agent->agent;
    return state->cleared_in == sim->supply && !state->walk.token && !state->mounted_on && !state->journey
               ? state->quiet_until
               : 0;
}
