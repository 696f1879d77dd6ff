/* Claims on slots. */
#include "sim/run/claims.h"

#include "sim/body/postures.h"
#include "sim/run/gatherings.h"
#include "sim/run/lines.h"
#include "sim/run/runs.h"
#include "sim/search/waiters.h"
#include "sim/world/errands.h"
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

void bk_claim_move_last(BkSim *sim, BkRun *run) {
    remove_from_object(run);
    append_to_object(run);
    run->order = ++sim->claims_made;
}

void bk_claim_link(BkSim *sim, BkRun *run) {
    bool is_listed = run->object && !run->offer->interaction->is_self;
    bk_crowd_count(is_listed ? run->object : NULL, run->agent, -1);
    run->has_lined_up = run->phase == BK_IN_LINE && !run->admitted;
    run->next_own = run->agent->agent->claims;
    run->agent->agent->claims = run;
    BkStock *stock = run->object && run->reserved ? bk_stock(run->object, run->item) : NULL;
    if (stock)
        stock->reserved += run->reserved;
    else
        run->reserved = 0;
    if (!is_listed)
        return;
    append_to_object(run);
    bk_crowd_note_claim(sim, run->object);
    bk_note_fullness(sim, run->object);
}

void bk_claim(BkSim *sim, BkRun *run, const BkChoice *choice) {
    BK_ASSERT(!run->offer && !choice->why && !choice->object->doomed);
    BkObject *object = (BkObject *)choice->object;
    bk_events_reserve(sim, 1);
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
    if (run->agent->agent->waiter && run->agent->agent->waiter->object == object)
        bk_stop_waiting(sim, run->agent);
    bk_claim_link(sim, run);
    bk_emit_run(sim, BK_EVENT_CLAIMED, run);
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

static void let_go(BkSim *sim, BkRun *run) {
    BkObject *object = run->object, *rider = bk_object(sim, bk_rider_of(run));
    if (run->agent->agent->mounted_on == run->object_id && (object->doomed || bk_holds_mount(run)))
        bk_dismount(sim, NULL, NULL, run->agent);
    if (rider && rider->agent && rider->agent->mounted_on == run->object_id)
        bk_dismount(sim, NULL, NULL, rider);
    if (run->reserved)
        bk_stock(object, run->item)->reserved -= run->reserved;
    run->reserved = 0;
    if (run->previous_on_object) {
        bk_crowd_count(object, run->agent, -1);
        remove_from_object(run);
        bk_crowd_count(object, run->agent, 1);
        bk_note_fullness(sim, object);
        bk_move_line_up(sim, object);
        if (object->agent && !object->agent->run)
            bk_come_free(sim, object);
        else if (object->agent)
            bk_poke(sim, object);
    }
    if (object->waiters && !object->doomed)
        bk_offer_places(sim, object);
    run->object = NULL;
    if (object->agent)
        bk_note_fullness(sim, run->agent);
}

void bk_detach(BkSim *sim, BkRun *run) {
    BkAside *aside = bk_aside(sim, run);
    aside->object_key = run->object->user_key;
    aside->object_name = run->object->extra ? run->object->extra->name : 0;
    let_go(sim, run);
}

void bk_release(BkSim *sim, BkRun *run) {
    BK_ASSERT(run->offer && !run->top);
    bk_emit_run(sim, BK_EVENT_RELEASED, run);
    if (bk_gathering_of(run))
        bk_leave_gathering(sim, run);
    if (run->object)
        let_go(sim, run);
    BkRun **link = &run->agent->agent->claims;
    while (*link != run)
        link = &(*link)->next_own;
    *link = run->next_own;
    if (run->aside)
        BK_GIVE(&sim->pool, run->aside);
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
    if (!run->started && !run->parent->ending)
        bk_aside(sim, run->parent)->repeats_first = true;
    bk_release(sim, run);
    bk_run_free(sim, run);
}
