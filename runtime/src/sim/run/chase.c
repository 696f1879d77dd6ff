/* Following something that moves. */
#include "sim/run/chase.h"

#include "sim/world/effects.h"
#include "sim/world/pose.h"

#define SAME_SPOT 0.5

/* One who walks is always a tick ahead of whoever is after it. */
bool bk_has_strayed(const BkSim *sim, const BkObject *quarry, BkVector goal, BkVector now, bool has_arrived) {
    bool is_walking = has_arrived && quarry->agent && quarry->agent->walk.token;
    return bk_distance(goal, now) > SAME_SPOT + (is_walking ? bk_speed(quarry) / sim->ticks_per_minute : 0);
}

BkChaseTurn bk_chase(const BkSim *sim, BkChase *chase, const BkObject *walker, bool has_strayed, double within) {
    if (!has_strayed && !chase->has_moved)
        return BK_CHASE_GOES_ON;
    BkVector here = bk_position(sim, walker);
    chase->walked += chase->has_moved ? bk_distance(chase->counted_to, here) : 0;
    chase->counted_to = here;
    chase->has_moved = true;
    return chase->walked > within ? BK_CHASE_IS_TOO_LONG : has_strayed ? BK_CHASE_SETS_OUT_AGAIN : BK_CHASE_GOES_ON;
}
