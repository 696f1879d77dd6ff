/* What each kind of node does. A new kind is a row of the table of kinds, a row of the compiler's layouts, and a
 * function here. One that returns BK_AGAIN has set its frame's state itself. */
#include "sim/nodes.h"

#include "sim/search.h"

BkObject *bk_act_object(const BkAct *act, const BkExpression *expression, const BkObject *otherwise) {
    return expression ? bk_object(act->sim, bk_evaluate(act->view, expression).bits) : (BkObject *)otherwise;
}

void bk_node_store(BkThread *thread, BkFrame *frame, const BkExpression *variable, BkCell value) {
    BkSim *sim = thread->sim;
    if (variable->kind == BK_TERM_FIELD) {
        BkObject *object = bk_object(sim, bk_evaluate(&thread->view, variable->operands[0]).bits);
        const BkMember *member = object ? bk_type_member(object->type, variable->index) : NULL;
        if (member && member->type == variable->type)
            bk_set(sim, object, member, value);
    } else if (variable->index != BK_NO_INDEX) {
        (variable->kind == BK_TERM_LOCAL ? frame->locals : sim->values)[variable->index] = value;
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

static BkProgress do_wait(const BkAct *act) {
    uint64_t ticks = bk_ticks(act->sim, bk_number(act->view, act->op->minutes, 0));
    if (!act->wait)
        return BK_DONE;
    return wait_until(act, act->op->until && !act->op->minutes ? BK_NEVER : ticks + !ticks, NULL);
}

static void satisfy_one(const BkAct *act, uint32_t level, double amount, uint64_t ticks) {
    if (level == BK_NO_INDEX)
        return;
    if (ticks)
        BK_PUSH(&act->sim->pool, act->frame->boosts, (BkBoost){level, amount, amount / (double)ticks});
    else
        bk_need_set(act->sim, act->subject, level, bk_need(act->sim, act->subject, level) + amount);
}

static BkProgress do_satisfy(const BkAct *act) {
    const BkOp *op = act->op;
    const BkRun *run = act->thread->run;
    uint64_t ticks = act->wait ? bk_ticks(act->sim, bk_number(act->view, op->minutes, 0)) : 0;
    const BkMember *member = op->word ? bk_type_member(act->subject->type, op->word) : NULL;
    if (op->word && op->value)
        satisfy_one(act, member && member->is_need ? member->index : BK_NO_INDEX,
                    bk_clamp(bk_number(act->view, op->value, 0), -1e15, 1e15), ticks);
    for (uint32_t i = 0; run && !(op->word && op->value) && i < run->offer->interaction->advertisements.count; i++) {
        const BkAdvertisement *advertisement = &run->offer->interaction->advertisements.items[i];
        if (!op->word || op->word == advertisement->need->curve.named.symbol)
            satisfy_one(act, bk_level_of(act->subject->type, advertisement->need),
                        advertisement->amount * bk_clamp(bk_number(act->view, advertisement->scale, 1), 0, 1), ticks);
    }
    for (uint32_t i = 0; i < act->frame->boosts.count; i++)
        bk_boost_begin(act->sim, act->subject, act->frame->boosts.items[i]);
    return ticks ? wait_until(act, ticks, act->subject) : BK_DONE;
}

static BkProgress do_set(const BkAct *act) {
    bk_node_store(act->thread, act->frame, act->op->variable, bk_evaluate(act->view, act->op->value));
    return BK_DONE;
}

static BkProgress do_test(const BkAct *act) {
    return bk_holds(act->view, act->op->value) ? BK_DONE : BK_FAILS;
}

static BkProgress do_succeed(const BkAct *act) {
    (void)act;
    return BK_DONE;
}

static BkProgress do_fail(const BkAct *act) {
    (void)act;
    return BK_FAILS;
}

static BkProgress do_call(const BkAct *act) {
    if (act->frame->depth + 1 >= BK_MAX_NESTING)
        return bk_thread_error(act->thread, "nests 32 deep");
    BkFrame *called = bk_frame_new(act->sim, act->op->graph, act->frame, act->frame->depth + 1);
    for (uint32_t i = 0; i < act->op->arguments.count; i++)
        called->locals[act->op->arguments.items[i].param] = bk_evaluate(act->view, act->op->arguments.items[i].value);
    act->frame->state = BK_FRAME_CALLING;
    *act->thread->top = called;
    return BK_AGAIN;
}

/* Without `items` or `count`, a node moves what its run has reserved or asked for. */
static BkProgress do_take_or_drop(const BkAct *act) {
    const BkOp *op = act->op;
    BkRun *run = act->thread->run;
    BkObject *other = bk_act_object(act, op->other, act->view->object);
    if (!other)
        return BK_FAILS;
    bool takes = op->kind == BK_KIND_TAKE;
    BkTransfer transfer = {
        takes ? other : act->subject, takes ? act->subject : other, act->thread->owner, run, op->labels, 1};
    BkLabels reserved = {.count = 1};
    if (run && run->reserved) {
        reserved.items = &((const BkItem *)bk_program_at(act->sim->program, BK_KIND_ITEM, run->item))->named.symbol;
        transfer.labels = op->labels ? op->labels : &reserved;
        transfer.count = run->reserved;
    } else if (run) {
        transfer.labels = op->labels ? op->labels : run->want.items ? run->want.items : run->offer->interaction->items;
        transfer.count = run->want.count ? run->want.count : 1;
    }
    transfer.count = bk_count(act->view, op->value, transfer.count);
    return bk_transfer(act->sim, &transfer) ? BK_DONE : BK_FAILS;
}

static BkProgress do_consume(const BkAct *act) {
    BkTransfer transfer = {act->subject,       NULL,
                           act->thread->owner, act->thread->run,
                           act->op->labels,    bk_count(act->view, act->op->value, 1)};
    return bk_transfer(act->sim, &transfer) ? BK_DONE : BK_FAILS;
}

/* A tag stands for the first item that has it. */
static BkProgress do_produce(const BkAct *act) {
    const BkProgram *program = act->sim->program;
    uint32_t count = bk_count(act->view, act->op->value, 1);
    for (uint32_t k = 0; act->op->labels && k < act->op->labels->count; k++) {
        BkSymbol label = act->op->labels->items[k];
        const BkItem *item = bk_program_find(program, BK_KIND_ITEM, bk_text(act->sim, label));
        for (uint32_t i = 0; !item && i < bk_program_count(program, BK_KIND_ITEM); i++)
            if (bk_item_is(bk_program_at(program, BK_KIND_ITEM, i), label))
                item = bk_program_at(program, BK_KIND_ITEM, i);
        if (item)
            bk_stock_add(act->sim, act->subject, item->named.index, count);
    }
    return BK_DONE;
}

static BkProgress do_use(const BkAct *act) {
    const BkOp *op = act->op;
    const BkRun *run = act->thread->run;
    if (!run || act->subject != run->agent)
        return bk_thread_error(act->thread, "can only act for the agent whose run it is in: push the request instead");
    BkWant want = {.target = run->want.target, .labels = op->labels, .urgency = run->want.urgency, .from = BK_FROM_USE};
    if (op->wish)
        want = bk_want_of(act->view, op->wish, BK_FROM_USE, run->want.urgency);
    if (!act->wait || (op->wish && !want.reason && !want.object))
        return BK_FAILS;
    return bk_run_inside(act->thread, &want, op->keeps);
}

static BkProgress do_push(const BkAct *act) {
    const BkOp *op = act->op;
    BkObject *agent = bk_act_object(act, op->other, act->subject), *pusher = act->thread->owner;
    BkQueued request = {.want = bk_want_of(act->view, op->wish, BK_FROM_ORDER, op->urgency)};
    if (!agent || !agent->agent || (!request.want.reason && !request.want.object))
        return BK_FAILS;
    request.want.target = op->wish->target ? request.want.target : 0;
    request.want.category = op->word;
    request.want.resume = op->keeps;
    request.pusher = act->thread->run ? pusher->id : 0;
    request.pusher_run = act->thread->run ? pusher->agent->run_count : 0;
    if (!bk_enqueue(act->sim, agent, request, false))
        return bk_thread_error(act->thread, "finds the agent's queue full, at 64 requests");
    return BK_DONE;
}

static BkProgress do_cancel(const BkAct *act) {
    BkObject *agent = bk_act_object(act, act->op->other, act->subject);
    if (!agent || !agent->agent)
        return BK_FAILS;
    bk_cancel(act->sim, agent, act->op->word, act->thread->run && agent == act->thread->owner);
    return BK_DONE;
}

static BkProgress do_create(const BkAct *act) {
    BkSim *sim = act->sim;
    const BkObject *at = bk_act_object(act, act->op->other, act->subject);
    if (!at && act->op->other)
        return BK_FAILS;
    if (sim->created_alive >= BK_MAX_CREATED || sim->created_this_tick >= BK_MAX_CREATED ||
        !bk_has_room_for_object(sim))
        return bk_thread_error(act->thread, "would create more than 100,000 objects");
    BkObject *object =
        bk_create(sim, &(BkBirth){.type = act->op->type, .position = at ? bk_position(sim, at) : (BkVector){0}});
    object->is_created = true;
    sim->created_alive++;
    sim->created_this_tick++;
    if (act->op->variable)
        bk_node_store(act->thread, act->frame, act->op->variable, (BkCell){.bits = object->id});
    return BK_DONE;
}

static BkProgress do_destroy(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    for (BkRun *run = act->thread->run; run && object && object != act->thread->owner; run = run->parent)
        run->spared |= run->object == object && run->started;
    if (object)
        bk_doom(act->sim, object);
    return BK_DONE;
}

static BkProgress do_tag(const BkAct *act) {
    bk_set_tag(act->sim, act->subject, act->op->word, act->op->kind == BK_KIND_TAG);
    return BK_DONE;
}

static BkProgress do_own(const BkAct *act) {
    BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    BkObjectId owner = object ? bk_owner(act->sim, object) : 0;
    if (act->op->kind == BK_KIND_DISOWN) {
        if (object && owner == act->subject->id)
            bk_set_owner(act->sim, object, 0);
        return BK_DONE;
    }
    if (!object || (owner && owner != act->subject->id))
        return BK_FAILS;
    BkSymbol group = object->extra ? object->extra->group : 0;
    for (const BkObject *member = bk_word(act->sim, group).group; member; member = member->extra->next_in_group)
        if (bk_owner(act->sim, member) && bk_owner(act->sim, member) != act->subject->id)
            return BK_FAILS;
    bk_set_owner(act->sim, object, act->subject->id);
    return BK_DONE;
}

static BkProgress do_remember(const BkAct *act) {
    const BkObject *object = bk_act_object(act, act->op->other, act->view->object);
    if (object)
        bk_remember(act->sim, act->subject, object);
    return BK_DONE;
}

static BkProgress do_relate(const BkAct *act) {
    const BkObject *other = bk_act_object(act, act->op->other, act->view->object);
    double by = bk_number(act->view, act->op->value, 1);
    if (!other)
        return BK_DONE;
    BkNotes *relations = &bk_extra(act->sim, act->subject)->relations;
    BkNote *note = bk_note_for_writing(act->sim, relations, other->id, act->op->word, BK_NUMBER);
    note->value.number = isfinite(note->value.number + by) ? note->value.number + by : 0;
    return BK_DONE;
}

static BkProgress do_say(const BkAct *act) {
    BkEvent *event = bk_emit(act->sim, BK_EVENT_SAID, act->subject, act->view->object);
    if (event) {
        event->text = bk_text(act->sim, act->op->word);
        event->interaction = act->thread->run ? act->thread->run->offer->interaction->id : NULL;
    }
    return BK_DONE;
}

typedef enum Subject { ANYONE_OR_NONE, AN_OBJECT, AN_AGENT } Subject;

static const struct {
    BkProgress (*enter)(const BkAct *act);
    Subject needs; /* without it, the node fails */
} NODES[BK_KIND_COUNT] = {
    [BK_KIND_GO] = {bk_do_go, AN_AGENT},
    [BK_KIND_TURN] = {bk_do_turn, AN_OBJECT},
    [BK_KIND_MOUNT] = {bk_do_mount, AN_AGENT},
    [BK_KIND_DISMOUNT] = {bk_do_dismount, AN_AGENT},
    [BK_KIND_WAIT] = {do_wait, ANYONE_OR_NONE},
    [BK_KIND_SATISFY] = {do_satisfy, AN_OBJECT},
    [BK_KIND_SET] = {do_set, ANYONE_OR_NONE},
    [BK_KIND_TEST] = {do_test, ANYONE_OR_NONE},
    [BK_KIND_TAKE] = {do_take_or_drop, AN_OBJECT},
    [BK_KIND_DROP] = {do_take_or_drop, AN_OBJECT},
    [BK_KIND_PRODUCE] = {do_produce, AN_OBJECT},
    [BK_KIND_CONSUME] = {do_consume, AN_OBJECT},
    [BK_KIND_USE] = {do_use, ANYONE_OR_NONE},
    [BK_KIND_FIND_BEST] = {do_use, ANYONE_OR_NONE},
    [BK_KIND_PUSH] = {do_push, ANYONE_OR_NONE},
    [BK_KIND_CANCEL] = {do_cancel, ANYONE_OR_NONE},
    [BK_KIND_CALL] = {do_call, ANYONE_OR_NONE},
    [BK_KIND_CREATE] = {do_create, ANYONE_OR_NONE},
    [BK_KIND_DESTROY] = {do_destroy, ANYONE_OR_NONE},
    [BK_KIND_TAG] = {do_tag, AN_OBJECT},
    [BK_KIND_UNTAG] = {do_tag, AN_OBJECT},
    [BK_KIND_OWN] = {do_own, AN_OBJECT},
    [BK_KIND_DISOWN] = {do_own, AN_OBJECT},
    [BK_KIND_REMEMBER] = {do_remember, AN_OBJECT},
    [BK_KIND_RELATE] = {do_relate, AN_OBJECT},
    [BK_KIND_ANIMATE] = {bk_do_animate, AN_OBJECT},
    [BK_KIND_ACT] = {bk_do_act, ANYONE_OR_NONE},
    [BK_KIND_SAY] = {do_say, ANYONE_OR_NONE},
    [BK_KIND_SUCCEED] = {do_succeed, ANYONE_OR_NONE},
    [BK_KIND_FAIL] = {do_fail, ANYONE_OR_NONE},
};

BkProgress bk_node_enter(BkThread *thread, BkFrame *frame, const BkOp *op) {
    BkAct act = {thread->sim, thread, &thread->view, frame, op, NULL, thread->hurries ? NULL : &frame->wait};
    act.subject = bk_act_object(&act, op->on, thread->view.me);
    Subject needs = NODES[op->kind].needs;
    if (needs != ANYONE_OR_NONE && (!act.subject || (needs == AN_AGENT && !act.subject->agent)))
        return BK_FAILS;
    return NODES[op->kind].enter(&act);
}
