/* Pauses within a turn. */
#include "sim/run/pauses.h"

#include "sim/body/legs.h"
#include "sim/body/tasks.h"
#include "sim/search/distance.h"
#include "sim/world/pose.h"

bool bk_may_pause(const BkSim *sim, const BkObject *agent) {
    return sim->pace.limit && agent == sim->turn && !agent->agent->journey && bk_nav_walks_tiles(&sim->nav);
}

BkProgress bk_choose_access(BkSim *sim, const BkObject *agent, const BkObject *object, uint32_t *slot, uint32_t *access,
                            bool may_pause) {
    BkNavScratch *nav = &sim->scratch.nav;
    uint32_t best_slot = *slot, best_access = *access;
    nav->pause_at = may_pause ? sim->pace.limit : 0;
    bool has_found = bk_nearest_access(sim, &sim->scratch, agent, object, &best_slot, &best_access);
    nav->pause_at = 0;
    if (nav->has_paused) {
        nav->has_paused = false;
        sim->pace.paused_in = BK_CHOOSING_ACCESS;
        return BK_WAITS;
    }
    *slot = best_slot, *access = best_access;
    return has_found ? BK_DONE : BK_FAILS;
}

bool bk_pauses_before_walk(BkSim *sim, const BkObject *agent, const BkWait *wait, BkVector goal) {
    if (!bk_in_range(goal) || !bk_leg_needs_way(sim, bk_is_hosted(sim, wait, BK_TASK_WALK)) ||
        bk_nav_search_ahead(bk_nav_query(sim, &sim->scratch, agent), bk_origin(sim, agent), goal, sim->pace.limit))
        return false;
    sim->pace.paused_in = BK_PLANNING_WAY;
    return true;
}

/* Any other request looks no further than its `within`. */
bool bk_pauses_before_seeking(BkSim *sim, const BkObject *agent, const BkWant *want) {
    const BkObject *object = bk_is_direct(want) && bk_may_pause(sim, agent) ? bk_object(sim, want->object) : NULL;
    return object && object != agent &&
           bk_choose_access(sim, agent, object, &(uint32_t){BK_NO_INDEX}, &(uint32_t){0}, true) == BK_WAITS;
}
