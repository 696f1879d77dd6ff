/* What a request or a run carries besides its own fields. */
#include "sim/world/errands.h"

const BkWant bk_free_will = {.from = BK_FROM_FREE_WILL, .urgency = BK_URGENCY_FREE_WILL};

BkWant *bk_own_want(BkSim *sim, BkRun *run) {
    if (run->want == &bk_free_will)
        run->want = memcpy(BK_TAKE(&sim->pool, BkWant), &bk_free_will, sizeof bk_free_will);
    return (BkWant *)run->want;
}

BkErrand *bk_errand(BkSim *sim, BkWant *want) {
    if (!want->errand)
        want->errand = BK_TAKE(&sim->pool, BkErrand);
    return want->errand;
}

BkAside *bk_aside(BkSim *sim, BkRun *run) {
    if (!run->aside)
        run->aside = BK_TAKE(&sim->pool, BkAside);
    return run->aside;
}

void bk_bookmark_clear(BkSim *sim, BkBookmark *bookmark) {
    for (BkFrame *frame = bookmark->top, *caller; frame; frame = caller) {
        caller = frame->caller;
        bk_pool_give(&sim->pool, frame, 1, bk_frame_size(frame->graph));
    }
    *bookmark = (BkBookmark){0};
}

void bk_want_clear(BkSim *sim, BkWant *want) {
    BkErrand *errand = want->errand;
    if (!errand)
        return;
    bk_bookmark_clear(sim, &errand->bookmark);
    BK_GIVE_LIST(&sim->pool, errand->thens);
    BK_GIVE_LIST(&sim->pool, errand->stints);
    BK_GIVE(&sim->pool, errand);
    want->errand = NULL;
}
