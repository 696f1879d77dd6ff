/* Saved graphs under way. One that has changed shape is cut, and so runs the new graph's clean-up. */
#include "save/frames.h"

#include "save/errands.h"
#include "save/names.h"
#include "sim/run/graph.h"
#include "sim/world/needs.h"

enum { HAS_CHASE = 8 }; /* added to its state */

void bk_put_wait(BkWriter *w, const BkWait *wait) {
    bk_put(w, wait->kind);
    if (!wait->kind)
        return;
    bk_put(w, wait->deadline);
    bk_put_token(w, wait->token);
    bk_put_id(w, wait->subject);
}

BkWait bk_get_wait(BkReader *r) {
    BkWait wait = {.kind = (BkWaitKind)bk_get_up_to(r, BK_WAIT_MEETING)};
    if (wait.kind) {
        wait.deadline = bk_get_any(r);
        wait.token = bk_get_any(r);
        wait.subject = bk_get_any(r);
    }
    return wait;
}

/* The outermost first, each behind a 1. */
void bk_put_frames(BkWriter *w, const BkFrame *frame) {
    if (!frame)
        return;
    bk_put_frames(w, frame->caller);
    bk_put(w, 1);
    bk_put_fixed(w, frame->graph->shape, 8);
    bk_put_symbol(w, frame->node == BK_NO_NODE ? 0 : frame->graph->ops[frame->node].id);
    bk_put(w, frame->state | (frame->chase ? HAS_CHASE : 0));
    if (frame->chase)
        bk_put_chase(w, frame->chase);
    bk_put(w, frame->cut);
    bk_put(w, frame->cleanup_deadline);
    bk_put(w, frame->began);
    bk_put(w, frame->poll_at);
    bk_put_id(w, frame->used);
    bk_put_wait(w, &frame->wait);
    const BkObject *subject = bk_object(w->sim, frame->wait.subject);
    bk_put(w, subject ? frame->boosts.count : 0);
    for (uint32_t i = 0; subject && i < frame->boosts.count; i++) {
        bk_put_name(w, subject->type->needs.items[frame->boosts.items[i].level].need);
        bk_put_number(w, frame->boosts.items[i].amount);
        bk_put_number(w, frame->boosts.items[i].rate);
    }
    bk_put_variables(w, &frame->graph->locals, frame->locals);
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
    uint64_t state = bk_get_any(r);
    bk_require(r, state <= BK_FRAME_FAILED || state == (BK_FRAME_WAITING | HAS_CHASE));
    frame->state = (uint8_t)(state % HAS_CHASE);
    if (state & HAS_CHASE)
        bk_get_chase(r, frame->chase = BK_TAKE(&r->sim->pool, BkChase));
    frame->cut = (uint8_t)bk_get_up_to(r, BK_CUT_SKIP);
    frame->cleanup_deadline = bk_get_any(r);
    frame->began = bk_get_any(r);
    frame->poll_at = bk_get_any(r);
    frame->used = bk_get_any(r);
    frame->wait = bk_get_wait(r);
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
    bool was_cut_before = !node && frame->cut; /* by an earlier load, and still waits for a run inside it to clean up */
    if ((frame->node == BK_NO_NODE && !was_cut_before) || shape != graph->shape) {
        frame->cut = frame->cut ? frame->cut : BK_CUT_CLEAN;
        *has_changed = true;
    }
    return frame->node != BK_NO_NODE && graph->ops[index].kind == BK_KIND_CALL ? graph->ops[index].graph : NULL;
}

bool bk_get_frames(BkReader *r, const BkGraph *graph, BkFrame **top, uint32_t depth) {
    bool has_changed = false;
    for (; bk_get_flag(r); depth++) {
        bk_require(r, depth < BK_MAX_NESTING && (!*top || (*top)->state == BK_FRAME_CALLING));
        graph = get_frame(r, graph, top, depth, &has_changed);
    }
    return has_changed;
}
