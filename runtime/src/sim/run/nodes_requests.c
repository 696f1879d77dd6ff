/* The nodes that make and end requests. */
#include "sim/run/nodes.h"
#include "sim/run/queue.h"
#include "sim/run/runs.h"

BkProgress bk_do_use(const BkAct *act) {
    const BkOp *op = act->op;
    const BkRun *run = act->thread->run;
    if (!run || act->subject != run->agent)
        return bk_thread_error(act->thread, "can only act for the agent whose run it is in: push the request instead");
    BkWant want = {
        .target = run->want->target, .labels = op->labels, .urgency = run->want->urgency, .from = BK_FROM_USE};
    if (op->wish)
        want = bk_want_of(act->view, op->wish, BK_FROM_USE, run->want->urgency);
    if (op->wish && !want.reason && !want.object)
        return bk_act_lacks(act, op->wish->what, "what");
    if (!act->wait)
        return BK_FAILS;
    return bk_run_inside(act->thread, &want, op->keeps);
}

/* A `use` without a request. */
BkProgress bk_do_find_best(const BkAct *act) {
    return bk_do_use(act);
}

BkProgress bk_do_push(const BkAct *act) {
    const BkOp *op = act->op;
    BkObject *agent = bk_act_object(act, op->other, act->subject), *pusher = act->thread->owner;
    BkQueued request = {.want = bk_want_of(act->view, op->wish, BK_FROM_ORDER, op->urgency)};
    if (!agent || !agent->agent)
        return bk_act_lacks_agent(act, op->other);
    if (!request.want.reason && !request.want.object)
        return bk_act_lacks(act, op->wish->what, "what");
    request.want.category = op->word;
    request.want.resume = op->keeps;
    request.pusher = act->thread->run ? pusher->id : 0;
    request.pusher_run = act->thread->run ? pusher->agent->run_count : 0;
    if (!bk_enqueue(act->sim, agent, request, false))
        return bk_thread_error(act->thread, "finds the agent's queue full, at 64 requests");
    return BK_DONE;
}

BkProgress bk_do_cancel(const BkAct *act) {
    BkObject *agent = bk_act_object(act, act->op->other, act->subject);
    if (!agent || !agent->agent)
        return bk_act_lacks_agent(act, act->op->other);
    bk_cancel(act->sim, agent, act->op->word, act->thread->run && agent == act->thread->owner);
    return BK_DONE;
}
