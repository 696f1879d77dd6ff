/* What free will can hope for: a bound on each kind of interaction, and how long none can pass the threshold. */
#pragma once

#include "sim/search/vicinity.h"

#define BK_MARGIN (1 + 1e-9) /* keeps a bound from rounding to the wrong side */

typedef struct BkProspect {
    const BkPitch *pitch;
    double worth;     /* its best score at no distance */
    double clearance; /* no walk to any of its objects is shorter */
    bool is_held_up;
} BkProspect;

/* Pitches for the same needs, and one that is at least as good as each. */
typedef struct BkClan {
    BkPitch best;
    BK_LIST(uint32_t) members;
} BkClan;

/* Lists in the scratch memory those that may pass the threshold, the most promising first. Of many it lists the near
 * ones alone, and returns true: the rest follow once there is a bar for them. */
bool bk_list_prospects(const BkSearch *search, BkVicinity *vicinity);
void bk_list_far_prospects(const BkSearch *search, const BkVicinity *vicinity, double bar);
double bk_worth_at_scale(const BkSearch *search, const BkPitch *pitch, double scale); /* it has one lure */
void bk_note_nothing_found(const BkSearch *search, uint64_t latest); /* its quiet ends no later than that */

static inline bool bk_may_pass(const BkProspect *prospect, double bar) {
    return prospect->worth * BK_MARGIN > bar * (1 + prospect->pitch->attenuation * prospect->clearance);
}

static inline bool bk_stands_still(const BkObject *agent) {
    return !agent->agent->walk.token && !agent->agent->mounted_on && !agent->agent->journey && !agent->is_held;
}

/* The tick before which free will is certain to find nothing, even were all free; 0 if there is no telling. */
static inline uint64_t bk_quiet_until(const BkSim *sim, const BkObject *agent) {
    return agent->agent->quiet_in == sim->supply && bk_stands_still(agent) ? agent->agent->quiet_until : 0;
}
