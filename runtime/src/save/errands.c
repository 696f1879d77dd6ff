/* What few saved requests and runs have: handles, bookmarks, causes and chases. */
#include "save/errands.h"

#include "save/frames.h"
#include "save/names.h"
#include "sim/world/errands.h"

static void put_bookmark(BkWriter *w, const BkBookmark *bookmark) {
    bk_put_vector(w, bookmark->stood);
    bk_put(w, bookmark->was_mounted);
    bk_put_id(w, bookmark->object);
    if (!bookmark->object)
        return;
    bk_put_offer(w, bookmark->offer);
    bk_put(w, bookmark->reserved);
    bk_put_frames(w, bookmark->top);
    bk_put(w, 0);
}

static bool can_be_opened(const BkFrame *top) {
    for (const BkFrame *frame = top; frame; frame = frame->caller)
        if (frame->cut || frame->cleanup_deadline || frame->state == BK_FRAME_WAITING || top->state == BK_FRAME_CALLING)
            return false;
    return true;
}

/* A graph that has changed starts again. */
static void get_bookmark(BkReader *r, BkBookmark *bookmark) {
    bookmark->stood = bk_get_vector(r);
    bookmark->was_mounted = bk_get_flag(r);
    bookmark->object = bk_get_any(r);
    if (!bookmark->object)
        return;
    bookmark->offer = bk_get_offer(r);
    bookmark->reserved = (uint32_t)bk_get_up_to(r, BK_MAX_STOCK);
    bool has_changed =
        bk_get_frames(r, bookmark->offer ? bookmark->offer->interaction->graph : NULL, &bookmark->top, 0);
    bk_require(r, has_changed || can_be_opened(bookmark->top));
    if (!has_changed && bookmark->offer)
        return;
    BkBookmark kept = {.object = bookmark->offer ? bookmark->object : 0, .offer = bookmark->offer};
    bk_bookmark_clear(r->sim, bookmark);
    *bookmark = kept;
}

void bk_put_errand(BkWriter *w, const BkErrand *errand) {
    bk_put_token(w, errand->order);
    bk_put_token(w, errand->job);
    bk_put_name(w, errand->trigger ? errand->trigger->wish.reason : NULL);
    bk_put(w, errand->trigger ? errand->trigger->index : 0);
    bk_put(w, errand->trigger ? errand->lapses_at : 0);
    put_bookmark(w, &errand->bookmark);
    bk_put(w, errand->stints.count);
    for (uint32_t i = 0; i < errand->stints.count; i++) {
        const BkStint *stint = &errand->stints.items[i];
        bk_put_fixed(w, stint->shape, 8);
        bk_put_symbol(w, stint->node);
        bk_put(w, stint->credit);
        bk_put(w, stint->spent);
        bk_put(w, stint->left);
    }
}

void bk_get_errand(BkReader *r, BkErrand *errand) {
    errand->order = bk_get_up_to(r, r->sim->tokens);
    errand->job = bk_get_up_to(r, r->sim->tokens);
    const BkReason *reason = bk_get_definition(r, BK_KIND_REASON, NULL);
    uint64_t trigger = bk_get_any(r);
    errand->trigger = reason && trigger < reason->triggers.count ? &reason->triggers.items[trigger] : NULL;
    errand->lapses_at = bk_get_any(r);
    get_bookmark(r, &errand->bookmark);
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkStint stint = {.shape = bk_get_fixed(r, 8)};
        stint.node = bk_get_symbol(r);
        stint.credit = (BkCredit)bk_get_up_to(r, BK_CREDIT_IN_USE);
        stint.spent = bk_get_any(r) & (UINT64_MAX >> 12);
        stint.left = bk_get_any(r) & (UINT64_MAX >> 12);
        BK_PUSH(&r->sim->pool, errand->stints, stint);
    }
}

void bk_put_chase(BkWriter *w, const BkChase *chase) {
    bk_put_id(w, chase->quarry);
    bk_put_vector(w, chase->offset);
    bk_put_vector(w, chase->goal);
    bk_put(w, chase->has_moved);
    bk_put_vector(w, chase->counted_to);
    bk_put_number(w, chase->walked);
}

void bk_get_chase(BkReader *r, BkChase *chase) {
    chase->quarry = bk_get_any(r);
    chase->offset = bk_get_vector(r);
    chase->goal = bk_get_vector(r);
    chase->has_moved = bk_get_flag(r);
    chase->counted_to = bk_get_vector(r);
    chase->walked = bk_get_number(r, HUGE_VAL);
}

void bk_put_aside(BkWriter *w, const BkAside *aside) {
    const BkCause *cause = &aside->cause;
    bk_put_text(w, bk_why_word(cause->why));
    bk_put_symbol(w, cause->text);
    bk_put_symbol(w, cause->graph);
    bk_put_symbol(w, cause->node);
    bk_put_symbol(w, cause->field);
    bk_put_symbol(w, cause->by);
    bk_put_id(w, cause->holder);
    bk_put_chase(w, &aside->chase);
    bk_put(w, aside->repeats_first);
}

void bk_get_aside(BkReader *r, BkAside *aside) {
    BkCause *cause = &aside->cause;
    cause->why = bk_why_called(bk_get_text(r));
    cause->text = bk_get_symbol(r);
    cause->graph = bk_get_symbol(r);
    cause->node = bk_get_symbol(r);
    cause->field = bk_get_symbol(r);
    cause->by = bk_get_symbol(r);
    cause->holder = bk_get_any(r);
    bk_get_chase(r, &aside->chase);
    aside->repeats_first = bk_get_flag(r);
}
