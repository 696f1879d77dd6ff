/* Going on with an interrupted request where it left off. */
#include "sim/run/bookmarks.h"

#include "sim/body/postures.h"
#include "sim/body/walks.h"
#include "sim/world/errands.h"
#include "sim/world/pose.h"

#include <string.h>

#define AWAY 0.5 /* how far from where it stood an agent may go on */

bool bk_resumes(const BkRun *root, BkWhy why) {
    return root->want->resume || (root->want->from == BK_FROM_THEN && why == BK_WHY_URGENT);
}

static BkStint *stint_of(const BkErrand *errand, const BkFrame *frame) {
    for (uint32_t i = 0; errand && i < errand->stints.count; i++)
        if (errand->stints.items[i].shape == frame->graph->shape &&
            errand->stints.items[i].node == frame->graph->ops[frame->node].id)
            return &errand->stints.items[i];
    return NULL;
}

static void note_stint(BkSim *sim, BkErrand *errand, const BkFrame *frame, uint64_t left) {
    BkStint *stint = stint_of(errand, frame);
    uint64_t before = stint && stint->credit == BK_CREDIT_IN_USE ? stint->spent : 0;
    BkStint now = {frame->graph->shape, frame->graph->ops[frame->node].id, BK_CREDIT_NONE,
                   before + sim->tick - frame->began, left};
    if (stint)
        *stint = now;
    else
        BK_PUSH(&sim->pool, errand->stints, now);
}

static bool is_timed(const BkFrame *frame) {
    BkKindId kind = frame->node == BK_NO_NODE ? BK_KIND_NONE : frame->graph->ops[frame->node].kind;
    return frame->wait.kind == BK_WAIT_TIME && frame->wait.deadline != BK_NEVER &&
           (kind == BK_KIND_WAIT || kind == BK_KIND_SATISFY);
}

void bk_end_stint(BkThread *thread, bool is_complete) {
    BkRun *run = thread->run, *root = bk_outermost(run);
    if (!run || !bk_resumes(root, BK_WHY_URGENT) || root->ending || !is_timed(run->top))
        return;
    BkStint *stint = stint_of(root->want->errand, run->top);
    if (is_complete && run == root)
        note_stint(thread->sim, bk_errand(thread->sim, bk_own_want(thread->sim, root)), run->top, 0);
    else if (stint)
        *stint = (BkStint){.shape = stint->shape, .node = stint->node};
}

uint64_t bk_ticks_left(const BkThread *thread, uint64_t ticks, double *share) {
    const BkRun *root = bk_outermost(thread->run);
    BkStint *stint = root && !root->ending ? stint_of(root->want->errand, thread->run->top) : NULL;
    *share = 1;
    if (!stint || stint->credit != BK_CREDIT_OPEN || !stint->spent || !ticks)
        return ticks;
    stint->credit = BK_CREDIT_IN_USE;
    ticks = stint->left ? stint->left : ticks > stint->spent ? ticks - stint->spent : 0;
    *share = (double)ticks / (double)(ticks + stint->spent);
    return ticks;
}

/* What a clean-up has undone, or a held claim has lost, cannot be gone on from. */
static bool can_go_on(const BkRun *root) {
    if (root->offer->interaction->gather)
        return false;
    for (const BkFrame *frame = root->top; frame; frame = frame->caller)
        if (frame->graph->cleanup != BK_NO_NODE || frame->cut || frame->node == BK_NO_NODE)
            return false;
    for (const BkRun *claim = root->agent->agent->claims; claim; claim = claim->next_own)
        if (claim->phase == BK_HELD && claim->parent == root)
            return false;
    return true;
}

static BkFrame *copy_frames(BkSim *sim, const BkFrame *frame) {
    if (!frame)
        return NULL;
    BkFrame *copy = bk_pool_take(&sim->pool, 1, bk_frame_size(frame->graph));
    *copy = (BkFrame){.caller = copy_frames(sim, frame->caller),
                      .graph = frame->graph,
                      .node = frame->node,
                      .depth = frame->depth,
                      .state = frame->state,
                      .used = frame->used};
    memcpy(copy->locals, frame->locals, frame->graph->locals.count * sizeof(BkCell));
    return copy;
}

void bk_set_bookmark(BkSim *sim, BkRun *root) {
    BkErrand *errand = bk_errand(sim, bk_own_want(sim, root));
    const BkObject *agent = root->agent;
    if (!root->offer || !root->object || (!root->top && errand->bookmark.object))
        return;
    bool is_returning = root->top && root->wait.kind; /* to the spot of its last bookmark */
    const BkFrame *waiting = agent->agent->run->top;
    if (waiting && is_timed(waiting) && !waiting->cleanup_deadline)
        note_stint(sim, errand, waiting, waiting->wait.deadline > sim->tick ? waiting->wait.deadline - sim->tick : 1);
    BkBookmark bookmark = {.object = root->object_id,
                           .offer = root->offer,
                           .top = can_go_on(root) ? copy_frames(sim, root->top) : NULL,
                           .stood = is_returning ? errand->bookmark.stood : bk_origin(sim, agent),
                           .reserved = root->reserved,
                           .was_mounted = is_returning ? errand->bookmark.was_mounted
                                                       : agent->agent->mounted_on == root->object_id};
    if (bookmark.top && (bookmark.top->state == BK_FRAME_WAITING || bookmark.top->state == BK_FRAME_CALLING))
        bookmark.top->state = BK_FRAME_ENTERING;
    bk_bookmark_clear(sim, &errand->bookmark);
    errand->bookmark = bookmark;
}

/* Only a graph that has walked off by itself has a spot to return to. */
static bool has_walked_off(const BkFrame *top) {
    BkKindId now = top->graph->ops[top->node].kind;
    for (const BkFrame *frame = top; frame && now != BK_KIND_GO && now != BK_KIND_USE && now != BK_KIND_FIND_BEST;
         frame = frame->caller)
        for (uint32_t i = 0; i < frame->graph->op_count; i++)
            if (frame->graph->ops[i].kind == BK_KIND_GO)
                return true;
    return false;
}

bool bk_open_bookmark(BkSim *sim, BkRun *run) {
    BkErrand *errand = run->want->errand;
    if (!errand || !errand->bookmark.object)
        return false;
    BkBookmark *bookmark = bk_bookmark_at(run->want, run->object_id, run->offer);
    for (uint32_t i = 0; i < errand->stints.count; i++) {
        BkStint *stint = &errand->stints.items[i];
        stint->credit = !bookmark || stint->left ? BK_CREDIT_OPEN : BK_CREDIT_NONE;
        stint->left = bookmark ? stint->left : 0;
    }
    if (!bookmark) {
        bk_bookmark_clear(sim, &errand->bookmark);
        return false;
    }
    run->top = bookmark->top;
    bookmark->top = NULL;
    bookmark->object = 0;
    if (bookmark->was_mounted)
        bk_mount(sim, &run->wait, run->agent, run->agent, run);
    else if (has_walked_off(run->top) && bk_distance(bookmark->stood, bk_origin(sim, run->agent)) > AWAY)
        bk_walk(sim, &run->wait, run->agent, run->agent, bookmark->stood, 0);
    return true;
}
