/* Entering a node, and the nodes that steer a graph. */
#include "sim/run/nodes.h"

#include "sim/run/bookmarks.h"
#include "sim/world/needs.h"
#include "sim/world/traits.h"

BkObject *bk_act_object(const BkAct *act, const BkExpression *expression, const BkObject *otherwise) {
    return expression ? bk_object(act->sim, bk_evaluate(act->view, expression).bits) : (BkObject *)otherwise;
}

/* A bare name has no site. */
static const char *written(const BkAct *act, const BkExpression *expression, const char *otherwise) {
    if (!expression || expression->site)
        return expression ? expression->site->text : otherwise;
    switch (expression->kind) {
    case BK_TERM_ME:
        return "me";
    case BK_TERM_OBJECT:
        return "object";
    case BK_TERM_TARGET:
        return "target";
    case BK_TERM_PLACED:
        return bk_text(act->sim, expression->index);
    case BK_TERM_LOCAL:
        return bk_text(act->sim, act->frame->graph->locals.items[expression->index].symbol);
    case BK_TERM_WORLD_FIELD:
        return bk_text(act->sim, act->sim->program->attributes.items[expression->index].symbol);
    default:
        return otherwise;
    }
}

BkProgress bk_act_lacks(const BkAct *act, const BkExpression *expression, const char *otherwise) {
    return BK_ACT_FAILS(act, "`%s` is none", written(act, expression, otherwise));
}

BkProgress bk_act_lacks_agent(const BkAct *act, const BkExpression *expression) {
    return BK_ACT_FAILS(act, "`%s` is no agent", written(act, expression, "me"));
}

void bk_node_store(BkThread *thread, BkFrame *frame, const BkExpression *variable, BkCell value) {
    BkSim *sim = thread->sim;
    if (variable->kind == BK_TERM_FIELD) {
        BkObject *object = bk_object(sim, bk_evaluate(&thread->view, variable->operands[0]).bits);
        const BkMember *member = object ? bk_type_member(object->type, variable->index) : NULL;
        if (member && member->type == variable->type)
            bk_set(sim, object, member, value);
    } else if (variable->index != BK_NO_INDEX && variable->kind == BK_TERM_LOCAL) {
        frame->locals[variable->index] = value;
    } else if (variable->index != BK_NO_INDEX) {
        bk_set_world_value(sim, variable->index, value);
    }
}

static BkProgress wait_until(const BkAct *act, uint64_t ticks, const BkObject *subject) {
    BkSim *sim = act->sim;
    uint64_t every = bk_ticks(sim, act->op->every);
    act->frame->wait =
        (BkWait){BK_WAIT_TIME, ticks == BK_NEVER ? BK_NEVER : sim->tick + ticks, 0, subject ? subject->id : 0};
    act->frame->began = sim->tick;
    act->frame->poll_at = act->op->until ? sim->tick + every + !every : 0;
    return BK_WAITS;
}

BkProgress bk_do_wait(const BkAct *act) {
    uint64_t ticks = bk_ticks(act->sim, bk_number(act->view, act->op->minutes, 0));
    if (!act->wait)
        return BK_DONE;
    double share;
    ticks = bk_ticks_left(act->thread, ticks, &share);
    return wait_until(act, (act->op->until || act->op->signal) && !act->op->minutes ? BK_NEVER : ticks + !ticks, NULL);
}

static void satisfy_one(const BkAct *act, uint32_t level, double amount, uint64_t ticks) {
    if (level == BK_NO_INDEX)
        return;
    if (ticks)
        BK_PUSH(&act->sim->pool, act->frame->boosts, (BkBoost){level, amount, amount / (double)ticks});
    else
        bk_need_set(act->sim, act->subject, level, bk_need(act->sim, act->subject, level) + amount);
}

BkProgress bk_do_satisfy(const BkAct *act) {
    const BkOp *op = act->op;
    const BkRun *run = act->thread->run;
    uint64_t ticks = act->wait ? bk_ticks(act->sim, bk_number(act->view, op->minutes, 0)) : 0;
    double share;
    ticks = bk_ticks_left(act->thread, ticks, &share);
    const BkMember *member = op->word ? bk_type_member(act->subject->type, op->word) : NULL;
    if (op->word && op->value)
        satisfy_one(act, member && member->is_need ? member->index : BK_NO_INDEX,
                    bk_clamp(bk_number(act->view, op->value, 0), -1e15, 1e15) * share, ticks);
    for (uint32_t i = 0; run && !(op->word && op->value) && i < run->offer->interaction->advertisements.count; i++) {
        const BkAdvertisement *advertisement = &run->offer->interaction->advertisements.items[i];
        if (!op->word || op->word == advertisement->need->curve.named.symbol)
            satisfy_one(act, bk_level_of(act->subject->type, advertisement->need),
                        advertisement->amount * bk_clamp(bk_number(act->view, advertisement->scale, 1), 0, 1) * share,
                        ticks);
    }
    for (uint32_t i = 0; i < act->frame->boosts.count; i++)
        bk_boost_begin(act->sim, act->subject, act->frame->boosts.items[i]);
    return ticks ? wait_until(act, ticks, act->subject) : BK_DONE;
}

BkProgress bk_do_set(const BkAct *act) {
    bk_node_store(act->thread, act->frame, act->op->variable, bk_evaluate(act->view, act->op->value));
    return BK_DONE;
}

BkProgress bk_do_test(const BkAct *act) {
    return bk_holds(act->view, act->op->value)
               ? BK_DONE
               : BK_ACT_FAILS(act, "`%s` is false", written(act, act->op->value, "that"));
}

BkProgress bk_do_succeed(const BkAct *act) {
    (void)act;
    return BK_DONE;
}

BkProgress bk_do_fail(const BkAct *act) {
    return BK_ACT_FAILS(act, "it reached `fail`");
}

BkProgress bk_do_call(const BkAct *act) {
    if (act->frame->depth + 1 >= BK_MAX_NESTING)
        return bk_thread_error(act->thread, "nests 32 deep");
    BkFrame *called = bk_frame_new(act->sim, act->op->graph, act->frame, act->frame->depth + 1);
    for (uint32_t i = 0; i < act->op->arguments.count; i++)
        called->locals[act->op->arguments.items[i].param] = bk_evaluate(act->view, act->op->arguments.items[i].value);
    act->frame->state = BK_FRAME_CALLING;
    *act->thread->top = called;
    return BK_AGAIN;
}

static BkProgress (*const NODES[BK_KIND_COUNT])(const BkAct *act) = {
#define BK_NODE(KIND, name, ...) [BK_KIND_##KIND] = bk_do_##name,
#include "check/node_rows.h"
};

BkProgress bk_node_enter(BkThread *thread, BkFrame *frame, const BkOp *op) {
    BK_ASSERT(frame == *thread->top && frame->state == BK_FRAME_ENTERING);
    BK_ASSERT(thread->hurries || !thread->sim->doomed.count);
    BkAct act = {thread->sim, thread, &thread->view, frame, op, NULL, thread->hurries ? NULL : &frame->wait};
    act.subject = bk_act_object(&act, op->on, thread->view.me);
    if (op->subject && (!act.subject || (op->subject == BK_SUBJECT_AN_AGENT && !act.subject->agent)))
        return act.subject ? bk_act_lacks_agent(&act, op->on) : bk_act_lacks(&act, op->on, "me");
    return NODES[op->kind](&act);
}
