/* When an agent looks again for what it has not found. */
#include "sim/world/pursuits.h"

#include "sim/world/evaluate.h"
#include "sim/world/needs.h"
#include "sim/world/status.h"
#include "sim/world/traits.h"

void bk_come_free(BkSim *sim, BkObject *agent) {
    BkAgent *state = agent->agent;
    state->free_at = sim->tick + 1;
    state->look_at = 0;
    if (bk_status_of(agent))
        agent->extra->status->jobs_look_at = 0;
    for (uint32_t i = 0; i < bk_herd(sim, agent->type)->watches.count; i++) {
        state->pursuits[i].look_at = 0;
        state->pursuits[i].is_dozing = false;
    }
    bk_forget_lapsed_pursuits(sim, agent);
    bk_poke(sim, agent);
}

uint64_t bk_poll_period(const BkSim *sim, const BkTrigger *trigger) {
    uint64_t every = trigger->wish.condition && trigger->every >= 0 ? bk_ticks(sim, trigger->every) : sim->rethink;
    return every + !every;
}

BkPursuit bk_pursuit_before(const BkSim *sim, const BkObject *agent, uint32_t index, uint64_t tick) {
    BkPursuit pursuit = agent->agent->pursuits[index];
    if (pursuit.is_dozing && pursuit.look_at < tick) {
        uint64_t period = bk_poll_period(sim, bk_herd(sim, agent->type)->watches.items[index].trigger);
        pursuit.look_at += (tick - pursuit.look_at + period - 1) / period * period;
    }
    pursuit.is_dozing = false;
    return pursuit;
}

static bool trigger_holds(const BkSim *sim, const BkObject *agent, const BkWatch *watch) {
    const BkTrigger *trigger = watch->trigger;
    return (!trigger->need || bk_need(sim, agent, watch->level) < trigger->below) && bk_is_any(agent, trigger->roles) &&
           bk_holds(&(BkView){.sim = sim, .me = agent}, trigger->wish.condition);
}

/* A reason none of whose triggers holds starts afresh next time: with full patience, and with a word if unserved. */
void bk_forget_lapsed_pursuits(BkSim *sim, BkObject *agent) {
    const BkHerd *herd = bk_herd(sim, agent->type);
    for (uint32_t leader = 0; leader < herd->watches.count; leader++) {
        BkPursuit *pursuit = &agent->agent->pursuits[leader];
        bool lapsed = pursuit->since || pursuit->said || pursuit->blocked;
        for (uint32_t i = leader; lapsed && i < herd->watches.count && herd->watches.items[i].leader == leader; i++)
            lapsed = !trigger_holds(sim, agent, &herd->watches.items[i]);
        if (lapsed)
            *pursuit = (BkPursuit){.look_at = pursuit->look_at};
    }
}

bool bk_is_holding_out(const BkSim *sim, const BkObject *agent, const BkReason *reason) {
    const BkHerd *herd = bk_herd(sim, agent->type);
    for (uint32_t i = 0; i < herd->watches.count; i++) {
        uint64_t since = agent->agent->pursuits[i].since;
        if (since && herd->watches.items[i].trigger->wish.reason == reason)
            return sim->tick < since + bk_ticks(sim, reason->patience);
    }
    return false;
}

bool bk_look_again(const BkSim *sim, const BkObject *agent, const BkReason *reason, uint64_t tick) {
    BkAgent *state = agent->agent;
    const BkHerd *herd = bk_herd(sim, agent->type);
    bool waits = false;
    for (uint32_t i = 0; i < herd->watches.count; i++)
        if (herd->watches.items[i].trigger->wish.reason == reason &&
            state->pursuits[herd->watches.items[i].leader].blocked) {
            state->pursuits[i].look_at = bk_sooner(state->pursuits[i].look_at, tick);
            waits = true;
        }
    for (uint32_t i = 0; state->mind && i < state->mind->queue.count; i++) {
        BkQueued *request = &state->mind->queue.items[i];
        if (request->want.reason == reason && request->pursuit.blocked) {
            request->pursuit.look_at = bk_sooner(request->pursuit.look_at, tick);
            waits = true;
        }
    }
    if (state->run && state->run->want->reason == reason && state->run->pursuit.blocked) {
        state->run->pursuit.look_at = bk_sooner(state->run->pursuit.look_at, tick);
        waits = true;
    }
    return waits;
}
