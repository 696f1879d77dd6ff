/* An agent's queue of requests. */
#include "sim/run/queue.h"

#include "sim/run/endings.h"
#include "sim/run/runs.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"
#include "sim/world/objects.h"

static bool replaces(const BkWant *newer, const BkWant *waiting) {
    if (newer->from == BK_FROM_SIGNAL && newer->errand)
        return waiting->errand && waiting->errand->trigger == newer->errand->trigger;
    if (newer->category)
        return newer->category == waiting->category;
    return newer->from == BK_FROM_THEN && waiting->from == BK_FROM_THEN && newer->reason == waiting->reason;
}

void bk_queue_drop(BkSim *sim, BkMind *mind, uint32_t index) {
    bk_want_clear(sim, &mind->queue.items[index].want);
    BK_REMOVE(mind->queue, index, 1);
}

bool bk_enqueue(BkSim *sim, BkObject *agent, BkQueued request, bool ahead_of_equals) {
    BkMind *mind = bk_mind(sim, agent);
    BK_RESERVE(&sim->pool, mind->queue, 1);
    for (uint32_t i = mind->queue.count; i--;)
        if (replaces(&request.want, &mind->queue.items[i].want))
            bk_queue_drop(sim, mind, i);
    if (mind->queue.count >= BK_MAX_QUEUE) {
        bk_want_clear(sim, &request.want);
        return false;
    }
    uint32_t index = 0;
    while (index < mind->queue.count && mind->queue.items[index].want.urgency + !ahead_of_equals > request.want.urgency)
        index++;
    BK_INSERT(&sim->pool, mind->queue, index, request);
    bk_poke(sim, agent);
    return true;
}

static bool has_led_here(const BkWant *want, const BkReason *reason) {
    for (uint32_t i = 0; want->errand && i < want->errand->thens.count; i++)
        if (want->errand->thens.items[i] == reason)
            return true;
    return false;
}

/* Each goes ahead of its equals, so the last is queued first. */
void bk_queue_thens(BkSim *sim, const BkRun *run) {
    const BkRun *root = bk_outermost(run);
    BkView view = {
        .sim = sim, .me = run->agent, .object = run->object, .target = run->want->target, .tallies = sim->tallies};
    for (uint32_t i = run->offer->interaction->thens.count; i--;) {
        const BkWish *then = &run->offer->interaction->thens.items[i];
        if (has_led_here(root->want, then->reason) || !bk_holds(&view, then->condition))
            continue;
        BkQueued request = {.want = bk_want_of(&view, then, BK_FROM_THEN, run->want->urgency),
                            .pusher = run->agent->id,
                            .pusher_run = run->agent->agent->run_count};
        BkErrand *errand = bk_errand(sim, &request.want);
        for (uint32_t k = 0; root->want->errand && k < root->want->errand->thens.count; k++)
            BK_PUSH(&sim->pool, errand->thens, root->want->errand->thens.items[k]);
        BK_PUSH(&sim->pool, errand->thens, then->reason);
        bk_enqueue(sim, run->agent, request, true);
    }
}

/* An order, or else a category, or else all. */
static bool is_meant(const BkWant *want, BkSymbol category, BkOrderId order) {
    return order ? want->errand && want->errand->order == order : !category || want->category == category;
}

void bk_forbid_resuming(BkSim *sim, BkRun *root) {
    BkWant *want = bk_own_want(sim, root);
    want->resume = false;
    want->from = want->from == BK_FROM_THEN && root->ending ? BK_FROM_ORDER : want->from;
}

static bool cancel(BkSim *sim, BkObject *agent, BkSymbol category, BkOrderId order, bool spares_run) {
    BkMind *mind = agent->agent->mind;
    BkRun *root = spares_run ? NULL : bk_root(agent), *pending = agent->agent->pending;
    BkCause cause = {.why = BK_WHY_CANCELLED};
    bool has_found = false;
    bk_events_reserve(sim, 2);
    for (uint32_t i = mind ? mind->queue.count : 0; i--;)
        if (is_meant(&mind->queue.items[i].want, category, order)) {
            bk_queue_drop(sim, mind, i);
            has_found = true;
        }
    if (pending && is_meant(pending->want, category, order)) {
        bk_drop_pending(sim, agent, BK_ENDS_INTERRUPTED, cause);
        has_found = true;
    }
    if (root && is_meant(root->want, category, order)) {
        bk_forbid_resuming(sim, root);
        bk_cut_run(sim, root, BK_ENDS_INTERRUPTED, cause, BK_CUT_CLEAN);
        has_found = true;
    }
    bk_poke(sim, agent);
    return has_found;
}

void bk_cancel(BkSim *sim, BkObject *agent, BkSymbol category, bool spares_run) {
    cancel(sim, agent, category, 0, spares_run);
}

bool bk_cancel_order(BkSim *sim, BkObject *agent, BkOrderId order) {
    return order && cancel(sim, agent, 0, order, false);
}
