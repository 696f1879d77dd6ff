/* Loading what is under way: threads, queues and runs.
 *
 * A graph that has changed shape is cut, and so runs the new graph's clean-up. A run whose object or interaction is
 * gone cannot even do that: it is reported as interrupted and released, with all that was inside it. */
#include "save/reader.h"

#include <stdlib.h>

static BkWait get_wait(BkReader *r) {
    BkWait wait = {.kind = (BkWaitKind)bk_get_up_to(r, BK_WAIT_DISMOUNT)};
    if (wait.kind) {
        wait.deadline = bk_get_any(r);
        wait.token = bk_get_any(r);
        wait.subject = bk_get_any(r);
    }
    return wait;
}

static void get_boosts(BkReader *r, BkFrame *frame) {
    const BkObject *subject = bk_object(r->sim, frame->wait.subject);
    for (uint32_t count = bk_get_count(r); count; count--) {
        bk_require(r, frame->wait.kind == BK_WAIT_TIME);
        const BkNeed *need = bk_get_definition(r, BK_KIND_NEED, NULL);
        BkBoost boost = {.level = subject && need ? bk_level_of(subject->type, need) : BK_NO_INDEX};
        boost.amount = bk_get_number(r, 1e15);
        boost.rate = bk_get_number(r, 1e15);
        if (boost.level != BK_NO_INDEX)
            BK_PUSH(&r->sim->pool, frame->boosts, boost);
    }
}

/* Pushes the frame on `*top`, unless `graph` is null. Returns the graph that its node calls, if any. */
static const BkGraph *get_frame(BkReader *r, const BkGraph *graph, BkFrame **top, uint32_t depth, bool *has_changed) {
    BkFrame nothing = {0}, *frame = graph ? bk_frame_new(r->sim, graph, *top, depth) : &nothing;
    uint64_t shape = bk_get_fixed(r, 8);
    BkSymbol node = bk_get_symbol(r);
    frame->state = (BkFrameState)bk_get_up_to(r, BK_FRAME_FAILED);
    frame->cut = (BkCut)bk_get_up_to(r, BK_CUT_SKIP);
    frame->cleanup_deadline = bk_get_any(r);
    frame->began = bk_get_any(r);
    frame->poll_at = bk_get_any(r);
    frame->used = bk_get_any(r);
    frame->wait = get_wait(r);
    bk_require(r, (frame->state == BK_FRAME_WAITING) == (frame->wait.kind != BK_WAIT_NONE));
    get_boosts(r, frame);
    bk_get_variables(r, graph ? &graph->locals : NULL, frame->locals, NULL);
    if (!graph) {
        bk_frame_stop_waiting(r->sim, frame, false);
        *has_changed = true;
        return NULL;
    }
    *top = frame;
    uint32_t index = 0;
    while (index < graph->op_count && graph->ops[index].id != node)
        index++;
    frame->node = index < graph->op_count ? index : BK_NO_NODE;
    if (frame->node == BK_NO_NODE || shape != graph->shape) {
        frame->cut = frame->cut ? frame->cut : BK_CUT_CLEAN;
        *has_changed = true;
    }
    return frame->node != BK_NO_NODE && graph->ops[index].kind == BK_KIND_CALL ? graph->ops[index].graph : NULL;
}

/* Returns whether any of them has changed or is gone. */
static bool get_frames(BkReader *r, const BkGraph *graph, BkFrame **top, uint32_t depth) {
    bool has_changed = false;
    for (; bk_get_flag(r); depth++) {
        bk_require(r, depth < BK_MAX_NESTING && (!*top || (*top)->state == BK_FRAME_CALLING));
        graph = get_frame(r, graph, top, depth, &has_changed);
    }
    return has_changed;
}

/* False if its reason is gone. */
static bool get_want(BkReader *r, BkWant *want) {
    BkSim *sim = r->sim;
    bool is_gone;
    want->reason = bk_get_definition(r, BK_KIND_REASON, &is_gone);
    want->object = bk_get_any(r);
    want->interaction = bk_get_symbol(r);
    const BkObject *object = bk_object(sim, want->object);
    const BkOffer *offer = object ? bk_offer_once_called(object->type, want->interaction) : NULL;
    want->interaction = offer ? offer->interaction->symbol : want->interaction;
    want->target = bk_get_any(r);
    want->items = bk_intern_labels(sim, bk_get_text(r));
    want->labels = bk_intern_labels(sim, bk_get_text(r));
    want->category = bk_get_symbol(r);
    want->count = (uint32_t)bk_get_up_to(r, BK_MAX_STOCK);
    want->urgency = bk_get_integer(r);
    want->from = (BkFrom)bk_get_up_to(r, BK_FROM_USE);
    want->resume = bk_get_flag(r) && !is_gone;
    for (uint32_t count = bk_get_count(r); count; count--) {
        const BkReason *reason = bk_get_definition(r, BK_KIND_REASON, NULL);
        if (reason)
            BK_PUSH(&sim->pool, want->thens, reason);
    }
    return !is_gone;
}

static void get_queue(BkReader *r, BkObject *agent) {
    for (uint32_t count = (uint32_t)bk_get_up_to(r, BK_MAX_QUEUE); count; count--) {
        BkQueued request = {0};
        bool is_kept = get_want(r, &request.want);
        request.pursuit = bk_get_pursuit(r);
        request.pusher = bk_get_any(r);
        request.pusher_run = bk_get_any(r);
        BkMind *mind = agent && is_kept ? bk_mind(r->sim, agent) : NULL;
        if (mind)
            BK_PUSH(&r->sim->pool, mind->queue, request);
    }
}

static uint32_t find_slot(const BkOffer *offer, BkSymbol name) {
    uint32_t former = BK_NO_INDEX;
    for (uint32_t i = 0; i < offer->slot_count; i++) {
        const BkSlot *slot = &offer->type->slots.items[offer->slots[i]];
        if (slot->symbol == name)
            return offer->slots[i];
        former = bk_labels_have(slot->was, name) ? offer->slots[i] : former;
    }
    return former;
}

/* Leaves `offer` null if the claim cannot stand. Returns the interaction's saved id. */
static const char *get_claim(BkReader *r, BkRun *run, bool *has_changed) {
    BkSim *sim = r->sim;
    run->object_id = bk_get_any(r);
    bool had_object = bk_get_flag(r);
    run->object = had_object ? bk_object(sim, run->object_id) : NULL;
    run->object_key = bk_get_any(r);
    run->object_name = bk_get_symbol(r);
    const BkType *type = bk_program_find_former(sim->program, BK_KIND_OBJECT, bk_get_text(r));
    BkSymbol interaction = bk_get_symbol(r), slot = bk_get_symbol(r);
    const BkOffer *offer = bk_offer_once_called(type, interaction);
    if (type && !offer)
        bk_report_dropped(r, "interaction", bk_text(sim, interaction), type->named.id);
    bool stands = offer && (had_object ? run->object && run->object->type == type : !offer->interaction->is_self) &&
                  offer->interaction->is_self == (had_object && run->object == run->agent);
    run->offer = stands ? offer : NULL;
    run->slot = stands ? find_slot(offer, slot) : BK_NO_INDEX;
    run->access = (uint32_t)bk_get_up_to(r, INT32_MAX);
    if (!stands || run->slot == BK_NO_INDEX || run->access >= offer->type->slots.items[run->slot].access.count)
        run->access = 0;
    *has_changed |= stands && offer->slot_count && run->slot == BK_NO_INDEX;
    run->reserved = (uint32_t)bk_get_up_to(r, BK_MAX_STOCK);
    const BkItem *item = bk_get_definition(r, BK_KIND_ITEM, NULL);
    run->item = item ? item->named.index : 0;
    run->reserved = item ? run->reserved : 0;
    run->priority = bk_get_integer(r);
    run->order = bk_get_up_to(r, sim->claims_made);
    run->first = (uint32_t)bk_get_up_to(r, INT32_MAX);
    run->rider = bk_get_any(r);
    run->admitted = bk_get_flag(r);
    run->started = bk_get_flag(r);
    run->gave_up = bk_get_flag(r);
    run->point = bk_get_vector(r);
    run->wait = get_wait(r);
    bk_require(r, run->started == (run->phase >= BK_ACTING) && (had_object || (run->started && run->phase != BK_HELD)));
    bk_require(r, !run->started || run->admitted);
    bk_require(r, run->phase != BK_IN_LINE || run->object != run->agent || !run->agent);
    return bk_text(sim, interaction);
}

static void report_end(BkSim *sim, const BkRun *run, BkObjectId agent, const char *interaction) {
    for (int32_t kind = run->phase == BK_HELD ? BK_EVENT_RELEASED : BK_EVENT_INTERRUPTED; kind <= BK_EVENT_RELEASED;
         kind++) {
        BkEvent *event = bk_emit(sim, kind, run->agent, NULL);
        if (!event)
            return;
        event->agent = agent;
        event->object = run->object_id;
        event->object_key = run->object_key;
        event->interaction = interaction;
        event->reason = run->want.reason ? run->want.reason->named.id : NULL;
        event->priority = run->priority;
    }
}

/* One agent's runs, as they are read. */
typedef struct Stack {
    BkObjectId id;
    BkObject *agent; /* null if it is gone */
    bool is_broken;  /* a run was dropped, and so is all that follows inside it */
    bool has_changed;
    uint32_t depth;
} Stack;

static bool can_have_run_inside(const BkRun *run) {
    return run->top ? run->top->state == BK_FRAME_CALLING : run->phase == BK_PREPARING;
}

static void place_run(BkReader *r, Stack *stack, BkRun *run, unsigned standing) {
    BkAgent *agent = stack->agent->agent;
    bk_require(r, !agent->pending && (standing == BK_SAVED_HELD) == (run->phase == BK_HELD));
    bk_require(r, !run->holds || run->parent);
    bk_require(r, !run->top || run->phase == BK_ACTING);
    bk_require(r, run->phase != BK_LEAVING || run->ending);
    bk_require(r, run->ending != BK_ENDS_FINISHED || run->started);
    if (standing == BK_SAVED_PENDING) {
        bk_require(r, run->phase == BK_PREPARING && !run->wait.kind);
        agent->pending = run;
    } else if (standing == BK_SAVED_RUNNING) {
        bk_require(r, !run->parent || stack->has_changed || can_have_run_inside(run->parent));
        agent->run = run;
    }
    if (run->offer)
        BK_PUSH(&r->sim->pool, r->claims, run);
}

static void get_run(BkReader *r, Stack *stack, unsigned standing) {
    BkSim *sim = r->sim;
    BkRun *parent = stack->agent && standing != BK_SAVED_PENDING ? stack->agent->agent->run : NULL;
    BkRun *run = bk_run_new(sim, stack->agent, parent, &(BkWant){0});
    run->phase = (BkPhase)bk_get_up_to(r, BK_HELD);
    run->ending = (BkEnding)bk_get_up_to(r, BK_ENDS_INTERRUPTED);
    run->holds = bk_get_flag(r);
    run->final = bk_get_flag(r);
    run->raised = bk_get_flag(r);
    bk_require(r, standing != BK_SAVED_RUNNING || (run->depth < BK_MAX_NESTING && ++stack->depth <= BK_MAX_NESTING));
    bool has_changed = !get_want(r, &run->want);
    run->pursuit = bk_get_pursuit(r);
    bk_get_misses(r, &run->tried);
    const char *interaction = run->phase == BK_SEEKING ? NULL : get_claim(r, run, &has_changed);
    bool is_stack = standing != BK_SAVED_PENDING && (parent || standing == BK_SAVED_RUNNING || stack->is_broken);
    bool is_lost_inside =
        is_stack && (stack->is_broken || (parent && parent->started && !parent->top && standing == BK_SAVED_RUNNING));
    bool stands = stack->agent && !is_lost_inside && (interaction ? run->offer != NULL : !has_changed);
    stands = stands && (standing == BK_SAVED_RUNNING || !has_changed);
    has_changed |= get_frames(r, stands && run->offer ? run->offer->interaction->graph : NULL, &run->top, run->depth);
    stack->has_changed |= is_stack && (has_changed || !stands);
    if (stands) {
        place_run(r, stack, run, standing);
        return;
    }
    stack->is_broken |= standing == BK_SAVED_RUNNING;
    bk_wait_abandon(sim, &run->wait);
    if (interaction)
        report_end(sim, run, stack->id, interaction);
    bk_run_free(sim, run);
}

static void get_own_thread(BkReader *r, BkObject *object) {
    BkSim *sim = r->sim;
    BkExtra nothing = {0}, *extra = object && object->extra ? object->extra : &nothing;
    bk_poke(sim, object);
    extra->stage = (BkStage)bk_get_up_to(r, BK_STAGE_MAIN);
    extra->start_at = bk_get_any(r);
    const BkGraph *graph = extra != &nothing && extra->stage ? bk_stage_graph(sim, object) : NULL;
    if (get_frames(r, graph, &extra->top, 0))
        bk_cut_frames(extra->top, BK_CUT_CLEAN);
    if (!graph)
        extra->stage = object && object->type && object->type->main ? BK_STAGE_MAIN : BK_STAGE_DONE;
}

bool bk_load_threads(BkReader *r) {
    BkObjectId id = bk_get_any(r);
    bk_require(r, !id || id > r->last_id);
    r->last_id = id;
    BkObject *object = id ? bk_object(r->sim, id) : &r->sim->script;
    get_own_thread(r, object);
    Stack stack = {.id = id, .agent = object && object->agent ? object : NULL};
    get_queue(r, stack.agent);
    for (unsigned standing; (standing = (unsigned)bk_get_up_to(r, BK_SAVED_HELD));)
        get_run(r, &stack, standing);
    BkAgent *agent = stack.agent ? stack.agent->agent : NULL;
    if (agent && !agent->run) {
        agent->run = agent->pending;
        agent->pending = NULL;
    } else if (agent && stack.has_changed) {
        BK_PUSH(&r->sim->pool, r->changed, stack.agent);
    }
    return id;
}

static int by_order(const void *a, const void *b) {
    uint64_t x = (*(BkRun *const *)a)->order, y = (*(BkRun *const *)b)->order;
    return (x > y) - (x < y);
}

void bk_link_loaded_claims(BkReader *r) {
    if (r->claims.count)
        qsort(r->claims.items, r->claims.count, sizeof *r->claims.items, by_order);
    for (uint32_t i = 0; i < r->claims.count; i++)
        bk_claim_link(r->sim, r->claims.items[i]);
    for (uint32_t i = 0; i < r->changed.count; i++) {
        /* Each run's own ending too: one inside a clean-up is spared by the cut from outside. */
        for (BkRun *run = r->changed.items[i]->agent->run; run; run = run->parent)
            bk_cut_run(r->sim, run, BK_ENDS_INTERRUPTED, BK_CUT_CLEAN);
    }
}
