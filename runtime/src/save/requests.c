/* Saved requests, and how the search for them is going. */
#include "save/requests.h"

#include "save/errands.h"
#include "save/names.h"
#include "sim/world/errands.h"
#include "sim/world/objects.h"

enum { RESUMES = 1, HAS_ERRAND = 2 };

void bk_put_pursuit(BkWriter *w, const BkPursuit *pursuit) {
    bk_put(w, pursuit->look_at);
    bk_put(w, pursuit->since);
    bk_put(w, pursuit->blocked);
    bk_put(w, pursuit->said);
}

BkPursuit bk_get_pursuit(BkReader *r) {
    BkPursuit pursuit = {0};
    pursuit.look_at = bk_get_any(r);
    pursuit.since = bk_get_up_to(r, r->sim->tick) & BK_LAST_TICK;
    pursuit.blocked = bk_get_flag(r);
    pursuit.said = bk_get_flag(r);
    return pursuit;
}

void bk_put_misses(BkWriter *w, const BkMisses *misses) {
    bk_put(w, misses->count);
    for (uint32_t i = 0; i < misses->count; i++) {
        bk_put_id(w, misses->items[i].object);
        bk_put_offer(w, misses->items[i].offer);
        bk_put(w, misses->items[i].until);
    }
}

void bk_get_misses(BkReader *r, BkMisses *misses) {
    for (uint32_t count = bk_get_count(r); count; count--) {
        BkMiss miss = {.object = bk_get_any(r)};
        miss.offer = bk_get_offer(r);
        miss.until = bk_get_any(r);
        if (miss.offer)
            BK_PUSH(&r->sim->pool, *misses, miss);
    }
}

void bk_put_want(BkWriter *w, const BkWant *want) {
    bk_put_name(w, want->reason);
    bk_put_id(w, want->object);
    bk_put_symbol(w, want->interaction);
    bk_put_id(w, want->target);
    bk_put_symbol(w, want->items ? want->items->text : 0);
    bk_put_symbol(w, want->labels ? want->labels->text : 0);
    bk_put_symbol(w, want->category);
    bk_put(w, want->count);
    bk_put_number(w, want->urgency);
    bk_put(w, want->from);
    bk_put(w, (want->resume ? RESUMES : 0) | (want->errand ? HAS_ERRAND : 0));
    bk_put(w, want->errand ? want->errand->thens.count : 0);
    for (uint32_t i = 0; want->errand && i < want->errand->thens.count; i++)
        bk_put_name(w, want->errand->thens.items[i]);
    if (want->errand)
        bk_put_errand(w, want->errand);
}

bool bk_get_want(BkReader *r, BkWant *want) {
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
    want->from = (BkFrom)bk_get_up_to(r, BK_FROM_INVITATION);
    bk_require(r, want->from != BK_FROM_FREE_WILL || (!want->reason && !want->object));
    uint64_t marks = bk_get_up_to(r, RESUMES | HAS_ERRAND);
    want->resume = marks & RESUMES && !is_gone;
    for (uint32_t count = bk_get_count(r); count; count--) {
        const BkReason *reason = bk_get_definition(r, BK_KIND_REASON, NULL);
        BkErrand *errand = bk_errand(sim, want);
        if (reason)
            BK_PUSH(&sim->pool, errand->thens, reason);
    }
    if (marks & HAS_ERRAND)
        bk_get_errand(r, bk_errand(sim, want));
    return !is_gone;
}

void bk_put_queue(BkWriter *w, const BkMind *mind) {
    bk_put(w, mind ? mind->queue.count : 0);
    for (uint32_t i = 0; mind && i < mind->queue.count; i++) {
        bk_put_want(w, &mind->queue.items[i].want);
        bk_put_pursuit(w, &mind->queue.items[i].pursuit);
        bk_put_id(w, mind->queue.items[i].pusher);
        bk_put(w, mind->queue.items[i].pusher_run);
    }
}

void bk_get_queue(BkReader *r, BkObject *agent) {
    for (uint32_t count = (uint32_t)bk_get_up_to(r, BK_MAX_QUEUE); count; count--) {
        BkQueued request = {0};
        bool is_kept = bk_get_want(r, &request.want);
        bk_require(r, request.want.from != BK_FROM_FIRST && !(request.want.errand && request.want.errand->job));
        request.pursuit = bk_get_pursuit(r);
        request.pusher = bk_get_any(r);
        request.pusher_run = bk_get_any(r);
        BkMind *mind = agent && is_kept ? bk_mind(r->sim, agent) : NULL;
        if (mind)
            BK_PUSH(&r->sim->pool, mind->queue, request);
    }
}
