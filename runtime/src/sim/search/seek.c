/* One look for a request: the draw among free will's best, holding out for something better, and what is
 * tried when nothing serves it. */
#include "sim/search/seek.h"

#include "sim/search/culls.h"
#include "sim/search/prerequisites.h"
#include "sim/search/prospects.h"
#include "sim/search/search.h"
#include "sim/search/shares.h"
#include "sim/search/waiters.h"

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

/* The object whose release would free a choice that wins only while nothing is taken: its own, or a prerequisite's. */
static bool find_blocker(const BkSearch *wishful, BkChoice *choice) {
    BkSearch search = *wishful;
    search.is_wishful = false;
    search.scratch->lookups.count = 0;
    *choice = (BkChoice){.object = choice->object, .offer = choice->offer};
    BkWant first;
    if (bk_cull_cheaply(&search, choice) || !bk_cull_prerequisites(&search, choice) ||
        !bk_want_first(&search, choice, choice->rule_index, &first))
        return true;
    BkSearch inside = bk_search_inside(wishful, &first);
    bk_search(&inside);
    if (!search.scratch->best.count)
        return false;
    *choice = search.scratch->best.items[0];
    return find_blocker(&inside, choice);
}

/* What would win if nothing were taken or locked out. */
static bool find_envied(BkSearch *search, BkChoice *envied) {
    search->is_wishful = search->is_repeat = true;
    bk_search(search);
    if (search->scratch->best.count)
        *envied = search->scratch->best.items[0];
    return search->scratch->best.count;
}

static bool wait_for(BkSim *sim, const BkSearch *wishful, BkChoice envied) {
    BkObject *agent = (BkObject *)wishful->agent;
    if (!bk_may_wait(sim, agent, wishful->want) || !find_blocker(wishful, &envied))
        return false;
    bk_wait_for_object(sim, agent, wishful->want, &envied);
    return true;
}

/* A reason holds out for what has a higher priority than `found`, which may be null. A trigger that has found nothing
 * looks again in any case. */
static bool holds_out(BkSim *sim, BkSearch search, BkPursuit *pursuit, const BkChoice *found) {
    int32_t best = found ? found->priority : 0;
    uint64_t patience = bk_ticks(sim, search.want->reason->patience);
    uint64_t since = pursuit->since ? pursuit->since : sim->tick;
    bool is_patient = sim->tick < since + patience, looks_again = !found && search.want->from == BK_FROM_TRIGGER;
    BkChoice envied;
    bool envies = search.highest_held_up > best && (is_patient || looks_again) && find_envied(&search, &envied) &&
                  envied.priority > best;
    if (found && !envies)
        return false;
    pursuit->blocked = envies && wait_for(sim, &search, envied);
    if (envies && is_patient)
        pursuit->look_at = bk_sooner(pursuit->look_at, since + patience);
    if (is_patient)
        pursuit->since = (envies ? since : 0) & BK_LAST_TICK;
    return envies && is_patient;
}

static bool find_bookmarked(BkSearch search, BkChoice *choice) {
    const BkBookmark *bookmark = &search.want->errand->bookmark;
    const BkObject *object = bk_object(search.sim, bookmark->object);
    if (!object || object->type != bookmark->offer->type || !bk_is_looked_at(&search, object, bookmark->offer))
        return false;
    *choice = (BkChoice){.object = object, .offer = bookmark->offer};
    search.is_resuming = bookmark->top;
    search.scratch->lookups.count = 0;
    bk_judge(&search, choice);
    return !choice->why;
}

static bool take_over(BkSearch *search, BkChoice *choice) {
    if (!search->scratch->has_seen_reserved || search->want->urgency <= BK_URGENCY_FREE_WILL ||
        bk_is_free_will(search->want))
        return false;
    search->takes_over = search->is_repeat = true;
    bk_search(search);
    if (search->scratch->best.count)
        *choice = search->scratch->best.items[0];
    return search->scratch->best.count;
}

/* Free will asks only now and then whether another object would now be the one to wait for. Returns how many
 * `rethink`s from `tick` it goes on as it is. */
static uint64_t rethinks_of_waiting(const BkSim *sim, const BkWaiter *waiter, uint64_t tick) {
    enum { RETHINKS = 8 };
    if (!waiter || waiter->reason || waiter->kept_until || !waiter->object->claims)
        return 0;
    return RETHINKS - 1 - (tick - waiter->since) / sim->rethink % RETHINKS;
}

static void note_quiet(const BkSim *sim, const BkSearch *search, uint64_t beat) {
    const BkWaiter *waiter = search->agent->agent->waiter;
    bool waits = waiter && !waiter->reason;
    bk_note_nothing_found(search, waits ? beat + rethinks_of_waiting(sim, waiter, beat) * sim->rethink : BK_NEVER);
}

static BkSought look(BkSim *sim, BkSearch *search, BkPursuit *pursuit, BkChoice *choice) {
    BkScratch *scratch = &sim->scratch;
    const BkWant *want = search->want;
    if (want->errand && find_bookmarked(*search, choice))
        return BK_FOUND;
    scratch->has_seen_reserved = false;
    scratch->shares.count = 0;
    bk_search(search);
    bool has_found = scratch->best.count;
    if (has_found)
        *choice = *draw(scratch, &((BkObject *)search->agent)->random);
    if (!has_found && want->from == BK_FROM_FIRST && bk_plan_shares(search) == BK_AVAILABLE)
        return BK_SHARED;
    if (want->reason && !search->is_direct && holds_out(sim, *search, pursuit, has_found ? choice : NULL))
        return BK_HOLDING_OUT;
    if (has_found || take_over(search, choice))
        return BK_FOUND;
    BkChoice envied;
    if (want->from == BK_FROM_FREE_WILL && rethinks_of_waiting(sim, search->agent->agent->waiter, sim->tick))
        pursuit->blocked = true;
    else if (want->from == BK_FROM_FREE_WILL && search->highest_held_up && bk_may_wait(sim, search->agent, want))
        pursuit->blocked = find_envied(search, &envied) && wait_for(sim, search, envied);
    return BK_NOTHING;
}

BkSought bk_seek(BkSim *sim, BkObject *agent, const BkWant *want, const BkRun *run, BkPursuit *pursuit,
                 BkChoice *choice) {
    BK_ASSERT(agent == sim->turn);
    if (sim->settings.hooks.before_search)
        sim->settings.hooks.before_search(sim->handle, agent, want, run);
    BkSearch search;
    bk_search_init(&search, sim, &sim->scratch, agent, want);
    search.run = run;
    pursuit->look_at = bk_next_beat(sim, agent, sim->rethink);
    pursuit->blocked = false;
    BkSought sought = look(sim, &search, pursuit, choice);
    pursuit->blocked &= sought != BK_FOUND;
    if (pursuit->blocked && agent->agent->waiter->kept_until > sim->tick) /* it has looked a tick early */
        pursuit->look_at = sim->tick + 1;
    if (agent->agent->waiter && !pursuit->blocked && (want->reason || want->from == BK_FROM_FREE_WILL))
        bk_wait_no_longer(sim, agent, want, sought == BK_FOUND ? choice : NULL);
    if (sought == BK_NOTHING && want->from == BK_FROM_FREE_WILL && !run && !sim->settings.plain_scan)
        note_quiet(sim, &search, bk_next_beat(sim, agent, sim->rethink));
    return sought;
}
