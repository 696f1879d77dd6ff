/* What a request or a run carries besides its own fields. */
#pragma once

#include "sim/world/world.h"

extern const BkWant bk_free_will; /* most runs are for this, and share it */

BkWant *bk_own_want(BkSim *sim, BkRun *run); /* to change it */
BkErrand *bk_errand(BkSim *sim, BkWant *want);
BkAside *bk_aside(BkSim *sim, BkRun *run);
void bk_bookmark_clear(BkSim *sim, BkBookmark *bookmark);
void bk_want_clear(BkSim *sim, BkWant *want);

static inline BkRun *bk_outermost(const BkRun *run) {
    while (run && run->parent)
        run = run->parent;
    return (BkRun *)run;
}

static inline BkWhy bk_why_of(const BkRun *run) {
    return run->aside ? run->aside->cause.why : BK_WHY_NONE;
}

static inline BkObjectId bk_rider_of(const BkRun *run) {
    return run->aside ? run->aside->rider : 0;
}

/* The bookmark from which a request would go on in this interaction, or null. */
static inline BkBookmark *bk_bookmark_at(const BkWant *want, BkObjectId object, const BkOffer *offer) {
    BkBookmark *bookmark = want->errand ? &want->errand->bookmark : NULL;
    return bookmark && bookmark->top && bookmark->object == object && bookmark->offer == offer ? bookmark : NULL;
}
