/* The pruned search. It bounds what each kind of interaction can be worth, and looks outward only as far as one of that
 * kind can still win. It chooses exactly as the plain scan does. */
#include "sim/search/pruning.h"

#include "sim/search/candidates.h"
#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/prerequisites.h"
#include "sim/search/prospects.h"
#include "sim/search/ranks.h"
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
    double least = choice->object->type->is_physical
                       ? bk_beeline(search->sim, search->here, bk_position(search->sim, choice->object)) -
                             bk_slop(search, choice->object->type) - 1e-6
                       : 0;
    if (walk < bk_max(least, 0) || (!guesses && bk_measure(search, choice, walk)))
        return;
    if (guesses)
        choice->cost = choice->distance = bk_max(least, 0);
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

/* The objects with the greatest scales first: the rest need only be sought nearer by. */
static void sweep_by_scale(Pruning *pruning, const BkPitch *pitch) {
    static const double STEPS[] = {1, 0.7, 0.45, 0.25, 0.1, 0};
    BkSearch *search = pruning->search;
    for (size_t i = 0; i + 1 < BK_COUNT(STEPS); i++) {
        pruning->bound = bk_worth_at_scale(search, pitch, STEPS[i]);
        double walk = walk_worth_it(search, pitch->offer->interaction, pruning->bound);
        if (walk < 0)
            return;
        bk_sweep_offer(search, pitch->offer, &(BkTerms){.labels = search->want->labels, .scale = STEPS[i + 1]},
                       &pruning->sweep, walk);
    }
}

static void sweep_prospects(BkSearch *search, uint32_t first, bool guesses) {
    uint32_t room = bk_room_mark(search) | (search->is_wishful ? 0 : BK_MARK_UNLOCKED);
    Pruning pruning = {{.room = room, .visit = visit_advertiser}, search, NULL, 0, guesses};
    for (uint32_t i = first; i < search->scratch->prospects.count; i++) {
        BkProspect *prospect = &search->scratch->prospects.items[i];
        if (!bk_may_pass(prospect, score_to_beat(search)) ||
            (search->is_wishful && !prospect->is_held_up)) /* the search before has ruled it out */
            continue;
        pruning.offer = prospect->pitch->offer;
        pruning.bound = prospect->worth;
        double walk = walk_worth_it(search, pruning.offer->interaction, pruning.bound);
        if (walk < prospect->clearance)
            continue;
        int32_t before = search->highest_held_up;
        search->highest_held_up = 0;
        pruning.sweep.has_skipped = false;
        if (prospect->pitch->lures.items->is_scaled && bk_siftable_scale(search->sim, pruning.offer))
            sweep_by_scale(&pruning, prospect->pitch);
        else
            bk_sweep_offer(search, pruning.offer,
                           search->want->labels ? &(BkTerms){.labels = search->want->labels} : NULL, &pruning.sweep,
                           walk);
        note_skipped(&pruning, 1);
        prospect->is_held_up |= search->highest_held_up > 0;
        note_held_up(search, before);
    }
}

/* Where walks are dear to measure, the best by the straight line are measured first: they set a bar that spares most of
 * the rest. True if nothing else can be among the best. */
static bool try_guesses(BkSearch *search, uint32_t first) {
    BkScratch *scratch = search->scratch;
    sweep_prospects(search, first, true);
    for (uint32_t i = 0; i < scratch->best.count; i++)
        BK_PUSH(scratch->pool, scratch->guesses, scratch->best.items[i]);
    double best_of_the_rest = bk_last_kept(search) ? bk_last_kept(search)->score : 0;
    scratch->best.count = 0;
    for (uint32_t i = 0; i < scratch->guesses.count; i++)
        weigh(search, &scratch->guesses.items[i], false);
    return best_of_the_rest == 0 || best_of_the_rest * BK_MARGIN < score_to_beat(search);
}

static void weigh_prospects(BkSearch *search, uint32_t first) {
    BkScratch *scratch = search->scratch;
    scratch->guesses.count = 0;
    if (first < scratch->prospects.count &&
        (bk_nav_is_straight(&search->sim->nav) || scratch->best.count || !try_guesses(search, first)))
        sweep_prospects(search, first, false);
}

void bk_prune_free_will(BkSearch *search) {
    BkScratch *scratch = search->scratch;
    if (bk_herd(search->sim, search->agent->type)->types_pitched < search->sim->live_types.count)
        bk_herd_catch_up((BkSim *)search->sim, search->agent->type); /* only a writer prunes */
    search->highest_held_up = 0;
    BkVicinity vicinity;
    bool has_more = !search->is_wishful && bk_list_prospects(search, &vicinity);
    weigh_prospects(search, 0);
    if (has_more) {
        uint32_t first = scratch->prospects.count;
        bk_list_far_prospects(search, &vicinity, score_to_beat(search));
        weigh_prospects(search, first);
    }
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

/* Sweeps the scratch memory's ranks, the highest first. */
static void sweep_ranks(Pruning *pruning, const BkVicinity *vicinity) {
    BkSearch *search = pruning->search;
    for (int32_t level = INT32_MAX, next = 0; level && cost_to_beat(search, level) >= 0; level = next, next = 0)
        for (uint32_t i = 0; i < search->scratch->ranks.count; i++) {
            const BkRank *rank = &search->scratch->ranks.items[i];
            if (rank->priority != level) {
                next = rank->priority < level && rank->priority > next ? rank->priority : next;
                continue;
            }
            const BkType *type = rank->offer->type;
            const BkTerms *terms = &rank->terms;
            double most = cost_to_beat(search, level);
            if (vicinity->squares && most < bk_least_walk(vicinity, bk_herd(search->sim, type)->kind, type->reach))
                continue;
            pruning->offer = rank->offer;
            pruning->bound = level;
            pruning->sweep.has_skipped = false;
            bk_sweep_offer(search, rank->offer,
                           terms->labels || terms->when || terms->what || terms->object ? terms : NULL, &pruning->sweep,
                           most);
            note_skipped(pruning, level);
        }
}

static void list_near_ranks(BkSearch *search, const BkVicinity *vicinity) {
    for (uint32_t i = 0; i < vicinity->count; i++) {
        const BkType *type = search->sim->live_types.items[vicinity->near[i]];
        for (uint32_t k = 0; k < type->offers.count; k++)
            if (bk_serves(type->offers.items[k].interaction, search->want->reason))
                bk_list_ranks(search, &type->offers.items[k]);
    }
}

void bk_prune_reason(BkSearch *search) {
    enum { MANY = 24 };
    const BkOffers *offers = &bk_servers(search)->offers;
    Pruning pruning = {{.room = bk_room_mark(search), .visit = visit_server}, search, NULL, 0, false};
    BkVicinity vicinity = {0};
    search->highest_held_up = 0;
    search->scratch->ranks.count = 0;
    if (offers->count >= MANY && bk_may_write(search)) {
        bk_read_vicinity(search, true, &vicinity);
        list_near_ranks(search, &vicinity);
        sweep_ranks(&pruning, &vicinity);
        if (cost_to_beat(search, bk_top_priority(search)) < bk_least_far_walk(&vicinity))
            return;
        search->scratch->ranks.count = 0;
    }
    for (uint32_t i = 0; i < offers->count; i++) {
        const BkHerd *herd = bk_herd(search->sim, offers->items[i]->type);
        if (herd->grid.count && !(vicinity.squares && bk_is_near(&vicinity, herd->kind)))
            bk_list_ranks(search, offers->items[i]);
    }
    sweep_ranks(&pruning, &vicinity);
}
