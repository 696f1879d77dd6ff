/* Which objects a pruned search has to look at, for one interaction. */
#pragma once

#include "sim/search/choice.h"

/* How much further an object can be than the walk to it is long. */
static inline double bk_slop(const BkSearch *search, const BkType *type) {
    const BkSim *sim = search->sim;
    const BkHerd *herd = bk_herd(sim, type);
    double slop = bk_max(type->reach, herd->holders_reach) + search->slop;
    return bk_is_stationary(sim, type) ? slop : slop + sim->seat_reach;
}

static inline double bk_radius_for(const BkSearch *search, const BkType *type, double walk) {
    return walk < 0 ? -1 : bk_min(search->within, walk + bk_slop(search, type));
}

/* The mark of a sweep that has no use for what is taken. An agent's own claims never stand in its way, and the grids do
 * not know whose claims fill an object. */
static inline uint32_t bk_room_mark(const BkSearch *search) {
    if (search->agent->agent->claims || search->is_wishful || search->takes_over)
        return 0;
    return search->needs_free_place ? BK_MARK_PLACE : BK_MARK_ROOM;
}

/* What singles some objects out. Each may be absent. */
typedef struct BkTerms {
    const BkLabels *labels;
    const BkExpression *when, *what;
    BkObjectId object;
    double scale; /* which that of the interaction's only advertisement exceeds */
} BkTerms;

/* Visits at least those objects of the offer's that meet `terms`, which may be null, and that the agent may use after a
 * walk no longer than `walk`, each once. */
void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, const BkTerms *terms, BkSweep *sweep, double walk);

/* The scale of its only advertisement, if a sieve can tell it. */
const BkExpression *bk_siftable_scale(const BkSim *sim, const BkOffer *offer);
