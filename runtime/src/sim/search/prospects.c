/* An idle agent looks again and again from one spot, and mostly finds nothing. So it keeps, for each pitch, the least
 * walk to any of its objects; and since needs move in straight lines, it can tell when one may first be worth that. */
#include "sim/search/prospects.h"

#include "sim/search/candidates.h"
#include "sim/world/effects.h"
#include "sim/world/needs.h"

enum { IN_ORDER = 8 }; /* past so many kinds, taking the most promising first no longer pays */

/* The scratch memory's numbers, from the listing to the end of the search. */
typedef struct Figures {
    double *values, *contributions; /* of each need */
    double *worths;                 /* of each pitch; minus infinity if it has no objects */
} Figures;

static Figures figures_of(const BkSearch *search) {
    double *values = search->scratch->numbers.items;
    size_t needs = search->agent->type->needs.count;
    return (Figures){values, values + needs, values + 2 * needs};
}

static bool stands_still(const BkObject *agent) {
    return !agent->agent->walk.token && !agent->agent->mounted_on && !agent->agent->journey && !agent->is_held;
}

/* Null if it keeps none. */
static float *clearances_of(const BkSearch *search, const BkHerd *herd) {
    bool keeps = herd->pitches.count <= BK_MAX_CLEARANCES && stands_still(search->agent);
    return keeps ? (float *)(search->agent->agent->pursuits + herd->watches.count) : NULL;
}

/* A scale can only bring an amount nearer to 0, and a need's curve never falls. */
static double best_worth(const BkPitch *pitch, Figures figures, const BkBorneList *effects) {
    double gain = 0;
    for (const BkLure *lure = pitch->lures.items, *end = lure + pitch->lures.count; lure < end; lure++) {
        const BkNeed *need = lure->need;
        double value = figures.values[lure->level] + lure->amount;
        double full = (value >= need->max ? lure->fullest : bk_curve_at(&need->curve, bk_max(value, need->min))) -
                      figures.contributions[lure->level];
        if (BK_UNLIKELY(lure->is_scaled))
            full = bk_max(full, 0) + 1e-9;
        gain += BK_UNLIKELY(effects) ? full * bk_need_favour(effects, need) : full;
    }
    if (BK_UNLIKELY(effects))
        gain *= bk_object_favour(effects, NULL, pitch->offer->interaction);
    return gain * pitch->weight;
}

static double lack_of(const BkType *type, const BkPitch *pitch, double worth, double walk) {
    return walk > type->within ? INFINITY : type->threshold * (1 + pitch->attenuation * walk) - worth * BK_MARGIN;
}

static void bring_best_forward(BkProspect *prospects, uint32_t count) {
    for (uint32_t first = 0; first + 1 < count && first < IN_ORDER; first++) {
        uint32_t best = first;
        for (uint32_t i = first + 1; i < count; i++)
            best = prospects[i].bound > prospects[best].bound ? i : best;
        BkProspect other = prospects[first];
        prospects[first] = prospects[best];
        prospects[best] = other;
    }
}

void bk_list_prospects(const BkSearch *search) {
    const BkObject *agent = search->agent;
    const BkType *type = agent->type;
    const BkHerd *herd = bk_herd(search->sim, type);
    BkScratch *scratch = search->scratch;
    uint32_t pitches = herd->pitches.count, count = 0;
    scratch->prospects.count = 0;
    BK_RESERVE(scratch->pool, scratch->numbers, 2 * (size_t)type->needs.count + pitches + 1);
    BK_RESERVE(scratch->pool, scratch->prospects, pitches + 1);
    Figures figures = figures_of(search);
    for (uint32_t i = 0; i < type->needs.count; i++) {
        figures.values[i] = bk_need(search->sim, agent, i);
        figures.contributions[i] = bk_curve_at(&type->needs.items[i].need->curve, figures.values[i]);
    }
    float *clearances = clearances_of(search, herd);
    for (uint32_t i = 0; clearances && agent->agent->cleared_in != search->sim->supply && i < pitches; i++)
        clearances[i] = 0;
    agent->agent->cleared_in = stands_still(agent) ? search->sim->supply : 0;
    agent->agent->quiet_until = 0;
    const BkBorneList *effects = bk_effects_of(agent);
    for (uint32_t i = 0; i < pitches; i++) {
        const BkPitch *pitch = &herd->pitches.items[i];
        /* An agent's coming does not change the supply. */
        double worth = pitch->grid->count || pitch->is_agents ? best_worth(pitch, figures, effects) : -INFINITY;
        figures.worths[i] = worth;
        scratch->prospects.items[count] = (BkProspect){worth, i, false};
        count += (lack_of(type, pitch, worth, clearances ? clearances[i] : 0) < 0) & (worth > 0);
    }
    bring_best_forward(scratch->prospects.items, scratch->prospects.count = count);
}

void bk_note_clearance(const BkSearch *search, uint32_t pitch, double clearance) {
    const BkHerd *herd = bk_herd(search->sim, search->agent->type);
    const BkType *type = herd->pitches.items[pitch].offer->type;
    float *clearances = clearances_of(search, herd);
    if (clearances && !type->is_agent && type->is_physical && !bk_herd(search->sim, type)->is_mobile)
        clearances[pitch] = (float)bk_max(bk_min(clearance, BK_FAR) * 0.9999 - bk_slop(search, type) - 1e-4, 0);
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

void bk_note_nothing_found(const BkSearch *search) {
    const BkObject *agent = search->agent;
    const BkHerd *herd = bk_herd(search->sim, agent->type);
    const BkBorneList *effects = bk_effects_of(agent);
    const float *clearances = clearances_of(search, herd);
    Figures figures = figures_of(search);
    double ticks = 0x1p40, *paces = figures.contributions;
    for (uint32_t i = 0; i < search->scratch->prospects.count; i++) {
        const BkProspect *prospect = &search->scratch->prospects.items[i];
        if (!clearances || lack_of(agent->type, &herd->pitches.items[prospect->pitch], prospect->bound,
                                   clearances[prospect->pitch]) < 0)
            return;
    }
    for (uint32_t i = 0; i < agent->type->needs.count; i++) {
        const BkNeed *need = agent->type->needs.items[i].need;
        paces[i] = pace_of(&need->curve, figures.values[i], agent->agent->levels[i].rate, &ticks) *
                   (effects ? bk_need_favour(effects, need) : 1);
    }
    for (uint32_t i = 0; i < herd->pitches.count; i++) {
        const BkPitch *pitch = &herd->pitches.items[i];
        double pace = 0, lack = lack_of(agent->type, pitch, figures.worths[i], clearances ? clearances[i] : 0);
        for (uint32_t k = 0; k < pitch->lures.count; k++)
            pace += paces[pitch->lures.items[k].level];
        pace *= pitch->weight * (effects ? bk_object_favour(effects, NULL, pitch->offer->interaction) : 1);
        ticks = bk_min(ticks, pace > 0 ? (lack - 1e-6) / pace : INFINITY);
    }
    agent->agent->quiet_until = ticks >= 0 ? search->sim->tick + (uint64_t)ticks + 1 : 0;
}
