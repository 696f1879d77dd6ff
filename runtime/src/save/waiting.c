/* The sections of who waits for which object, of lockouts, and of what has let an agent down once. */
#include "save/names.h"
#include "save/requests.h"
#include "save/sections.h"
#include "sim/search/waiters.h"
#include "sim/world/objects.h"
#include "sim/world/occupancy.h"

static void put_waiters(BkWriter *w) {
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *agent = sim->by_age.items[i];
        const BkWaiter *waiter = agent && agent->agent ? agent->agent->waiter : NULL;
        if (!waiter)
            continue;
        bk_put_id(w, agent->id);
        bk_put_id(w, waiter->object->id);
        bk_put_offer(w, waiter->offer);
        bk_put_name(w, waiter->reason);
        bk_put_number(w, waiter->urgency);
        bk_put(w, waiter->since);
        bk_put(w, waiter->kept_until);
        bk_put(w, waiter->kept_slot);
        bk_put(w, waiter->has_declined);
    }
    bk_put_end(w);
}

static void get_waiters(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        bool is_gone;
        BkWaiter waiter = {.agent = bk_object(r->sim, id), .object = bk_object(r->sim, bk_get_any(r))};
        waiter.offer = bk_get_offer(r);
        waiter.reason = bk_get_definition(r, BK_KIND_REASON, &is_gone);
        waiter.urgency = bk_get_integer(r);
        waiter.since = bk_get_any(r);
        waiter.kept_until = bk_get_up_to(r, r->sim->tick + 1);
        waiter.kept_slot = (uint32_t)bk_get_up_to(r, UINT32_MAX);
        waiter.has_declined = bk_get_flag(r);
        if (waiter.agent && waiter.agent->agent && !waiter.agent->agent->waiter && waiter.object && waiter.offer &&
            waiter.offer->type == waiter.object->type && !is_gone)
            bk_waiter_add(r->sim, waiter);
    }
}

const BkSection bk_waiters_section = {put_waiters, get_waiters, NULL};

static void put_misses(BkWriter *w) {
    static const BkMisses NONE = {0};
    const BkSim *sim = w->sim;
    for (uint32_t i = 0; i < sim->by_age.count; i++) {
        const BkObject *object = sim->by_age.items[i];
        const BkMisses *lockouts = object && object->extra ? &object->extra->lockouts : &NONE;
        const BkMisses *letdowns =
            object && object->agent && object->agent->mind ? &object->agent->mind->letdowns : &NONE;
        if (!object || (!lockouts->count && !letdowns->count))
            continue;
        bk_put_id(w, object->id);
        bk_put_misses(w, lockouts);
        bk_put_misses(w, letdowns);
    }
    bk_put_end(w);
}

static void get_misses(BkReader *r) {
    for (BkObjectId id; (id = bk_get_any(r));) {
        BkObject *object = bk_object(r->sim, id);
        BkMisses nothing = {0};
        bk_get_misses(r, object ? &bk_extra(r->sim, object)->lockouts : &nothing);
        bk_get_misses(r, object && object->agent ? &bk_mind(r->sim, object)->letdowns : &nothing);
        BK_GIVE_LIST(&r->sim->pool, nothing);
        bk_poke(r->sim, object);
    }
}

/* Version 1 does not say which interaction has caused a lockout. */
static void finish_misses(BkReader *r) {
    BkSim *sim = r->sim;
    for (uint32_t i = 0; r->version == 1 && i < sim->by_age.count; i++) {
        BkObject *object = sim->by_age.items[i];
        for (uint32_t k = 0; object->extra && object->extra->locked_until > sim->tick && k < object->type->offers.count;
             k++)
            if (object->type->offers.items[k].interaction->lockout > 0) {
                bk_miss_add(sim, &object->extra->lockouts,
                            (BkMiss){object->id, &object->type->offers.items[k], object->extra->locked_until});
                bk_poke(sim, object);
            }
    }
}

const BkSection bk_misses_section = {put_misses, get_misses, finish_misses};
