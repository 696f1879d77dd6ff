/* An agent's queue of requests. */
#include "sim/run/queue.h"

#include "sim/run/endings.h"
#include "sim/run/runs.h"
#include "sim/world/objects.h"

static bool replaces(const BkWant *newer, const BkWant *waiting) {
    if (newer->category)
        return newer->category == waiting->category;
    return newer->from == BK_FROM_THEN && waiting->from == BK_FROM_THEN && newer->reason == waiting->reason;
}

static void drop(BkSim *sim, BkMind *mind, uint32_t index) {
    BK_GIVE_LIST(&sim->pool, mind->queue.items[index].want.thens);
    BK_REMOVE(mind->queue, index, 1);
}

bool bk_enqueue(BkSim *sim, BkObject *agent, BkQueued request, bool ahead_of_equals) {
    BkMind *mind = bk_mind(sim, agent);
    BK_RESERVE(&sim->pool, mind->queue, 1);
    for (uint32_t i = mind->queue.count; i--;)
        if (replaces(&request.want, &mind->queue.items[i].want))
            drop(sim, mind, i);
    if (mind->queue.count >= BK_MAX_QUEUE) {
        BK_GIVE_LIST(&sim->pool, request.want.thens);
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
    for (uint32_t i = 0; i < want->thens.count; i++)
        if (want->thens.items[i] == reason)
            return true;
    return false;
}

/* Each goes ahead of its equals, so the last is queued first. */
void bk_queue_thens(BkSim *sim, const BkRun *run) {
    const BkRun *root = run;
    while (root->parent)
        root = root->parent;
    BkView view = {
        .sim = sim, .me = run->agent, .object = run->object, .target = run->want.target, .tallies = sim->tallies};
    for (uint32_t i = run->offer->interaction->thens.count; i--;) {
        const BkWish *then = &run->offer->interaction->thens.items[i];
        if (has_led_here(&root->want, then->reason) || !bk_holds(&view, then->condition))
            continue;
        BkQueued request = {.want = bk_want_of(&view, then, BK_FROM_THEN, run->want.urgency),
                            .pusher = run->agent->id,
                            .pusher_run = run->agent->agent->run_count};
        for (uint32_t k = 0; k < root->want.thens.count; k++)
            BK_PUSH(&sim->pool, request.want.thens, root->want.thens.items[k]);
        BK_PUSH(&sim->pool, request.want.thens, then->reason);
        bk_enqueue(sim, run->agent, request, true);
    }
}

static bool is_cancelled(BkRun *run, BkSymbol category) {
    if (!run || (category && run->want.category != category))
        return false;
    run->want.resume = false;
    return true;
}

void bk_cancel(BkSim *sim, BkObject *agent, BkSymbol category, bool spares_run) {
    BkMind *mind = agent->agent->mind;
    BkRun *root = bk_root(agent);
    BK_RESERVE(&sim->pool, sim->events, 2);
    for (uint32_t i = mind ? mind->queue.count : 0; i--;)
        if (!category || mind->queue.items[i].want.category == category)
            drop(sim, mind, i);
    if (is_cancelled(agent->agent->pending, category))
        bk_drop_pending(sim, agent, BK_ENDS_INTERRUPTED);
    if (!spares_run && is_cancelled(root, category))
        bk_cut_run(sim, root, BK_ENDS_INTERRUPTED, BK_CUT_CLEAN);
    bk_poke(sim, agent);
}
