/* Signals arrive. */
#include "sim/tick/delivery.h"

#include "sim/run/graph.h"
#include "sim/run/queue.h"
#include "sim/run/sending.h"
#include "sim/search/engagement.h"
#include "sim/tick/step.h"
#include "sim/world/effects.h"
#include "sim/world/errands.h"
#include "sim/world/needs.h"
#include "sim/world/objects.h"
#include "sim/world/traits.h"

static void end_wait(BkSim *sim, BkObject *receiver, BkFrame *frame, const BkLetter *letter) {
    if (!frame || frame->cut || frame->wait.kind != BK_WAIT_TIME || frame->node == BK_NO_NODE)
        return;
    const BkOp *op = &frame->graph->ops[frame->node];
    if (op->kind != BK_KIND_WAIT || op->signal != letter->signal)
        return;
    frame->wait = (BkWait){.kind = BK_WAIT_SIGNALLED};
    frame->used = letter->target;
    bk_poke(sim, receiver);
}

/* Its frame takes the place of the object's own thread for a moment, so that a tracer finds it. */
static void hear(BkSim *sim, BkObject *object, const BkHear *hear, BkObjectId target) {
    BkView view = {.sim = sim,
                   .me = object,
                   .object = object,
                   .target = target,
                   .random = &object->random,
                   .tallies = sim->tallies};
    if (!hear || !hear->graph || object->doomed || !bk_holds(&view, hear->when))
        return;
    BkExtra *extra = bk_extra(sim, object);
    BkFrame *own = extra->top;
    extra->top = bk_frame_new(sim, hear->graph, NULL, 0);
    bk_graph_advance(&(BkThread){.sim = sim, .owner = object, .top = &extra->top, .view = view, .hurries = true});
    BK_ASSERT(!extra->top);
    extra->top = own;
}

static void set_off(BkSim *sim, BkObject *agent, const BkTrigger *trigger, BkObjectId target) {
    BkView view = {.sim = sim, .me = agent, .target = target, .tallies = sim->tallies};
    uint32_t level = trigger->need ? bk_level_of(agent->type, trigger->need) : 0;
    if (!bk_is_any(agent, trigger->roles) || level == BK_NO_INDEX ||
        (trigger->need && !(bk_need(sim, agent, level) < trigger->below)) ||
        bk_is_being_served(agent, trigger->wish.reason) || !bk_holds(&view, trigger->wish.condition))
        return;
    BkQueued request = {.want = bk_want_of(&view, &trigger->wish, BK_FROM_SIGNAL, trigger->urgency)};
    BkErrand *errand = bk_errand(sim, &request.want);
    errand->trigger = trigger;
    errand->lapses_at = sim->tick + bk_ticks(sim, sim->program->backoff) + 1;
    bk_enqueue(sim, agent, request, false);
}

static void deliver(BkSim *sim, BkObject *receiver, const BkLetter *letter) {
    const BkSignal *signal = letter->signal;
    end_wait(sim, receiver, receiver->extra ? receiver->extra->top : NULL, letter);
    if (!receiver->type)
        return;
    if (receiver->agent && receiver->agent->run)
        end_wait(sim, receiver, receiver->agent->run->top, letter);
    hear(sim, receiver, bk_hear_of(&receiver->type->hears, signal), letter->target);
    for (uint32_t i = 0; i < signal->effects.count; i++)
        if (bk_borne(receiver, signal->effects.items[i]))
            hear(sim, receiver, bk_hear_of(&signal->effects.items[i]->hears, signal), letter->target);
    for (uint32_t i = 0; receiver->agent && !receiver->agent->is_manual && i < signal->triggers.count; i++)
        set_off(sim, receiver, signal->triggers.items[i], letter->target);
}

bool bk_deliver_signals(BkSim *sim) {
    for (; sim->pace.cursor < sim->mail->delivering.count; sim->pace.cursor++) {
        if (bk_must_pause(sim))
            return false;
        bk_spend(sim, 100);
        BkLetter letter = sim->mail->delivering.items[sim->pace.cursor];
        BkObject *receiver = letter.receiver ? bk_object(sim, letter.receiver) : &sim->script;
        if (receiver)
            deliver(sim, receiver, &letter);
        if (sim->doomed.count)
            bk_destroy_doomed(sim);
    }
    return true;
}

uint64_t bk_drop_lapsed_requests(BkSim *sim, BkMind *mind) {
    uint64_t wake = BK_NEVER;
    for (uint32_t i = mind->queue.count; i--;) {
        const BkErrand *errand = mind->queue.items[i].want.errand;
        if (errand && errand->trigger && errand->lapses_at <= sim->tick)
            bk_queue_drop(sim, mind, i);
        else if (errand && errand->trigger)
            wake = bk_sooner(wake, errand->lapses_at);
    }
    return wake;
}
