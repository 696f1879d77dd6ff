/* The pruned search. It bounds what each kind of interaction can be worth, and looks outward only as far as one of that
 * kind can still win. It chooses exactly as the plain scan does. */
#include "sim/search/pruning.h"

#include "sim/search/candidates.h"
#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/prerequisites.h"
#include "sim/search/prospects.h"
#include "sim/search/search.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"
#include "sim/world/traits.h"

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
        return bk_last_kept(search)->cost * BK_MARGIN;
    if (worth * BK_MARGIN < bar || worth <= 0)
        return -1;
    return bar > 0 && interaction->attenuation > 0 ? (worth * BK_MARGIN / bar - 1) / interaction->attenuation
                                                   : INFINITY;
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
                       bk_slop(search, choice->object->type) - 1e-6,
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
    sweep->radius = bk_radius_for(search, object->type, walk);
}

static void sweep_prospects(BkSearch *search, bool guesses) {
    const BkHerd *herd = bk_herd(search->sim, search->agent->type);
    Pruning pruning = {{.room = bk_room_mark(search), .visit = visit_advertiser}, search, NULL, 0, guesses};
    for (uint32_t i = 0; i < search->scratch->prospects.count; i++) {
        BkProspect *prospect = &search->scratch->prospects.items[i];
        pruning.offer = herd->pitches.items[prospect->pitch].offer;
        pruning.bound = prospect->bound;
        double walk = walk_worth_it(search, pruning.offer->interaction, pruning.bound);
        if (walk < 0 || (search->is_wishful && !prospect->is_held_up)) /* the search before has ruled it out */
            continue;
        int32_t before = search->highest_held_up;
        search->highest_held_up = 0;
        pruning.sweep.has_skipped = false;
        bk_sweep_offer(search, pruning.offer, &pruning.sweep, walk);
        note_skipped(&pruning, 1);
        prospect->is_held_up |= search->highest_held_up > 0;
        note_held_up(search, before);
        bk_note_clearance(search, prospect->pitch, pruning.sweep.clearance);
    }
}

/* Where walks are dear to measure, the best by the straight line are measured first: they set a bar that spares most of
 * the rest. True if nothing else can be among the best. */
static bool try_guesses(BkSearch *search) {
    BkScratch *scratch = search->scratch;
    sweep_prospects(search, true);
    for (uint32_t i = 0; i < scratch->best.count; i++)
        BK_PUSH(scratch->pool, scratch->guesses, scratch->best.items[i]);
    double best_of_the_rest = bk_last_kept(search) ? bk_last_kept(search)->score : 0;
    scratch->best.count = 0;
    for (uint32_t i = 0; i < scratch->guesses.count; i++)
        weigh(search, &scratch->guesses.items[i], false);
    return best_of_the_rest == 0 || best_of_the_rest * BK_MARGIN < score_to_beat(search);
}

void bk_prune_free_will(BkSearch *search) {
    BkScratch *scratch = search->scratch;
    if (bk_herd(search->sim, search->agent->type)->types_pitched < search->sim->live_types.count)
        bk_herd_catch_up((BkSim *)search->sim, search->agent->type); /* only a writer prunes */
    scratch->guesses.count = 0;
    search->highest_held_up = 0;
    if (!search->is_wishful)
        bk_list_prospects(search);
    if (scratch->prospects.count && (bk_nav_is_straight(&search->sim->nav) || !try_guesses(search)))
        sweep_prospects(search, false);
    if (!scratch->best.count && !search->is_wishful)
        bk_note_nothing_found(search);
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
    sweep->radius = bk_radius_for(search, object->type, cost_to_beat(search, pruning->bound));
}

void bk_prune_reason(BkSearch *search) {
    const BkOffers *offers = bk_servers(search);
    BK_RESERVE(search->scratch->pool, search->scratch->numbers, offers->count + 1);
    double *bounds = search->scratch->numbers.items;
    for (uint32_t i = 0; i < offers->count; i++)
        bounds[i] =
            bk_herd(search->sim, offers->items[i]->type)->grid.count ? bk_best_priority(search, offers->items[i]) : 0;
    Pruning pruning = {{.room = bk_room_mark(search), .visit = visit_server}, search, NULL, 0, false};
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
