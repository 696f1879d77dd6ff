/* The pruned search. It bounds what each kind of interaction can be worth, and looks outward only as far as one of that
 * kind can still win. It chooses exactly as the plain scan does. */
#include "sim/search/pruning.h"

#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/prerequisites.h"
#include "sim/search/search.h"
#include "sim/world/effects.h"
#include "sim/world/needs.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"
#include "sim/world/traits.h"

#define MARGIN (1 + 1e-9) /* keeps a bound from rounding to the wrong side */

enum { IN_ORDER = 8 }; /* past so many kinds, taking the most promising first no longer pays */

/* How much further an object can be than the walk to it is long. */
static double slop_for(const BkSearch *search, const BkType *type) {
    const BkSim *sim = search->sim;
    double slop = bk_max(type->reach, bk_herd(sim, type)->holders_reach) +
                  (bk_nav_has_tiles(&sim->nav) ? 1.5 : 0); /* both ends are rounded to tiles */
    if (search->agent->agent->mounted_on || search->agent->agent->journey)
        slop += bk_distance(search->here, search->origin);
    return type->is_agent || bk_herd(sim, type)->is_mobile ? slop + sim->seat_reach : slop;
}

static double radius_for(const BkSearch *search, const BkType *type, double walk) {
    return walk < 0 ? -1 : bk_min(search->within, walk + slop_for(search, type));
}

/* False if a part of the condition that does not depend on the object is. */
static bool may_hold(BkView *view, const BkExpression *condition) {
    if (!condition || !condition->reads_object)
        return bk_holds(view, condition);
    return condition->kind != BK_TERM_AND ||
           (may_hold(view, condition->operands[0]) && may_hold(view, condition->operands[1]));
}

/* What depends on the agent alone is asked once, and not of each object. */
static bool is_open(const BkSearch *search, const BkInteraction *interaction) {
    if (!interaction->roles && !interaction->when)
        return true;
    BkView view = search->view;
    return bk_is_any(search->agent, interaction->roles) && may_hold(&view, interaction->when);
}

void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, double walk) {
    const BkObject *agent = search->agent;
    sweep->x = search->here.x;
    sweep->y = search->here.y;
    sweep->radius = radius_for(search, offer->type, walk);
    sweep->clearance = 0;
    sweep->item_bits = offer->interaction->item_bits;
    if (sweep->radius < 0 || !is_open(search, offer->interaction))
        return;
    if (offer->interaction->is_self) {
        if (offer->type == agent->type)
            sweep->visit(sweep, agent);
    } else if (offer->interaction->owned == BK_OWNED_MINE) {
        for (const BkObject *own = agent->extra ? agent->extra->owned : NULL; own; own = own->extra->next_owned)
            if (own->type == offer->type && sweep->radius >= 0)
                sweep->visit(sweep, own);
    } else {
        bk_grid_sweep(&bk_herd(search->sim, offer->type)->grid, sweep);
    }
}

/* An agent's own claims never stand in its way, and the grids do not know whose claims fill an object. */
uint32_t bk_skippable(const BkSearch *search) {
    if (search->agent->agent->claims || search->is_wishful || search->takes_over)
        return 0;
    return search->needs_free_place ? BK_HAS_LINE : BK_HAS_NO_ROOM;
}

typedef struct Pruning {
    BkSweep sweep;
    BkSearch *search;
    const BkOffer *offer;
    double bound; /* the offer's best score at no distance, or its best priority */
    bool guesses; /* it takes the least that a walk can be for its length */
} Pruning;

static void note_held_up(BkSearch *search, int32_t priority) {
    search->highest_held_up = priority > search->highest_held_up ? priority : search->highest_held_up;
}

static void note_skipped(Pruning *pruning, int32_t priority) {
    if (!pruning->sweep.has_skipped)
        return;
    note_held_up(pruning->search, priority);
    pruning->search->scratch->has_seen_reserved |= pruning->offer->interaction->items != NULL;
}

static double *reserve_numbers(BkScratch *scratch, size_t count) {
    BK_RESERVE(scratch->pool, scratch->numbers, count + 1);
    return scratch->numbers.items;
}

/* The index of the greatest, which it then strikes out. */
static uint32_t take_greatest(double *bounds, uint32_t count, double *greatest) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        best = bounds[i] > bounds[best] ? i : best;
    *greatest = bounds[best];
    bounds[best] = 0;
    return best;
}

static double score_to_beat(const BkSearch *search) {
    const BkChoice *last = bk_last_kept(search);
    return last ? last->score : search->agent->type->threshold;
}

/* The longest walk after which `worth` still reaches the bar; negative if it never does. */
static double walk_worth_it(const BkSearch *search, const BkInteraction *interaction, double worth) {
    double bar = score_to_beat(search);
    if (interaction->attenuation == 0 && worth == bar && bk_last_kept(search)) /* a tie goes to the nearer */
        return bk_last_kept(search)->cost * MARGIN;
    if (worth * MARGIN < bar || worth <= 0)
        return -1;
    return bar > 0 && interaction->attenuation > 0 ? (worth * MARGIN / bar - 1) / interaction->attenuation : INFINITY;
}

static bool was_guessed(const BkScratch *scratch, const BkChoice *choice) {
    for (uint32_t i = 0; i < scratch->guesses.count; i++)
        if (scratch->guesses.items[i].object == choice->object && scratch->guesses.items[i].offer == choice->offer)
            return true;
    return false;
}

static void weigh(BkSearch *search, BkChoice *choice, bool guesses) {
    const BkInteraction *interaction = choice->offer->interaction;
    double walk = walk_worth_it(search, interaction, choice->gain * interaction->weight);
    if (walk < 0 || (!guesses && bk_measure(search, choice, walk)))
        return;
    if (guesses && choice->object->type->is_physical)
        choice->cost = choice->distance =
            bk_max(bk_beeline(search->sim, search->here, bk_position(search->sim, choice->object)) -
                       slop_for(search, choice->object->type) - 1e-6,
                   0);
    choice->score = bk_score(choice);
    if (choice->score > search->agent->type->threshold)
        bk_keep(search, choice);
}

static void visit_advertiser(BkSweep *sweep, const BkObject *object) {
    Pruning *pruning = (Pruning *)sweep;
    BkSearch *search = pruning->search;
    BkChoice choice = {.object = object, .offer = pruning->offer};
    if (!bk_is_any(object, search->want->labels) || was_guessed(search->scratch, &choice))
        return;
    if (bk_cull_cheaply(search, &choice)) {
        note_held_up(search, choice.is_held_up);
        return;
    }
    choice.gain = bk_gain(search, choice.offer);
    if (choice.gain <= 0)
        return;
    if (bk_cull_prerequisites(search, &choice)) {
        note_held_up(search, choice.is_held_up);
        sweep->radius = bk_lacks_for_all(&choice) ? -1 : sweep->radius;
        return;
    }
    weigh(search, &choice, pruning->guesses);
    note_held_up(search, bk_is_contested(object)); /* a line, or a far slot, may be what spoils it */
    double walk = walk_worth_it(search, choice.offer->interaction, pruning->bound);
    sweep->radius = radius_for(search, object->type, walk);
}

/* A scale can only bring an amount nearer to 0, and a need's curve never falls. */
static double best_worth(const BkPitch *pitch, const double *values, const double *contributions,
                         const BkBorneList *effects) {
    double gain = 0;
    for (uint32_t i = 0; i < pitch->lures.count; i++) {
        const BkLure *lure = &pitch->lures.items[i];
        const BkNeed *need = lure->advertisement->need;
        double value = bk_clamp(values[lure->level] + lure->advertisement->amount, need->min, need->max);
        double full = bk_curve_at(&need->curve, value) - contributions[lure->level];
        full = lure->advertisement->scale ? bk_max(full, 0) + 1e-9 : full;
        gain += effects ? full * bk_need_favour(effects, need) : full;
    }
    if (effects)
        gain *= bk_object_favour(effects, NULL, pitch->offer->interaction);
    return gain * pitch->offer->interaction->weight;
}

/* A map lengthens how far an object can be from the end of the walk to it. */
static uint64_t layout_of(const BkSim *sim) {
    return 2 * sim->layout + bk_nav_has_tiles(&sim->nav);
}

static bool is_cleared_at(const BkSim *sim, const BkAgent *agent, BkVector here) {
    return agent->cleared_in == layout_of(sim) && agent->cleared_at[0] == here.x && agent->cleared_at[1] == here.y;
}

bool bk_is_quiet(const BkSim *sim, const BkObject *agent) {
    return sim->tick < agent->agent->quiet_until && !agent->agent->mounted_on &&
           is_cleared_at(sim, agent->agent, bk_position(sim, agent));
}

/* An idle agent looks again and again from one spot, and mostly finds nothing. Null if it keeps none. */
static float *clearances_of(const BkSearch *search, uint32_t count) {
    BkAgent *agent = search->agent->agent;
    float *clearances = count <= BK_MAX_CLEARANCES ? agent->clearances : NULL;
    if (is_cleared_at(search->sim, agent, search->here))
        return clearances;
    agent->cleared_in = layout_of(search->sim);
    agent->cleared_at[0] = search->here.x;
    agent->cleared_at[1] = search->here.y;
    for (uint32_t i = 0; clearances && i < count; i++)
        clearances[i] = 0;
    return clearances;
}

/* Needs move in straight lines. Returns how much any gain for this one can grow in a tick, and lowers `ticks` to how
 * long that holds. While a need falls, only the slope at its own value adds to a gain. */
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

static double ticks_to_gain(const BkPitch *pitch, const double *paces, double worth) {
    double pace = 0;
    for (uint32_t i = 0; i < pitch->lures.count; i++)
        pace += paces[pitch->lures.items[i].level];
    pace *= pitch->offer->interaction->weight;
    return pace > 0 ? (worth - 1e-6) / pace : INFINITY;
}

/* `lacks` holds what each pitch is short of. */
static uint64_t quiet_until(const BkSearch *search, const BkHerd *herd, const double *lacks, double *values) {
    const BkObject *agent = search->agent;
    double ticks = 0x1p40;
    for (uint32_t i = 0; i < agent->type->needs.count; i++)
        values[i] = pace_of(&agent->type->needs.items[i].need->curve, values[i], agent->agent->levels[i].rate, &ticks);
    for (uint32_t i = 0; i < herd->pitches.count; i++)
        ticks = bk_min(ticks, ticks_to_gain(&herd->pitches.items[i], values, lacks[i]));
    return ticks > 0 ? search->sim->tick + (uint64_t)ticks : 0;
}

/* Fills in each pitch's best score at no distance; 0 where none of its objects can pass the threshold. Returns how many
 * can. */
static uint32_t bound_pitches(const BkSearch *search, const BkHerd *herd, const float *clearances, double *bounds) {
    const BkObject *agent = search->agent;
    double *values = bounds + herd->pitches.count, *contributions = values + agent->type->needs.count;
    for (uint32_t i = 0; i < agent->type->needs.count; i++) {
        values[i] = bk_need(search->sim, agent, i);
        contributions[i] = bk_curve_at(&agent->type->needs.items[i].need->curve, values[i]);
    }
    const BkBorneList *effects = bk_effects_of(agent);
    uint32_t promising = 0;
    double *lacks = contributions + agent->type->needs.count;
    for (uint32_t i = 0; i < herd->pitches.count; i++) {
        const BkPitch *pitch = &herd->pitches.items[i];
        bounds[i] = 0;
        lacks[i] = INFINITY;
        if (!pitch->grid->count && !pitch->offer->type->is_agent) /* whose coming does not change the layout */
            continue;
        double worth = best_worth(pitch, values, contributions, effects);
        double walk =
            clearances && clearances[i] > 0 ? bk_max(clearances[i] - slop_for(search, pitch->offer->type), 0) : 0;
        lacks[i] = agent->type->threshold * (1 + pitch->offer->interaction->attenuation * walk) - worth * MARGIN;
        bounds[i] = lacks[i] < 0 ? bk_max(worth, 0) : 0;
        promising += bounds[i] > 0;
    }
    bool is_quiet = !promising && !effects && !agent->agent->mounted_on;
    agent->agent->quiet_until = is_quiet ? quiet_until(search, herd, lacks, values) : 0;
    return promising;
}

static void sweep_pitches(BkSearch *search, const BkHerd *herd, bool guesses) {
    uint32_t count = herd->pitches.count;
    double *held_up =
        reserve_numbers(search->scratch, 3 * (size_t)count + 2 * (size_t)search->agent->type->needs.count);
    double *bounds = held_up + count;
    float *clearances = clearances_of(search, count);
    uint32_t promising = 0;
    for (uint32_t i = 0; search->is_wishful && i < count; i++) /* the search before has ruled the others out */
        promising += (bounds[i] = held_up[i]) > 0;
    if (!search->is_wishful)
        promising = bound_pitches(search, herd, clearances, bounds);
    for (uint32_t i = 0; promising && !search->is_wishful && !search->highest_held_up && i < count; i++)
        held_up[i] = 0;
    if (!promising)
        return;
    Pruning pruning = {{.skips = bk_skippable(search), .visit = visit_advertiser}, search, NULL, 0, guesses};
    for (uint32_t taken = 0, next = 0; taken < promising; taken++) {
        uint32_t index;
        if (taken < IN_ORDER) {
            index = take_greatest(bounds, count, &pruning.bound);
        } else {
            while (bounds[next] == 0)
                next++;
            pruning.bound = bounds[index = next++];
        }
        pruning.offer = herd->pitches.items[index].offer;
        double walk = walk_worth_it(search, pruning.offer->interaction, pruning.bound);
        if (walk < 0)
            continue;
        int32_t before = search->highest_held_up;
        search->highest_held_up = 0;
        pruning.sweep.has_skipped = false;
        bk_sweep_offer(search, pruning.offer, &pruning.sweep, walk);
        note_skipped(&pruning, 1);
        if (search->highest_held_up && !search->is_wishful)
            held_up[index] = pruning.bound;
        note_held_up(search, before);
        if (clearances && !pruning.offer->type->is_agent && !bk_herd(search->sim, pruning.offer->type)->is_mobile &&
            pruning.offer->type->is_physical)
            clearances[index] = (float)(bk_min(pruning.sweep.clearance, BK_FAR) * 0.999 - 1e-3);
    }
}

/* Where walks are dear to measure, the best by the straight line are measured first: they set a bar that spares most of
 * the rest. */
void bk_prune_free_will(BkSearch *search) {
    const BkHerd *herd = bk_herd(search->sim, search->agent->type);
    BkScratch *scratch = search->scratch;
    if (herd->types_pitched < search->sim->live_types.count) /* only a writer prunes */
        bk_herd_catch_up((BkSim *)search->sim, search->agent->type);
    scratch->guesses.count = 0;
    search->highest_held_up = 0;
    if (!bk_nav_is_straight(&search->sim->nav)) {
        sweep_pitches(search, herd, true);
        for (uint32_t i = 0; i < scratch->best.count; i++)
            BK_PUSH(scratch->pool, scratch->guesses, scratch->best.items[i]);
        double best_of_the_rest = bk_last_kept(search) ? bk_last_kept(search)->score : 0;
        scratch->best.count = 0;
        for (uint32_t i = 0; i < scratch->guesses.count; i++)
            weigh(search, &scratch->guesses.items[i], false);
        if (best_of_the_rest == 0 || best_of_the_rest * MARGIN < score_to_beat(search))
            return;
    }
    sweep_pitches(search, herd, false);
}

static double cost_to_beat(const BkSearch *search, double priority) {
    const BkChoice *best = bk_last_kept(search);
    if (!best || priority > best->priority)
        return INFINITY;
    return priority == best->priority ? best->cost : -1;
}

static void visit_server(BkSweep *sweep, const BkObject *object) {
    Pruning *pruning = (Pruning *)sweep;
    BkSearch *search = pruning->search;
    BkChoice choice = {.object = object, .offer = pruning->offer};
    double most = bk_cull_cheaply(search, &choice) ? -1 : cost_to_beat(search, choice.priority);
    bool is_out = most < 0 || bk_cull_prerequisites(search, &choice) || bk_measure(search, &choice, most);
    if (choice.is_held_up || (is_out && !choice.why && bk_is_contested(object))) /* its near slot may be taken */
        note_held_up(search, (int32_t)pruning->bound);
    if (bk_lacks_for_all(&choice))
        sweep->radius = -1;
    if (is_out)
        return;
    bk_keep(search, &choice);
    sweep->radius = radius_for(search, object->type, cost_to_beat(search, pruning->bound));
}

void bk_prune_reason(BkSearch *search) {
    const BkOffers *offers = bk_servers(search);
    double *bounds = reserve_numbers(search->scratch, offers->count);
    for (uint32_t i = 0; i < offers->count; i++)
        bounds[i] =
            bk_herd(search->sim, offers->items[i]->type)->grid.count ? bk_best_priority(search, offers->items[i]) : 0;
    Pruning pruning = {{.skips = bk_skippable(search), .visit = visit_server}, search, NULL, 0, false};
    search->highest_held_up = 0;
    for (uint32_t taken = 0; taken < offers->count; taken++) {
        pruning.offer = offers->items[take_greatest(bounds, offers->count, &pruning.bound)];
        double most = cost_to_beat(search, pruning.bound);
        if (pruning.bound <= 0 || most < 0)
            return;
        bk_sweep_offer(search, pruning.offer, &pruning.sweep, most);
        note_skipped(&pruning, (int32_t)pruning.bound);
    }
}
