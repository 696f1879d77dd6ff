/* An agent's saved runs. One whose object or interaction is gone cannot even clean up: it is reported as interrupted
 * and released, with all that was inside it. */
#include "save/runs.h"

#include "save/errands.h"
#include "save/frames.h"
#include "save/names.h"
#include "save/requests.h"
#include "sim/run/blame.h"
#include "sim/run/claims.h"
#include "sim/run/endings.h"
#include "sim/run/runs.h"
#include "sim/world/errands.h"
#include "sim/world/events.h"
#include "sim/world/stock.h"

#include <stdlib.h>

/* How a run stands to the others. */
enum { BK_SAVED_END, BK_SAVED_RUNNING, BK_SAVED_PENDING, BK_SAVED_HELD };
enum { IS_FINAL = 1, HAS_ASIDE = 2 };

static uint64_t key_of(const BkRun *run) {
    return run->object ? run->object->user_key : run->aside ? run->aside->object_key : 0;
}

static void put_claim(BkWriter *w, const BkRun *run) {
    bk_put_id(w, run->object_id);
    bk_put(w, run->object != NULL);
    bk_put(w, key_of(run));
    bk_put_symbol(w, run->aside ? run->aside->object_name : 0);
    bk_put_offer(w, run->offer);
    bk_put_symbol(w, run->slot == BK_NO_INDEX ? 0 : run->offer->type->slots.items[run->slot].symbol);
    bk_put(w, run->access);
    bk_put(w, run->reserved);
    bk_put_name(w, run->reserved ? bk_program_at(w->sim->program, BK_KIND_ITEM, run->item) : NULL);
    bk_put_number(w, run->priority);
    bk_put(w, run->order);
    bk_put(w, run->first);
    bk_put_id(w, bk_rider_of(run));
    bk_put(w, run->admitted);
    bk_put(w, run->started);
    bk_put_vector(w, run->point);
    bk_put_wait(w, &run->wait);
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
    uint64_t key = bk_get_any(r);
    BkSymbol name = bk_get_symbol(r);
    if (!run->object) {
        bk_aside(sim, run)->object_key = key;
        run->aside->object_name = name;
    }
    const BkType *type = bk_find_former(r, BK_KIND_OBJECT, bk_get_symbol(r));
    BkSymbol interaction = bk_get_symbol(r), slot = bk_get_symbol(r);
    const BkOffer *offer = bk_offer_once_called(type, interaction);
    if (type && !offer)
        bk_report_dropped(r, "interaction", bk_text(sim, interaction), type->named.id);
    bool stands = offer && (had_object ? run->object && run->object->type == type : !offer->interaction->is_self) &&
                  offer->interaction->is_self == (had_object && run->object == run->agent);
    run->offer = stands ? offer : NULL;
    run->slot = stands ? find_slot(offer, slot) : BK_NO_INDEX;
    run->access = (uint32_t)bk_get_up_to(r, INT32_MAX);
    if (!stands || run->slot == BK_NO_INDEX)
        run->access = 0;
    /* One that lost its slot in an earlier load is cleaning up without, and must not be cut again by each further load.
     */
    *has_changed |= stands && offer->slot_count && run->slot == BK_NO_INDEX && (slot || !run->ending);
    run->reserved = (uint32_t)bk_get_up_to(r, BK_MAX_STOCK);
    const BkItem *item = bk_get_definition(r, BK_KIND_ITEM, NULL);
    run->item = item ? item->named.index : 0;
    run->reserved = item ? run->reserved : 0;
    run->priority = bk_get_integer(r);
    run->order = bk_get_up_to(r, sim->claims_made);
    run->first = (uint32_t)bk_get_up_to(r, INT32_MAX);
    BkObjectId rider = bk_get_any(r);
    if (rider)
        bk_aside(sim, run)->rider = rider;
    run->admitted = bk_get_flag(r);
    run->started = bk_get_flag(r);
    if (r->version == 1 && bk_get_flag(r))
        bk_blame(sim, run, (BkCause){.why = BK_WHY_GAVE_UP});
    run->point = bk_get_vector(r);
    run->wait = bk_get_wait(r);
    bk_require(r, run->phase == BK_HELD ? had_object : run->started == (run->phase >= BK_ACTING));
    bk_require(r, had_object || run->started || run->ending);
    bk_require(r, !run->started || run->admitted);
    bk_require(r, run->phase != BK_IN_LINE || run->object != run->agent || !run->agent);
    return bk_text(sim, interaction);
}

static void put_run(BkWriter *w, const BkRun *run, unsigned standing) {
    bk_put(w, standing);
    bk_put(w, run->phase);
    bk_put(w, run->ending);
    bk_put(w, run->holds);
    bk_put(w, (run->final ? IS_FINAL : 0) | (run->aside ? HAS_ASIDE : 0));
    if (run->aside)
        bk_put_aside(w, run->aside);
    bk_put(w, run->raised);
    bk_put_want(w, run->want);
    bk_put_pursuit(w, &run->pursuit);
    bk_put_misses(w, &run->tried);
    if (run->offer)
        put_claim(w, run);
    bk_put_frames(w, run->top);
    bk_put(w, 0);
}

static void report_end(BkSim *sim, const BkRun *run, BkObjectId agent, const char *interaction) {
    for (int32_t kind = run->phase == BK_HELD ? BK_EVENT_RELEASED : BK_EVENT_INTERRUPTED; kind <= BK_EVENT_RELEASED;
         kind++) {
        BkEvent *event = bk_emit(sim, kind, run->agent, NULL);
        if (!event)
            return;
        event->agent = agent;
        event->object = run->object_id;
        event->object_key = key_of(run);
        event->interaction = interaction;
        event->priority = run->priority;
        bk_event_set_request(event, run->want, run);
        if (kind == BK_EVENT_INTERRUPTED)
            bk_event_set_cause(sim, event, (BkCause){.why = BK_WHY_RELOADED});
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
    bk_require(r, run->parent ||
                      (!run->holds && run->want->from != BK_FROM_FIRST && (run->phase != BK_HELD || run->started)));
    bk_require(r, run->want->from != BK_FROM_FIRST || run->want->reason || stack->has_changed);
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

static bool is_plain_free_will(const BkWant *want) {
    return want->from == BK_FROM_FREE_WILL && want->urgency == BK_URGENCY_FREE_WILL && !want->reason && !want->object &&
           !want->target && !want->items && !want->labels && !want->interaction && !want->category && !want->count &&
           !want->resume && !want->errand;
}

static void get_run(BkReader *r, Stack *stack, unsigned standing) {
    BkSim *sim = r->sim;
    BkRun *parent = stack->agent && standing != BK_SAVED_PENDING ? stack->agent->agent->run : NULL;
    BkRun *run = bk_run_new(sim, stack->agent, parent, &bk_free_will);
    run->phase = (uint8_t)bk_get_up_to(r, BK_HELD);
    run->ending = (uint8_t)bk_get_up_to(r, BK_ENDS_INTERRUPTED);
    run->holds = bk_get_flag(r);
    uint64_t marks = bk_get_up_to(r, IS_FINAL | HAS_ASIDE);
    run->final = marks & IS_FINAL;
    if (marks & HAS_ASIDE)
        bk_get_aside(r, bk_aside(sim, run));
    if (run->ending > BK_ENDS_FINISHED && !bk_why_of(run)) /* version 1 has no causes */
        bk_blame(sim, run, (BkCause){.why = run->ending == BK_ENDS_FAILED ? BK_WHY_NODE : BK_WHY_RELOADED});
    run->raised = bk_get_flag(r);
    bk_require(r, standing != BK_SAVED_RUNNING || (run->depth < BK_MAX_NESTING && ++stack->depth <= BK_MAX_NESTING));
    BkWant want = {0};
    bool has_changed = !bk_get_want(r, &want);
    if (!is_plain_free_will(&want))
        *bk_own_want(sim, run) = want;
    run->pursuit = bk_get_pursuit(r);
    bk_get_misses(r, &run->tried);
    const char *interaction = run->phase == BK_SEEKING ? NULL : get_claim(r, run, &has_changed);
    bool is_stack = standing != BK_SAVED_PENDING && (parent || standing == BK_SAVED_RUNNING || stack->is_broken);
    bool is_lost_inside =
        is_stack && (stack->is_broken || (parent && parent->started && !parent->top && standing == BK_SAVED_RUNNING));
    bool stands = stack->agent && !is_lost_inside && (interaction ? run->offer != NULL : !has_changed);
    stands = stands && (standing == BK_SAVED_RUNNING || !has_changed);
    has_changed |=
        bk_get_frames(r, stands && run->offer ? run->offer->interaction->graph : NULL, &run->top, run->depth);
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

static void put_held(BkWriter *w, const BkObject *agent, const BkRun *holder) {
    for (const BkRun *claim = agent->agent->claims; claim; claim = claim->next_own)
        if (claim->phase == BK_HELD && claim->parent == holder)
            put_run(w, claim, BK_SAVED_HELD);
}

/* The outermost first, each followed by the claims that it holds. */
static void put_stack(BkWriter *w, const BkRun *run) {
    if (!run)
        return;
    put_stack(w, run->parent);
    put_run(w, run, BK_SAVED_RUNNING);
    put_held(w, run->agent, run);
}

void bk_put_runs(BkWriter *w, const BkObject *object) {
    if (object->agent) {
        put_held(w, object, NULL);
        put_stack(w, object->agent->run);
        if (object->agent->pending)
            put_run(w, object->agent->pending, BK_SAVED_PENDING);
    }
    bk_put(w, BK_SAVED_END);
}

void bk_get_runs(BkReader *r, BkObjectId id, BkObject *object) {
    Stack stack = {.id = id, .agent = object};
    for (unsigned standing; (standing = (unsigned)bk_get_up_to(r, BK_SAVED_HELD));)
        get_run(r, &stack, standing);
    BkAgent *agent = object ? object->agent : NULL;
    for (BkRun *run = r->version == 1 && agent && agent->pending ? agent->run : NULL; run; run = run->parent)
        if (run->ending == BK_ENDS_INTERRUPTED)
            bk_blame(r->sim, run, bk_overtaken_by(agent->pending, BK_WHY_URGENT));
    if (agent && !agent->run) {
        agent->run = agent->pending;
        agent->pending = NULL;
    } else if (agent && stack.has_changed) {
        BK_PUSH(&r->sim->pool, r->changed, object);
    }
}

static int by_order(const void *a, const void *b) {
    uint64_t x = (*(BkRun *const *)a)->order, y = (*(BkRun *const *)b)->order;
    return (x > y) - (x < y);
}

void bk_link_loaded_claims(BkReader *r) {
    if (r->claims.count)
        qsort(r->claims.items, r->claims.count, sizeof *r->claims.items, by_order);
    for (uint32_t i = 0; i < r->claims.count; i++) {
        BkRun *run = r->claims.items[i];
        const BkStock *stock = run->object && run->reserved ? bk_stock(run->object, run->item) : NULL;
        if (stock && run->object != run->agent && run->reserved > stock->count)
            run->reserved = stock->count;
        bk_claim_link(r->sim, run);
    }
    for (uint32_t i = 0; i < r->changed.count; i++) {
        /* Each run's own ending too: one inside a clean-up is spared by the cut from outside. */
        for (BkRun *run = r->changed.items[i]->agent->run; run; run = run->parent)
            bk_cut_run(r->sim, run, BK_ENDS_INTERRUPTED, (BkCause){.why = BK_WHY_RELOADED}, BK_CUT_CLEAN);
    }
}
