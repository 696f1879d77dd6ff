/* Finding the best candidates. The plain scan judges everything, and is the reference. The pruned search bounds what
 * each kind of interaction can be worth, and looks outward only as far as one of that kind can still win. */
#include "sim/search.h"

#include "sim/runs.h"

#define MARGIN (1 + 1e-9) /* keeps a bound from rounding to the wrong side */

static bool is_free_will(const BkSearch *search) {
    return !search->want->reason && !search->is_direct;
}

static double score_at(const BkChoice *choice) {
    const BkInteraction *interaction = choice->offer->interaction;
    return choice->gain * interaction->weight / (1 + interaction->attenuation * choice->distance);
}

void bk_judge(BkSearch *search, BkChoice *choice) {
    if (bk_cull_cheaply(search, choice))
        return;
    choice->why = bk_measure(search, choice, INFINITY, false);
    choice->why = choice->why ? choice->why : bk_cull_prerequisites(search, choice);
    if (choice->why || !is_free_will(search))
        return;
    search->view.object = choice->object;
    choice->gain = bk_gain(search, choice->offer);
    choice->score = score_at(choice);
    if (!(choice->score > search->agent->type->threshold))
        choice->why = BK_WHY_LOW_SCORE;
}

bool bk_ranks_before(const BkSearch *search, const BkChoice *a, const BkChoice *b) {
    if (is_free_will(search) && a->score != b->score)
        return a->score > b->score;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (a->cost != b->cost)
        return a->cost < b->cost;
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->object != b->object ? a->object->id < b->object->id : a->offer->index < b->offer->index;
}

bool bk_is_looked_at(const BkSearch *search, const BkObject *object, const BkOffer *offer) {
    const BkWant *want = search->want;
    const BkInteraction *interaction = offer->interaction;
    if (search->is_direct)
        return object->id == want->object && (!want->interaction || want->interaction == interaction->symbol);
    for (uint32_t i = 0; want->reason && i < interaction->serves.count; i++)
        if (interaction->serves.items[i].reason == want->reason)
            return true;
    return !want->reason && interaction->advertisements.count && bk_is_any(object, want->labels);
}

static uint32_t places(const BkSearch *search) {
    return is_free_will(search) ? search->agent->type->top : 1;
}

/* The one to beat, once the list is full. */
static const BkChoice *last_kept(const BkSearch *search) {
    const BkScratch *scratch = search->scratch;
    return scratch->best.count == places(search) ? &scratch->best.items[scratch->best.count - 1] : NULL;
}

static void keep(const BkSearch *search, const BkChoice *choice) {
    BkScratch *scratch = search->scratch;
    uint32_t index = scratch->best.count;
    while (index && bk_ranks_before(search, choice, &scratch->best.items[index - 1]))
        index--;
    if (index >= places(search))
        return;
    scratch->best.count -= scratch->best.count == places(search);
    BK_INSERT(scratch->pool, scratch->best, index, *choice);
}

static void scan_object(BkSearch *search, const BkObject *object) {
    for (uint32_t i = 0; object && i < object->type->offers.count; i++) {
        BkChoice choice = {.object = object, .offer = &object->type->offers.items[i]};
        if (!bk_is_looked_at(search, object, choice.offer))
            continue;
        bk_judge(search, &choice);
        if (!choice.why)
            keep(search, &choice);
    }
}

/* How far from the agent an object can be, if the walk to it is no longer than `walk`. */
static double radius_for(const BkSearch *search, const BkType *type, double walk) {
    const BkSim *sim = search->sim;
    double slop = type->reach + (sim->map.width ? 1.5 : 0); /* both ends are rounded to tiles */
    if (search->agent->agent->mounted_on)
        slop += bk_distance(search->here, search->origin);
    return type->is_agent ? bk_min(search->within, walk + slop + sim->seat_reach) : bk_min(search->within, walk + slop);
}

void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, double walk) {
    sweep->x = search->here.x;
    sweep->y = search->here.y;
    sweep->radius = radius_for(search, offer->type, walk);
    if (!offer->interaction->is_self)
        bk_grid_sweep(&bk_herd(search->sim, offer->type)->grid, sweep);
    else if (offer->type == search->agent->type)
        sweep->visit(sweep, search->agent);
}

typedef struct Pruning {
    BkSweep sweep;
    BkSearch *search;
    const BkOffer *offer;
    double bound; /* the offer's best score at no distance, or its best priority */
} Pruning;

static double score_to_beat(const BkSearch *search) {
    const BkChoice *last = last_kept(search);
    return last ? last->score : search->agent->type->threshold;
}

/* The longest walk after which `worth` still reaches the bar; negative if it never does. */
static double walk_worth_it(const BkInteraction *interaction, double worth, double bar) {
    if (worth * MARGIN < bar || worth <= 0)
        return -1;
    return bar > 0 && interaction->attenuation > 0 ? (worth * MARGIN / bar - 1) / interaction->attenuation : INFINITY;
}

static void visit_advertiser(BkSweep *sweep, const BkObject *object) {
    Pruning *pruning = (Pruning *)sweep;
    BkSearch *search = pruning->search;
    const BkInteraction *interaction = pruning->offer->interaction;
    BkChoice choice = {.object = object, .offer = pruning->offer};
    if (!bk_is_any(object, search->want->labels) || bk_cull_cheaply(search, &choice))
        return;
    choice.gain = bk_gain(search, choice.offer);
    double walk = walk_worth_it(interaction, choice.gain * interaction->weight, score_to_beat(search));
    if (walk < 0 || bk_cull_prerequisites(search, &choice) || bk_measure(search, &choice, walk, false))
        return;
    choice.score = score_at(&choice);
    if (!(choice.score > search->agent->type->threshold))
        return;
    keep(search, &choice);
    walk = walk_worth_it(interaction, pruning->bound, score_to_beat(search));
    sweep->radius = walk < 0 ? -1 : radius_for(search, object->type, walk);
}

/* A scale can only bring an amount nearer to 0, and a need's curve never falls. */
static double best_worth(const BkPitch *pitch, const double *values, const double *contributions) {
    double gain = 0;
    for (uint32_t i = 0; i < pitch->lures.count; i++) {
        const BkLure *lure = &pitch->lures.items[i];
        const BkNeed *need = lure->advertisement->need;
        double value = bk_clamp(values[lure->level] + lure->advertisement->amount, need->min, need->max);
        double full = bk_curve_at(&need->curve, value) - contributions[lure->level];
        gain += lure->advertisement->scale ? bk_max(full, 0) + 1e-9 : full;
    }
    return gain * pitch->offer->interaction->weight;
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
    bounds[best] = -INFINITY;
    return best;
}

static void sweep_pitch(Pruning *pruning, const BkOffer *offer, double bound) {
    double walk = walk_worth_it(offer->interaction, bound, score_to_beat(pruning->search));
    if (walk < 0)
        return;
    pruning->offer = offer;
    pruning->bound = bound;
    bk_sweep_offer(pruning->search, offer, &pruning->sweep, walk);
}

static void prune_free_will(BkSearch *search) {
    const BkObject *agent = search->agent;
    const BkHerd *herd = bk_herd(search->sim, agent->type);
    uint32_t levels = agent->type->needs.count, count = herd->pitches.count;
    double *values = reserve_numbers(search->scratch, (size_t)2 * levels + count);
    double *contributions = values + levels, *bounds = contributions + levels;
    for (uint32_t i = 0; i < levels; i++) {
        values[i] = bk_need(search->sim, agent, i);
        contributions[i] = bk_curve_at(&agent->type->needs.items[i].need->curve, values[i]);
    }
    const BkPitch *pitches = herd->pitches.items;
    for (uint32_t i = 0; i < count; i++)
        bounds[i] = pitches[i].grid->count ? best_worth(&pitches[i], values, contributions) : -INFINITY;
    Pruning pruning = {{.skip_full = !agent->agent->claims, .visit = visit_advertiser}, search, NULL, 0};
    /* The most promising go first, to raise the bar for the rest. Past a few, their order no longer pays. */
    for (uint32_t taken = 0; taken < count && taken < 8; taken++) {
        double bound;
        uint32_t index = take_greatest(bounds, count, &bound);
        double bar = score_to_beat(search);
        if (bound * MARGIN < bar)
            return;
        sweep_pitch(&pruning, pitches[index].offer, bound);
    }
    for (uint32_t i = 0; count > 8 && i < count; i++)
        if (bounds[i] > -INFINITY)
            sweep_pitch(&pruning, pitches[i].offer, bounds[i]);
}

static double cost_to_beat(const BkSearch *search, double priority) {
    const BkChoice *best = last_kept(search);
    if (!best || priority > best->priority)
        return INFINITY;
    return priority == best->priority ? best->cost : -1;
}

static void visit_server(BkSweep *sweep, const BkObject *object) {
    Pruning *pruning = (Pruning *)sweep;
    BkSearch *search = pruning->search;
    BkChoice choice = {.object = object, .offer = pruning->offer};
    bool is_out = bk_cull_cheaply(search, &choice);
    double most = is_out ? -1 : cost_to_beat(search, choice.priority);
    is_out = most < 0 || bk_cull_prerequisites(search, &choice) || bk_measure(search, &choice, most, false);
    if (choice.is_held_up && choice.priority > search->highest_held_up)
        search->highest_held_up = choice.priority;
    if (is_out)
        return;
    keep(search, &choice);
    most = cost_to_beat(search, pruning->bound);
    sweep->radius = most < 0 ? -1 : radius_for(search, object->type, most);
}

static void prune_reason(BkSearch *search) {
    const BkOffers *offers = &search->want->reason->offers;
    double *bounds = reserve_numbers(search->scratch, offers->count);
    for (uint32_t i = 0; i < offers->count; i++)
        bounds[i] =
            bk_herd(search->sim, offers->items[i]->type)->grid.count ? bk_best_priority(search, offers->items[i]) : 0;
    Pruning pruning = {{.visit = visit_server}, search, NULL, 0};
    search->highest_held_up = 0;
    for (uint32_t taken = 0; taken < offers->count; taken++) {
        pruning.offer = offers->items[take_greatest(bounds, offers->count, &pruning.bound)];
        double most = cost_to_beat(search, pruning.bound);
        if (pruning.bound <= 0 || most < 0)
            return;
        bk_sweep_offer(search, pruning.offer, &pruning.sweep, most);
    }
}

void bk_search(BkSearch *search) {
    const BkSim *sim = search->sim;
    search->scratch->best.count = search->scratch->lookups.count = 0;
    search->highest_held_up = INT32_MAX;
    if (search->is_direct)
        scan_object(search, bk_object(sim, search->want->object));
    else if (sim->settings.plain_scan)
        for (uint32_t i = 0; i < sim->by_age.count; i++)
            scan_object(search, sim->by_age.items[i]);
    else if (search->want->reason)
        prune_reason(search);
    else
        prune_free_will(search);
}
