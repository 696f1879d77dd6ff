/* An idle agent looks again and again from one spot, and mostly finds nothing. But it knows the least walk to each
 * pitch's objects; and since needs move in straight lines, it can tell when one may first be worth that. */
#include "sim/search/prospects.h"

#include "sim/search/candidates.h"
#include "sim/world/effects.h"
#include "sim/world/needs.h"

enum {
    SOME = 4,    /* pitches, from which one look at the vicinity is cheaper than one in each grid */
    MANY = 48,   /* from which they are bounded by clans */
    IN_ORDER = 8 /* past so many, taking the most promising first no longer pays */
};

/* Of each need. They are the scratch memory's numbers, from the listing to the end of the search. */
typedef struct Figures {
    double *values, *contributions;
} Figures;

static Figures figures_of(const BkSearch *search) {
    double *values = search->scratch->numbers.items;
    return (Figures){values, values + search->agent->type->needs.count};
}

/* The most that it can be for any of the pitch's objects. */
static double favour_of(const BkSim *sim, const BkPitch *pitch, const BkBorneList *effects) {
    const BkOffer *offer = pitch->offer;
    return bk_top_favour(sim, effects, offer ? offer->type : NULL, offer ? offer->interaction : NULL);
}

/* A scale can only bring an amount nearer to 0, and a need's curve never falls. */
static BK_ALWAYS_INLINE double best_worth(const BkSim *sim, const BkPitch *pitch, Figures figures,
                                          const BkBorneList *effects) {
    double gain = 0;
    for (const BkLure *lure = pitch->lures.items, *end = lure + pitch->lures.count; lure < end; lure++) {
        const BkNeed *need = lure->need;
        double value = bk_clamp(figures.values[lure->level] + lure->amount, need->min, need->max);
        double full = bk_curve_at(&need->curve, value) - figures.contributions[lure->level];
        if (BK_UNLIKELY(lure->is_scaled))
            full = bk_max(full, 0) + 1e-9;
        gain += BK_UNLIKELY(effects) ? full * bk_need_favour(effects, need) : full;
    }
    if (BK_UNLIKELY(effects))
        gain *= favour_of(sim, pitch, effects);
    return gain * pitch->weight;
}

double bk_worth_at_scale(const BkSearch *search, const BkPitch *pitch, double scale) {
    BkPitch scaled = *pitch;
    BkLure lure = pitch->lures.items[0];
    lure.amount *= scale;
    scaled.lures.items = &lure;
    return best_worth(search->sim, &scaled, figures_of(search), bk_effects_of(search->agent));
}

static double promise_of(const BkProspect *prospect) {
    return prospect->worth / (1 + prospect->pitch->attenuation * prospect->clearance);
}

static void bring_best_forward(BkProspect *prospects, uint32_t count) {
    for (uint32_t first = 0; first + 1 < count && first < IN_ORDER; first++) {
        uint32_t best = first;
        double most = promise_of(&prospects[first]);
        for (uint32_t i = first + 1; i < count; i++) {
            best = promise_of(&prospects[i]) > most ? i : best;
            most = bk_max(promise_of(&prospects[i]), most);
        }
        BkProspect other = prospects[first];
        prospects[first] = prospects[best];
        prospects[best] = other;
    }
}

typedef struct Listing {
    const BkSim *sim;
    Figures figures;
    const BkBorneList *effects;
    double bar, within;
    BkProspect *hopeful, *dormant; /* the lists' ends */
} Listing;

static Listing start_listing(const BkSearch *search, double bar) {
    BkScratch *scratch = search->scratch;
    return (Listing){search->sim,
                     figures_of(search),
                     bk_effects_of(search->agent),
                     bar,
                     search->within,
                     scratch->prospects.items + scratch->prospects.count,
                     scratch->dormant.items + scratch->dormant.count};
}

static BK_ALWAYS_INLINE void end_listing(BkScratch *scratch, const Listing *listing) {
    BkProspect *first = scratch->prospects.items + scratch->prospects.count;
    bring_best_forward(first, (uint32_t)(listing->hopeful - first));
    scratch->prospects.count = (uint32_t)(listing->hopeful - scratch->prospects.items);
    scratch->dormant.count = (uint32_t)(listing->dormant - scratch->dormant.items);
}

/* Field by field: a processor stalls when it copies a struct that it has only just put together. */
static BK_ALWAYS_INLINE void describe(BkProspect *prospect, const BkPitch *pitch, double worth, double clearance) {
    prospect->pitch = pitch;
    prospect->worth = worth;
    prospect->clearance = clearance;
    prospect->is_held_up = false;
}

/* What has no objects is left out, since one that comes changes the supply. An agent does not. */
static BK_ALWAYS_INLINE void list(Listing *listing, const BkPitch *pitch, double clearance) {
    if ((!pitch->grid->count && !pitch->is_agents) || clearance > listing->within)
        return;
    double worth = best_worth(listing->sim, pitch, listing->figures, listing->effects);
    bool may_pass = bk_may_pass(&(BkProspect){pitch, worth, clearance, false}, listing->bar) & (worth > 0);
    describe(listing->hopeful, pitch, worth, clearance);
    describe(listing->dormant, pitch, worth, clearance); /* one of the two keeps it */
    listing->hopeful += may_pass;
    listing->dormant += !may_pass;
}

static BK_ALWAYS_INLINE void list_kind(Listing *listing, const BkHerd *herd, const BkVicinity *vicinity,
                                       uint32_t kind) {
    const BkPitch *pitch = herd->pitches.items, *end = pitch + herd->pitches.count;
    for (uint32_t count = herd->pitches.count; count > 1; count -= count / 2)
        pitch += pitch[count / 2 - 1].kind < kind ? count / 2 : 0;
    for (; pitch < end && pitch->kind == kind; pitch++)
        list(listing, pitch, bk_least_walk(vicinity, kind, pitch->reach));
}

bool bk_list_prospects(const BkSearch *search, BkVicinity *vicinity) {
    const BkObject *agent = search->agent;
    const BkType *type = agent->type;
    const BkHerd *herd = bk_herd(search->sim, type);
    BkScratch *scratch = search->scratch;
    const BkPitch *pitch = herd->pitches.items;
    uint32_t count = herd->pitches.count;
    agent->agent->quiet_until = scratch->prospects.count = scratch->dormant.count = 0;
    BK_RESERVE(scratch->pool, scratch->numbers, 2 * (size_t)type->needs.count + 1);
    BK_RESERVE(scratch->pool, scratch->prospects, count + 1);
    BK_RESERVE(scratch->pool, scratch->dormant, count + 1);
    Listing listing = start_listing(search, type->threshold);
    for (uint32_t i = 0; i < type->needs.count; i++) {
        listing.figures.values[i] = bk_need(search->sim, agent, i);
        listing.figures.contributions[i] = bk_curve_at(&type->needs.items[i].need->curve, listing.figures.values[i]);
    }
    if (count >= SOME)
        bk_read_vicinity(search, count >= MANY, vicinity);
    for (uint32_t i = 0; count >= MANY && i < vicinity->count; i++)
        list_kind(&listing, herd, vicinity, vicinity->near[i]);
    for (uint32_t i = 0; count < MANY && i < count; i++)
        list(&listing, &pitch[i], count >= SOME ? bk_least_walk(vicinity, pitch[i].kind, pitch[i].reach) : 0);
    end_listing(scratch, &listing);
    return count >= MANY;
}

static bool are_for_the_same_needs(const BkPitch *a, const BkPitch *b) {
    for (uint32_t i = 0; a->lures.count == b->lures.count && i < a->lures.count; i++)
        if (a->lures.items[i].level != b->lures.items[i].level)
            return false;
    return a->lures.count == b->lures.count;
}

static void join_clan(BkPool *pool, BkHerd *herd, uint32_t index) {
    const BkPitch *pitch = &herd->pitches.items[index];
    uint32_t at = 0;
    while (at < herd->clans.count && !are_for_the_same_needs(&herd->clans.items[at].best, pitch))
        at++;
    if (at == herd->clans.count) {
        BkClan clan = {.best.attenuation = INFINITY};
        for (uint32_t i = 0; i < pitch->lures.count; i++)
            BK_PUSH(pool, clan.best.lures, pitch->lures.items[i]);
        BK_PUSH(pool, herd->clans, clan);
    }
    BkPitch *best = &herd->clans.items[at].best;
    best->weight = bk_max(best->weight, pitch->weight);
    best->attenuation = bk_min(best->attenuation, pitch->attenuation);
    for (uint32_t i = 0; i < pitch->lures.count; i++) {
        best->lures.items[i].amount = bk_max(best->lures.items[i].amount, pitch->lures.items[i].amount);
        best->lures.items[i].is_scaled |= pitch->lures.items[i].is_scaled;
    }
    BK_PUSH(pool, herd->clans.items[at].members, index);
}

void bk_list_far_prospects(const BkSearch *search, const BkVicinity *vicinity, double bar) {
    BkHerd *herd = bk_herd(search->sim, search->agent->type);
    for (; herd->pitches_in_clans < herd->pitches.count; herd->pitches_in_clans++)
        join_clan(search->scratch->pool, herd, herd->pitches_in_clans);
    BK_RESERVE(search->scratch->pool, search->scratch->dormant, herd->clans.count + herd->pitches.count);
    Listing listing = start_listing(search, bar);
    double clearance = bk_least_far_walk(vicinity);
    for (uint32_t i = 0; clearance <= search->within && i < herd->clans.count; i++) {
        const BkClan *clan = &herd->clans.items[i];
        BkProspect all = {&clan->best, best_worth(search->sim, &clan->best, listing.figures, listing.effects),
                          clearance, false};
        if (!bk_may_pass(&all, bar)) {
            *listing.dormant++ = all;
            continue;
        }
        for (uint32_t k = 0; k < clan->members.count; k++) {
            const BkPitch *pitch = &herd->pitches.items[clan->members.items[k]];
            if (!bk_is_near(vicinity, pitch->kind))
                list(&listing, pitch, clearance);
        }
    }
    end_listing(search->scratch, &listing);
}

/* Returns how much any gain for this need can grow in a tick, and lowers `ticks` to how long that holds. While a need
 * falls, only the slope at its own value adds to a gain. */
static double pace_of(const BkCurve *curve, double value, double rate, double *ticks) {
    const BkPoint *points = curve->points.items;
    double slope = !curve->points.count, from = -INFINITY;
    for (uint32_t i = 0; i < curve->points.count; i++)
        if (rate > 0)
            slope = bk_max(slope, points[i].slope);
        else if (points[i].at < value)
            slope = points[i].slope, from = points[i].at;
    if (rate < 0)
        *ticks = bk_min(*ticks, (value - from) / -rate * 0.999);
    return slope * fabs(rate) * 1.001;
}

/* Lowers `ticks` to how long none of these can pass. */
static double stay_below(const BkSearch *search, const BkProspect *prospects, uint32_t count, double ticks) {
    const BkBorneList *effects = bk_effects_of(search->agent);
    const double *paces = figures_of(search).contributions, threshold = search->agent->type->threshold;
    for (const BkProspect *prospect = prospects; prospect < prospects + count; prospect++) {
        const BkPitch *pitch = prospect->pitch;
        double pace = 0,
               lack = threshold * (1 + pitch->attenuation * prospect->clearance) - prospect->worth * BK_MARGIN;
        for (uint32_t i = 0; i < pitch->lures.count; i++)
            pace += paces[pitch->lures.items[i].level];
        pace *= BK_UNLIKELY(effects) ? pitch->weight * favour_of(search->sim, pitch, effects) : pitch->weight;
        if (pace > 0 && prospect->clearance <= search->within)
            ticks = bk_min(ticks, (lack - 1e-6) / pace);
    }
    return ticks;
}

/* What it waits for need not count while that has no room, since any release there ends the quiet. */
static const BkObject *full_and_awaited(const BkSearch *search, const BkPitch *pitch) {
    const BkWaiter *waiter = search->agent->agent->waiter;
    bool is_its = waiter && !waiter->reason && waiter->offer == pitch->offer && !search->agent->agent->claims;
    return is_its && !(pitch->grid->entries.items[waiter->object->entry].marks & BK_MARK_ROOM) ? waiter->object : NULL;
}

/* False if one of its objects is near enough to pass, were it not ruled out by what may change unannounced. */
static bool is_too_far(const BkSearch *search, BkProspect *prospect) {
    const BkPitch *pitch = prospect->pitch;
    const BkType *type = pitch->offer->type;
    if (!type->is_physical || !bk_is_stationary(search->sim, type))
        return false;
    double nearest = bk_grid_clearance(pitch->grid, search->here.x, search->here.y, full_and_awaited(search, pitch));
    prospect->clearance = bk_max(bk_min(nearest, BK_FAR) * 0.9999 - bk_slop(search, type) - 1e-4, prospect->clearance);
    return prospect->clearance > search->within || !bk_may_pass(prospect, search->agent->type->threshold);
}

void bk_note_nothing_found(const BkSearch *search, uint64_t latest) {
    const BkObject *agent = search->agent;
    const BkScratch *scratch = search->scratch;
    const BkBorneList *effects = bk_effects_of(agent);
    if (!bk_stands_still(agent) || (agent->agent->is_tempted && scratch->prospects.count))
        return;
    for (uint32_t i = 0; i < scratch->prospects.count; i++)
        if (!is_too_far(search, &scratch->prospects.items[i])) {
            agent->agent->is_tempted = !scratch->prospects.items[i].pitch->offer->interaction->is_for_all ||
                                       !scratch->prospects.items[i].is_held_up;
            return;
        }
    double ticks = 0x1p40, *paces = figures_of(search).contributions;
    for (uint32_t i = 0; i < agent->type->needs.count; i++) {
        const BkNeed *need = agent->type->needs.items[i].need;
        paces[i] = pace_of(&need->curve, bk_need(search->sim, agent, i), agent->agent->levels[i].rate, &ticks) *
                   (effects ? bk_need_favour(effects, need) : 1);
    }
    ticks = stay_below(search, scratch->prospects.items, scratch->prospects.count, ticks);
    ticks = stay_below(search, scratch->dormant.items, scratch->dormant.count, ticks);
    agent->agent->quiet_in = search->sim->supply;
    agent->agent->quiet_until = ticks >= 0 ? bk_sooner(search->sim->tick + (uint64_t)ticks + 1, latest) : 0;
}
