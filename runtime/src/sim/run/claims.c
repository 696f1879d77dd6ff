/* Claims on slots, and the lines that form at them. */
#include "sim/run/claims.h"

#include "sim/body/postures.h"
#include "sim/run/runs.h"
#include "sim/world/events.h"
#include "sim/world/occupancy.h"
#include "sim/world/pursuits.h"
#include "sim/world/stock.h"

static void append_to_object(BkRun *run) {
    BkObject *object = run->object;
    run->next_on_object = NULL;
    run->previous_on_object = object->claims ? object->claims->previous_on_object : run;
    *(object->claims ? &run->previous_on_object->next_on_object : &object->claims) = run;
    object->claims->previous_on_object = run;
}

static void remove_from_object(BkRun *run) {
    BK_ASSERT(run->previous_on_object);
    BkObject *object = run->object;
    (run->next_on_object ? run->next_on_object : object->claims)->previous_on_object = run->previous_on_object;
    *(run == object->claims ? &object->claims : &run->previous_on_object->next_on_object) = run->next_on_object;
    run->next_on_object = run->previous_on_object = NULL;
}

void bk_claim_link(BkSim *sim, BkRun *run) {
    run->next_own = run->agent->agent->claims;
    run->agent->agent->claims = run;
    BkStock *stock = run->object && run->reserved ? bk_stock(run->object, run->item) : NULL;
    if (stock)
        stock->reserved += run->reserved;
    else
        run->reserved = 0;
    if (!run->object || run->offer->interaction->is_self)
        return;
    append_to_object(run);
    bk_note_fullness(sim, run->object);
}

void bk_claim(BkSim *sim, BkRun *run, const BkChoice *choice) {
    BK_ASSERT(!run->offer && !choice->why && !choice->object->doomed);
    BkObject *object = (BkObject *)choice->object;
    BK_RESERVE(&sim->pool, sim->events, 1);
    run->object = object;
    run->object_id = object->id;
    run->offer = choice->offer;
    run->slot = choice->slot;
    run->access = choice->access;
    run->item = choice->item;
    run->reserved = choice->count;
    run->priority = choice->priority;
    run->order = ++sim->claims_made;
    run->pursuit = (BkPursuit){0};
    bk_claim_link(sim, run);
    bk_emit_run(sim, BK_EVENT_CLAIMED, run);
}

static bool has_place(const BkRun *run, uint32_t slot) {
    uint32_t capacity = run->object->type->slots.items[slot].capacity;
    if (capacity == BK_UNLIMITED)
        return true;
    BkLoad load = bk_slot_load(run->object, slot, run->agent, true);
    if (load.is_mine || load.others >= capacity)
        return load.is_mine;
    for (const BkRun *ahead = run->object->claims; ahead; ahead = ahead->next_on_object) {
        if (ahead == run && run->phase == BK_IN_LINE)
            break;
        if (ahead->phase == BK_IN_LINE && !ahead->admitted && !ahead->ending && bk_claim_covers(ahead, slot))
            return false;
    }
    return true;
}

static bool has_all_places(const BkRun *run) {
    if (run->slot == BK_NO_INDEX || !run->offer->interaction->claims_all)
        return run->slot == BK_NO_INDEX || has_place(run, run->slot);
    for (uint32_t i = 0; i < run->offer->slot_count; i++)
        if (!has_place(run, run->offer->slots[i]))
            return false;
    return true;
}

/* Those who wait move to the end of the object's list, which is then their order of arrival. */
bool bk_take_place(BkSim *sim, BkRun *run) {
    run->admitted = has_all_places(run);
    if (!run->admitted) {
        remove_from_object(run);
        append_to_object(run);
        run->order = ++sim->claims_made;
    }
    return run->admitted;
}

static bool has_limits(const BkType *type) {
    for (uint32_t i = 0; i < type->slots.count; i++)
        if (type->slots.items[i].capacity != BK_UNLIMITED)
            return true;
    return false;
}

static void move_line_up(BkSim *sim, const BkObject *object) {
    for (BkRun *run = object->claims && has_limits(object->type) ? object->claims : NULL; run;
         run = run->next_on_object)
        if (run->phase == BK_IN_LINE && !run->admitted && !run->ending && has_all_places(run)) {
            run->admitted = true;
            bk_poke(sim, run->agent);
        }
}

static bool is_stuck(const BkRun *run, const BkObject *joiner, uint32_t *budget);

static bool slot_is_stuck(const BkRun *run, uint32_t slot, const BkObject *joiner, uint32_t *budget) {
    uint32_t stuck = 0;
    for (const BkRun *user = run->object->claims; user; user = user->next_on_object) {
        if (user->agent == run->agent || !bk_claim_counts(user, slot, true))
            continue;
        const BkRun *doing = user->agent->agent->run;
        bool is_waiting = doing && doing->phase == BK_IN_LINE && !doing->admitted;
        stuck += user->agent == joiner || (is_waiting && is_stuck(doing, joiner, budget));
    }
    return stuck >= run->object->type->slots.items[slot].capacity;
}

/* Whether a place can only come free once `joiner` moves on. Lines also end by their `wait`, so it may give up. */
static bool is_stuck(const BkRun *run, const BkObject *joiner, uint32_t *budget) {
    if (!*budget)
        return false;
    --*budget;
    for (uint32_t i = 0; i < run->offer->slot_count; i++)
        if (bk_claim_covers(run, run->offer->slots[i]) && slot_is_stuck(run, run->offer->slots[i], joiner, budget))
            return true;
    return false;
}

bool bk_would_deadlock(const BkRun *run) {
    uint32_t budget = 1000;
    return is_stuck(run, run->agent, &budget);
}

bool bk_holds_mount(const BkRun *run) {
    const BkAgent *agent = run->agent->agent;
    bool holds = false;
    for (const BkRun *claim = agent->mounted_on ? agent->claims : NULL; claim; claim = claim->next_own) {
        if (claim->object_id != agent->mounted_on || !claim->started)
            continue;
        if (claim != run && (claim->phase != BK_HELD || claim->parent != run))
            return false;
        holds = true;
    }
    return holds;
}

void bk_detach(BkSim *sim, BkRun *run) {
    BkObject *object = run->object, *rider = bk_object(sim, run->rider);
    if (run->agent->agent->mounted_on == run->object_id && (object->doomed || bk_holds_mount(run)))
        bk_dismount(sim, NULL, NULL, run->agent);
    if (rider && rider->agent && rider->agent->mounted_on == run->object_id)
        bk_dismount(sim, NULL, NULL, rider);
    if (run->reserved)
        bk_stock(object, run->item)->reserved -= run->reserved;
    run->reserved = 0;
    run->object_key = object->user_key;
    run->object_name = object->extra ? object->extra->name : 0;
    if (run->previous_on_object) {
        remove_from_object(run);
        bk_note_fullness(sim, object);
        move_line_up(sim, object);
        if (object->agent && !object->agent->run)
            bk_come_free(sim, object);
        else if (object->agent)
            bk_poke(sim, object);
    }
    bk_wake_waiters(sim, object);
    run->object = NULL;
}

void bk_release(BkSim *sim, BkRun *run) {
    BK_ASSERT(run->offer && !run->top);
    bk_emit_run(sim, BK_EVENT_RELEASED, run);
    if (run->object)
        bk_detach(sim, run);
    BkRun **link = &run->agent->agent->claims;
    while (*link != run)
        link = &(*link)->next_own;
    *link = run->next_own;
    /* Ready for another candidate. */
    *run = (BkRun){.parent = run->parent,
                   .agent = run->agent,
                   .holds = run->holds,
                   .depth = run->depth,
                   .want = run->want,
                   .tried = run->tried};
}

void bk_release_held(BkSim *sim, BkRun *run) {
    BK_ASSERT(run->phase == BK_HELD);
    bk_release(sim, run);
    bk_run_free(sim, run);
}
