/* One look for a request: the draw among free will's best, and a reason's holding out for something better. */
#include "sim/search/seek.h"

#include "sim/search/culls.h"
#include "sim/search/distance.h"
#include "sim/search/prerequisites.h"
#include "sim/search/pruning.h"
#include "sim/search/search.h"
#include "sim/world/pursuits.h"

static const BkChoice *draw(const BkScratch *scratch, uint64_t *random) {
    double total = 0;
    for (uint32_t i = 0; i < scratch->best.count; i++)
        total += scratch->best.items[i].score;
    if (scratch->best.count == 1)
        return scratch->best.items;
    double left = bk_random(random) * total;
    for (uint32_t i = 0; i < scratch->best.count; i++) {
        left -= scratch->best.items[i].score;
        if (left < 0)
            return &scratch->best.items[i];
    }
    return scratch->best.items;
}

/* A look at what ranks above the best candidate, and is missing only because it is taken or locked out. */
typedef struct Envy {
    BkSweep sweep;
    BkSearch *search;
    const BkOffer *offer;
    int32_t above;
    bool needs_proof, is_proven; /* that one of them can be walked to */
} Envy;

static void look_at(BkSweep *sweep, const BkObject *object) {
    Envy *envy = (Envy *)sweep;
    BkSearch *search = envy->search;
    BkChoice choice = {.object = object, .offer = envy->offer};
    if ((bk_cull_cheaply(search, &choice) && !choice.is_held_up) || choice.priority <= envy->above)
        return;
    bk_cull_prerequisites(search, &choice);
    if (!choice.is_held_up) {
        sweep->radius = bk_lacks_for_all(&choice) ? -1 : sweep->radius;
        return;
    }
    bk_add_blockers(search, &choice);
    if (envy->needs_proof && !envy->is_proven)
        envy->is_proven = !bk_measure(search, &choice, INFINITY, true);
}

/* Leaves their blockers in the scratch memory. */
static bool is_worth_waiting(BkSearch *search, int32_t above, bool needs_proof) {
    const BkOffers *offers = &search->want->reason->offers;
    Envy envy = {{.visit = look_at}, search, NULL, above, needs_proof, false};
    for (uint32_t i = 0; i < offers->count; i++) {
        envy.offer = offers->items[i];
        if (bk_herd(search->sim, envy.offer->type)->grid.count && bk_best_priority(search, envy.offer) > above)
            bk_sweep_offer(search, envy.offer, &envy.sweep, INFINITY);
    }
    return envy.is_proven;
}

static BkSought weigh(BkSim *sim, BkSearch *search, BkPursuit *pursuit) {
    BkScratch *scratch = &sim->scratch;
    int32_t best = scratch->best.count ? scratch->best.items[0].priority : 0;
    uint64_t patience = bk_ticks(sim, search->want->reason->patience);
    uint64_t since = pursuit->since ? pursuit->since : sim->tick;
    bool is_patient = sim->tick < since + patience;
    bool looks_again = !best && search->want->from == BK_FROM_TRIGGER;
    scratch->blockers.count = 0;
    bool holds_out =
        search->highest_held_up > best && (is_patient || looks_again) && is_worth_waiting(search, best, is_patient);
    if (best && !holds_out)
        return BK_FOUND;
    pursuit->blocked = (holds_out || looks_again) && scratch->blockers.count;
    for (uint32_t i = 0; pursuit->blocked && i < scratch->blockers.count; i++)
        bk_wait_for_release(sim, (BkObject *)scratch->blockers.items[i], search->agent);
    if (holds_out)
        pursuit->look_at = bk_sooner(pursuit->look_at, since + patience);
    if (is_patient)
        pursuit->since = holds_out ? since : 0;
    return holds_out ? BK_HOLDING_OUT : BK_NOTHING;
}

BkSought bk_seek(BkSim *sim, BkObject *agent, const BkWant *want, const BkRun *run, BkPursuit *pursuit,
                 BkChoice *choice) {
    BK_ASSERT(agent == sim->turn);
    if (sim->settings.hooks.before_search)
        sim->settings.hooks.before_search(sim->handle, agent, want, run);
    BkSearch search = bk_search_new(sim, &sim->scratch, agent, want);
    search.run = run;
    bk_search(&search);
    pursuit->look_at = bk_next_beat(sim, agent, sim->rethink);
    BkSought sought = sim->scratch.best.count ? BK_FOUND : BK_NOTHING;
    if (want->reason && !search.is_direct)
        sought = weigh(sim, &search, pursuit);
    if (sought == BK_FOUND)
        *choice = *draw(&sim->scratch, &agent->random);
    return sought;
}
