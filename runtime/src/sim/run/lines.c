/* The lines that form at slots. */
#include "sim/run/lines.h"

#include "sim/run/claims.h"
#include "sim/run/rows.h"
#include "sim/world/board.h"
#include "sim/world/occupancy.h"

uint64_t bk_run_lockout_end(const BkRun *run) {
    return bk_is_direct(run->want) ? 0 : bk_lockout_end(run->object, run->offer, run->want->reason);
}

static bool is_in_line(const BkRun *run) {
    return run->phase == BK_IN_LINE && !run->admitted && !run->ending;
}

static bool is_pressing(const BkRun *run) {
    return run->want->urgency > BK_URGENCY_FREE_WILL;
}

/* Counts no further than `most`. */
static uint32_t count_ahead(const BkRun *run, uint32_t slot, uint32_t most, bool counts_leavers) {
    uint32_t ahead = 0;
    bool came_earlier = true;
    if (!bk_may_have_line(run->object))
        return 0;
    for (const BkRun *other = run->object->claims; other && ahead < most; other = other->next_on_object) {
        came_earlier &= other != run || run->phase != BK_IN_LINE;
        if (other != run && other->phase == BK_IN_LINE && !other->admitted && (counts_leavers || !other->ending) &&
            bk_claim_covers(other, slot))
            ahead += is_pressing(other) == is_pressing(run) ? came_earlier : is_pressing(other);
    }
    return ahead;
}

uint32_t bk_ahead_in_line(const BkRun *run, uint32_t most) {
    return count_ahead(run, run->slot, most, false);
}

uint32_t bk_place_in_line(const BkRun *run) {
    return count_ahead(run, run->slot, UINT32_MAX, true);
}

static bool has_place(const BkSim *sim, const BkRun *run, uint32_t index) {
    const BkSlot *slot = &run->object->type->slots.items[index];
    if (slot->capacity == BK_UNLIMITED)
        return true;
    BkLoad load = bk_slot_load(run->object, index, run->agent, true);
    if (load.is_mine || load.others >= slot->capacity)
        return load.is_mine;
    return !(slot->line && bk_run_lockout_end(run) > sim->tick) && !count_ahead(run, index, 1, false);
}

static bool has_all_places(const BkSim *sim, const BkRun *run) {
    if (run->slot == BK_NO_INDEX || !run->offer->interaction->claims_all)
        return run->slot == BK_NO_INDEX || has_place(sim, run, run->slot);
    for (uint32_t i = 0; i < run->offer->slot_count; i++)
        if (!has_place(sim, run, run->offer->slots[i]))
            return false;
    return true;
}

bool bk_take_place(BkSim *sim, BkRun *run) {
    bk_set_admission(sim, run, has_all_places(sim, run));
    if (!run->admitted)
        bk_claim_move_last(sim, run);
    return run->admitted;
}

static bool has_limits(const BkType *type) {
    for (uint32_t i = 0; i < type->slots.count; i++)
        if (type->slots.items[i].capacity != BK_UNLIMITED)
            return true;
    return false;
}

/* Whoever is behind one that stays in line for a slot stays too. False if that goes for all. */
static bool admit(BkSim *sim, const BkObject *object, bool pressing) {
    uint32_t stuck_slot = BK_NO_INDEX;
    for (BkRun *run = object->claims; run; run = run->next_on_object) {
        if (!is_in_line(run) || is_pressing(run) != pressing || (run->slot == stuck_slot && bk_is_sole_claim(run)))
            continue;
        bk_set_admission(sim, run, has_all_places(sim, run));
        if (run->admitted)
            bk_poke(sim, run->agent);
        else if (object->type->slots.count == 1 && !bk_may_have_repeated_claims(object))
            return false;
        else
            stuck_slot = run->slot;
    }
    return true;
}

void bk_move_line_up(BkSim *sim, const BkObject *object) {
    if (!object->claims || !bk_may_have_line(object) || !has_limits(object->type))
        return;
    if (admit(sim, object, true))
        admit(sim, object, false);
    bk_stir_rows(sim, object);
}

/* A search for a ring of agents who wait for one another. Lines also end by their `wait`, so it may give up. */
typedef struct Ring {
    const BkSim *sim;
    const BkObject *joiner;
    uint32_t budget;
    BkJobId awaited;
} Ring;

static bool is_stuck(Ring *ring, const BkRun *run);

static bool waits_for_joiner(Ring *ring, const BkObject *agent) {
    const BkRun *doing = agent->agent->run;
    if (agent == ring->joiner || !doing || !ring->budget)
        return agent == ring->joiner;
    ring->budget--;
    const BkJob *job =
        doing->top && doing->top->wait.kind == BK_WAIT_JOB ? bk_job(ring->sim, doing->top->wait.token) : NULL;
    if (!job)
        return is_in_line(doing) && is_stuck(ring, doing);
    bool waits = job->worker && waits_for_joiner(ring, bk_object(ring->sim, job->worker));
    ring->awaited = waits && !ring->awaited ? job->id : ring->awaited;
    return waits;
}

static bool slot_is_stuck(Ring *ring, const BkRun *run, uint32_t slot) {
    uint32_t stuck = 0;
    for (const BkRun *user = run->object->claims; user; user = user->next_on_object) {
        if (user->agent == run->agent || !bk_claim_counts(user, slot, true))
            continue;
        if (!waits_for_joiner(ring, user->agent))
            return false;
        stuck++;
    }
    return stuck >= run->object->type->slots.items[slot].capacity;
}

/* Whether a place can only come free once the joiner moves on. */
static bool is_stuck(Ring *ring, const BkRun *run) {
    for (uint32_t i = 0; i < run->offer->slot_count; i++)
        if (bk_claim_covers(run, run->offer->slots[i]) && slot_is_stuck(ring, run, run->offer->slots[i]))
            return true;
    return false;
}

bool bk_would_deadlock(const BkSim *sim, const BkRun *run, BkJobId *awaited) {
    Ring ring = {sim, run->agent, 1000, 0};
    bool would = is_stuck(&ring, run);
    *awaited = ring.awaited;
    return would;
}
