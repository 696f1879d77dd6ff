/* Where objects are. A walker's position is worked out when it is asked for. */
#pragma once

#include "sim/world/world.h"

/* Where an object is, `fraction` of a tick from now, and the way that it faces. */
BkVector bk_pose(const BkSim *sim, const BkObject *object, double fraction, BkVector *facing);

/* Whether it is just where its own `position` says, with its own facing. */
static inline bool bk_is_at_rest(const BkObject *object) {
    return !object->is_held && !(object->agent && object->agent->walk.arrival);
}

static inline BkVector bk_position(const BkSim *sim, const BkObject *object) {
    return bk_is_at_rest(object) ? object->position : bk_pose(sim, object, 0, NULL);
}

BkVector bk_origin_on_journey(const BkSim *sim, const BkObject *agent);

/* Where an agent's next walk starts. */
static inline BkVector bk_origin(const BkSim *sim, const BkObject *agent) {
    if (agent->agent->journey && !agent->agent->mounted_on)
        return bk_origin_on_journey(sim, agent);
    return agent->agent->mounted_on ? agent->agent->stand : bk_position(sim, agent);
}

BkVector bk_offset_point(const BkSim *sim, const BkObject *object, BkVector offset);

/* What lies on another object has that one's access points. `access` wraps round, since their number may so change. */
uint32_t bk_access_count(const BkObject *object, uint32_t slot);
BkVector bk_access_point(const BkSim *sim, const BkObject *object, uint32_t slot, uint32_t access);
uint32_t bk_corners_passed(const BkSim *sim, const BkObject *agent);

/* A leg ends at a corner, and the last at the goal. */
static inline BkVector bk_leg_end(const BkWalk *walk, uint32_t leg) {
    return leg < walk->corners.count ? walk->corners.items[leg] : walk->goal;
}

double bk_walk_length(const BkObject *agent); /* of a built-in walk, from where it set out */

/* How far such a walker gets in a tick. Not by its speed, which a reload may have changed under it. */
static inline double bk_stride(const BkObject *agent) {
    return bk_walk_length(agent) / (double)(agent->agent->walk.arrival - agent->agent->walk.start);
}

BkFootprint bk_footprint(const BkObject *object);
