/* Needs. Reading one never moves its anchor, or a watched world would drift from one that nobody looks at. */
#include "sim/world/needs.h"

#include "sim/world/awaiting.h"
#include "sim/world/effects.h"
#include "sim/world/pursuits.h"

uint32_t bk_level_of(const BkType *type, const BkNeed *need) {
    const BkMember *member = bk_type_member(type, need->curve.named.symbol);
    return member && member->is_need ? member->index : BK_NO_INDEX;
}

double bk_drift(const BkSim *sim, const BkHas *has) {
    return has->per_hour / (60.0 * sim->ticks_per_minute);
}

static void anchor(BkSim *sim, BkObject *agent, uint32_t index, double value) {
    BK_ASSERT(index < agent->type->needs.count);
    const BkNeed *need = agent->type->needs.items[index].need;
    agent->agent->levels[index].value = bk_clamp(value, need->min, need->max);
    agent->agent->levels[index].anchor = sim->tick & BK_LAST_TICK;
    agent->agent->quiet_until = 0;
    bk_wake_watchers(sim, agent);
    if (agent != sim->turn) /* whose timer is set when its turn ends */
        bk_poke(sim, agent);
}

void bk_need_set(BkSim *sim, BkObject *agent, uint32_t level, double value) {
    anchor(sim, agent, level, value);
    bk_forget_lapsed_pursuits(sim, agent);
}

void bk_need_follow_drift(BkSim *sim, BkObject *agent, uint32_t index) {
    BkLevel *level = &agent->agent->levels[index];
    double drift = bk_drift_of(sim, agent, index);
    if (level->boosts || level->rate == drift)
        return;
    anchor(sim, agent, index, bk_need(sim, agent, index));
    level->rate = drift;
}

void bk_boost_begin(BkSim *sim, BkObject *agent, BkBoost boost) {
    BkLevel *level = &agent->agent->levels[boost.level];
    anchor(sim, agent, boost.level, bk_need(sim, agent, boost.level));
    level->rate = level->boosts++ ? level->rate + boost.rate : boost.rate;
}

void bk_boost_end(BkSim *sim, BkObject *agent, BkBoost boost, uint64_t began, bool is_complete) {
    BkLevel *level = &agent->agent->levels[boost.level];
    /* The whole amount arrives exactly, not as a rate times a count of ticks. */
    bool is_exact = is_complete && level->boosts == 1 && level->anchor == began;
    anchor(sim, agent, boost.level, is_exact ? level->value + boost.amount : bk_need(sim, agent, boost.level));
    if (level->boosts)
        level->boosts--;
    level->rate = level->boosts ? level->rate - boost.rate : bk_drift_of(sim, agent, boost.level);
}

static bool compare(double value, BkTermKind comparison, double limit) {
    switch (comparison) {
    case BK_TERM_LESS:
        return value < limit;
    case BK_TERM_AT_MOST:
        return value <= limit;
    case BK_TERM_GREATER:
        return value > limit;
    default:
        return value >= limit;
    }
}

uint64_t bk_crossing(const BkSim *sim, const BkObject *agent, uint32_t index, BkTermKind comparison, double limit) {
    BK_ASSERT(comparison >= BK_TERM_LESS && comparison <= BK_TERM_AT_LEAST);
    const BkLevel *level = &agent->agent->levels[index];
    const BkNeed *need = agent->type->needs.items[index].need;
    if (compare(bk_level_now(sim, level, need), comparison, limit))
        return sim->tick + 1;
    if (level->rate == 0 || !compare(level->rate < 0 ? need->min : need->max, comparison, limit))
        return BK_NEVER;
    /* Rounding the sum can bring the crossing forward by its last bit's worth of ticks. */
    double early = (fabs(limit) + fabs(level->value)) * 0x1p-50 / fabs(level->rate);
    double ticks = bk_clamp((limit - level->value) / level->rate - early, 0, 0x1p50);
    uint64_t tick = level->anchor + (uint64_t)ticks + 1;
    return tick > sim->tick ? tick : sim->tick + 1;
}
