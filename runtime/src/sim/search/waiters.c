/* Waiting for an object that is taken or locked out. */
#include "sim/search/waiters.h"

#include "base/assert.h"
#include "sim/search/engagement.h"
#include "sim/world/occupancy.h"
#include "sim/world/pursuits.h"

static bool is_kept_for(const BkSim *sim, const BkWaiter *waiter) {
    return waiter->kept_until && waiter->kept_until >= sim->tick;
}

static bool still_waits(const BkSim *sim, const BkWaiter *waiter) {
    if (waiter->kept_until && !is_kept_for(sim, waiter)) /* it has let its turn pass */
        return false;
    return !waiter->reason || bk_look_again(sim, waiter->agent, waiter->reason, BK_NEVER);
}

static bool can_decide(const BkWaiter *waiter) {
    const BkAgent *agent = waiter->agent->agent;
    if (agent->run && agent->run->phase == BK_SEEKING && agent->run->want->reason == waiter->reason)
        return true;
    BkEngagement engagement = bk_engagement(waiter->agent);
    return engagement.is_interruptible && engagement.urgency < waiter->urgency && (waiter->reason || !agent->is_manual);
}

static bool comes_before(const BkWaiter *a, const BkWaiter *b) {
    if (a->urgency != b->urgency)
        return a->urgency > b->urgency;
    return a->since != b->since ? a->since < b->since : a->agent->id < b->agent->id;
}

static void link_waiter(BkWaiter *waiter) {
    BkWaiter **link = &waiter->object->waiters;
    for (waiter->previous = NULL; !waiter->kept_until && *link && (*link)->kept_until; link = &(*link)->next)
        waiter->previous = *link;
    waiter->next = *link;
    if (waiter->next)
        waiter->next->previous = waiter;
    *link = waiter;
}

static void unlink_waiter(const BkWaiter *waiter) {
    *(waiter->previous ? &waiter->previous->next : &waiter->object->waiters) = waiter->next;
    if (waiter->next)
        waiter->next->previous = waiter->previous;
}

BkWaiter *bk_waiter_add(BkSim *sim, BkWaiter waiter) {
    BkWaiter *added = BK_TAKE(&sim->pool, BkWaiter);
    *added = waiter;
    link_waiter(added);
    return waiter.agent->agent->waiter = added;
}

const BkWaiter *bk_waiter_at(const BkObject *object, uint32_t index) {
    const BkWaiter *found = NULL;
    do {
        const BkWaiter *last = found;
        found = NULL;
        for (const BkWaiter *waiter = object->waiters; waiter; waiter = waiter->next)
            if ((!last || comes_before(last, waiter)) && (!found || comes_before(waiter, found)))
                found = waiter;
    } while (found && index--);
    return found;
}

void bk_stop_waiting(BkSim *sim, BkObject *agent) {
    BkWaiter *waiter = agent->agent->waiter;
    if (!waiter)
        return;
    BK_ASSERT(waiter->object);
    unlink_waiter(waiter);
    agent->agent->waiter = NULL;
    if (!waiter->reason)
        bk_disquiet(sim, agent);
    BK_GIVE(&sim->pool, waiter);
}

static uint64_t lockout_end(const BkWaiter *waiter) {
    return bk_lockout_end(waiter->object, waiter->offer, waiter->reason);
}

static void wake(BkSim *sim, const BkWaiter *waiter, uint64_t tick) {
    if (waiter->reason)
        bk_look_again(sim, waiter->agent, waiter->reason, tick);
    else
        waiter->agent->agent->look_at = bk_sooner(waiter->agent->agent->look_at, tick);
    bk_poke(sim, waiter->agent);
}

static bool is_eligible(const BkSim *sim, const BkWaiter *waiter) {
    return !waiter->kept_until && !waiter->has_declined && lockout_end(waiter) <= sim->tick + 1 && can_decide(waiter) &&
           still_waits(sim, waiter);
}

static bool is_kept_at(const BkSim *sim, const BkWaiter *waiter, uint32_t slot) {
    return is_kept_for(sim, waiter) && (waiter->kept_slot == slot || waiter->offer->interaction->claims_all);
}

static bool has_room_at(const BkSim *sim, const BkObject *object, uint32_t index) {
    const BkSlot *slot = &object->type->slots.items[index];
    if (slot->capacity == BK_UNLIMITED)
        return true;
    uint64_t load = bk_slot_load(object, index, NULL, false).others;
    for (const BkWaiter *waiter = object->waiters; waiter && waiter->kept_until; waiter = waiter->next)
        load += is_kept_at(sim, waiter, index);
    return load < (uint64_t)slot->capacity + slot->line;
}

/* The slot in which there is room for an interaction, or BK_NO_INDEX. */
static uint32_t room_for(const BkSim *sim, const BkObject *object, const BkOffer *offer) {
    bool needs_all = offer->interaction->claims_all;
    for (uint32_t i = 0; i < offer->slot_count; i++)
        if (has_room_at(sim, object, offer->slots[i]) != needs_all)
            return needs_all ? BK_NO_INDEX : offer->slots[i];
    return needs_all && offer->slot_count ? offer->slots[0] : BK_NO_INDEX;
}

static bool keep_one_place(BkSim *sim, const BkObject *object) {
    BkWaiter *heir = NULL;
    const BkOffer *asked = NULL;
    uint32_t slot = BK_NO_INDEX, kept = BK_NO_INDEX;
    for (BkWaiter *waiter = object->waiters; waiter; waiter = waiter->next) {
        if (heir && !comes_before(waiter, heir))
            continue;
        if (waiter->offer != asked)
            slot = room_for(sim, object, asked = waiter->offer);
        if (slot != BK_NO_INDEX && is_eligible(sim, waiter))
            heir = waiter, kept = slot;
    }
    if (!heir)
        return false;
    wake(sim, heir, lockout_end(heir));
    heir->kept_until = sim->tick + 1;
    heir->kept_slot = kept;
    unlink_waiter(heir);
    link_waiter(heir);
    return true;
}

void bk_offer_places(BkSim *sim, const BkObject *object) {
    for (BkWaiter *waiter = object->waiters; waiter; waiter = waiter->next) {
        waiter->has_declined = false;
        if (!waiter->reason)
            bk_disquiet(sim, waiter->agent);
    }
    while (keep_one_place(sim, object))
        continue;
}

bool bk_may_wait(const BkSim *sim, const BkObject *agent, const BkWant *want) {
    const BkWaiter *waiter = agent->agent->waiter;
    return !waiter || waiter->reason == want->reason || waiter->urgency < want->urgency || !still_waits(sim, waiter);
}

/* It keeps its seniority for as long as it looks for the same thing. A place that it has not taken goes to the next. */
void bk_wait_for_object(BkSim *sim, BkObject *agent, const BkWant *want, const BkChoice *choice) {
    BK_ASSERT(choice->object);
    BkWaiter *old = agent->agent->waiter;
    bool is_same = old && old->reason == want->reason && (!old->kept_until || is_kept_for(sim, old));
    const BkObject *declined = old && is_kept_for(sim, old) ? old->object : NULL;
    if (declined == choice->object && is_same && lockout_end(old) == sim->tick + 1)
        return;
    BkWaiter waiter = {.agent = agent,
                       .object = (BkObject *)choice->object,
                       .offer = choice->offer,
                       .reason = want->reason,
                       .urgency = want->urgency,
                       .since = is_same ? old->since : sim->tick,
                       .has_declined = is_same && old->object == choice->object && (declined || old->has_declined)};
    bk_stop_waiting(sim, agent);
    bk_waiter_add(sim, waiter);
    if (declined)
        keep_one_place(sim, declined);
}

void bk_wait_no_longer(BkSim *sim, BkObject *agent, const BkWant *want, const BkChoice *choice) {
    const BkWaiter *waiter = agent->agent->waiter;
    if (!waiter || waiter->reason != want->reason)
        return;
    const BkObject *declined = is_kept_for(sim, waiter) ? waiter->object : NULL;
    if (declined && choice && (choice->object == declined || choice->offer->interaction->firsts.count))
        return; /* the claim, or that of a prerequisite, ends the wait */
    bk_stop_waiting(sim, agent);
    if (declined)
        keep_one_place(sim, declined);
}

void bk_dismiss_waiters(BkSim *sim, const BkObject *object) {
    while (object->waiters) {
        wake(sim, object->waiters, 0);
        bk_stop_waiting(sim, object->waiters->agent);
    }
}

uint32_t bk_places_kept(const BkSearch *search, const BkObject *object, uint32_t slot, BkObjectId *heir) {
    uint32_t kept = 0;
    for (const BkWaiter *waiter = object->waiters; waiter && waiter->kept_until; waiter = waiter->next) {
        if (!is_kept_at(search->sim, waiter, slot) || waiter->urgency < search->want->urgency || search->is_direct)
            continue;
        if (waiter->agent == search->agent)
            return 0;
        kept++;
        *heir = !*heir || waiter->agent->id < *heir ? waiter->agent->id : *heir;
    }
    return kept;
}

uint64_t bk_tend_lockouts(BkSim *sim, const BkObject *object) {
    bool is_locked = object->extra->locked_until > sim->tick + 1, ends = false;
    uint64_t wake = is_locked ? object->extra->locked_until - 1 : BK_NEVER;
    bk_grid_mark(&bk_herd(sim, object->type)->grid, object, BK_MARK_UNLOCKED, is_locked ? 0 : BK_MARK_UNLOCKED);
    for (uint32_t i = 0; i < object->extra->lockouts.count; i++) {
        uint64_t until = object->extra->lockouts.items[i].until;
        ends |= until == sim->tick + 1;
        if (until > sim->tick + 1)
            wake = bk_sooner(wake, until - 1);
    }
    if (ends)
        bk_offer_places(sim, object);
    return wake;
}
