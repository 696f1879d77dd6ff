/* Where objects are, and the points round them. */
#include "sim/world/pose.h"

#include "sim/world/holding.h"
#include "sim/world/passages.h"

double bk_walk_length(const BkObject *agent) {
    const BkWalk *walk = &agent->agent->walk;
    double length = 0;
    for (uint32_t leg = 0; leg <= walk->corners.count; leg++)
        length += bk_distance(leg ? walk->corners.items[leg - 1] : agent->position, bk_leg_end(walk, leg));
    return length;
}

/* The leg that a walker is on, with the point where it starts and how much of it is done. */
static uint32_t find_leg(const BkSim *sim, const BkObject *agent, double fraction, BkVector *from, double *done) {
    BK_ASSERT(agent->agent->walk.start <= sim->tick && agent->agent->walk.start < agent->agent->walk.arrival);
    const BkWalk *walk = &agent->agent->walk;
    *from = agent->position;
    *done = bk_min(((double)(sim->tick - walk->start) + fraction) / (double)(walk->arrival - walk->start), 1);
    if (!walk->corners.count)
        return 0;
    double along = bk_walk_length(agent) * *done;
    for (uint32_t leg = 0;; leg++) {
        double length = bk_distance(*from, bk_leg_end(walk, leg));
        if (along < length || leg == walk->corners.count) {
            *done = *done < 1 && along < length ? along / length : 1;
            return leg;
        }
        along -= length;
        *from = walk->corners.items[leg];
    }
}

BkVector bk_pose(const BkSim *sim, const BkObject *object, double fraction, BkVector *facing) {
    if (facing)
        *facing = bk_facing(object);
    if (object->is_held)
        return bk_pose(sim, bk_base_of(object), fraction, NULL);
    if (!object->agent || !object->agent->walk.arrival)
        return object->position;
    BkVector from;
    double done;
    BkVector to = bk_leg_end(&object->agent->walk, find_leg(sim, object, fraction, &from, &done));
    BkVector leg = bk_minus(to, from);
    if (facing)
        *facing = bk_direction(leg, *facing);
    return done >= 1 ? to : (BkVector){from.x + leg.x * done, from.y + leg.y * done, from.z + leg.z * done};
}

BkVector bk_origin_on_journey(const BkSim *sim, const BkObject *agent) {
    const BkJourney *journey = agent->agent->journey;
    return journey->is_crossing ? bk_nearer_end(journey, bk_position(sim, agent)) : bk_position(sim, agent);
}

uint32_t bk_corners_passed(const BkSim *sim, const BkObject *agent) {
    BkVector from;
    double done;
    return agent->agent->walk.arrival ? find_leg(sim, agent, 0, &from, &done) : 0;
}

/* On a map, the sides of an agent or a solid are those of its tiles, whichever way it faces. */
BkVector bk_offset_point(const BkSim *sim, const BkObject *object, BkVector offset) {
    object = bk_base_of(object);
    BkVector facing = bk_facing(object), position = object->position;
    if (object->agent)
        position = object->agent->mounted_on ? object->agent->stand : bk_pose(sim, object, 0, &facing);
    if (bk_nav_has_tiles(&sim->nav) && (object->agent || object->type->is_solid))
        facing = bk_compass(facing);
    return bk_plus(position, bk_turned(offset, facing));
}

uint32_t bk_access_count(const BkObject *object, uint32_t slot) {
    if (!object->is_held)
        return object->type->slots.items[slot].access.count;
    const BkObject *base = bk_base_of(object);
    uint32_t count = 0;
    for (uint32_t i = 0; !base->agent && i < base->type->slots.count; i++)
        count += base->type->slots.items[i].access.count;
    return count + !count;
}

BkVector bk_access_point(const BkSim *sim, const BkObject *object, uint32_t slot, uint32_t access) {
    BK_ASSERT(slot < object->type->slots.count);
    uint32_t count = bk_access_count(object, slot);
    BK_ASSERT(count);
    access = access < count ? access : access % count;
    if (!object->is_held)
        return bk_offset_point(sim, object, object->type->slots.items[slot].access.items[access]);
    const BkObject *base = bk_base_of(object);
    for (uint32_t i = 0; !base->agent && i < base->type->slots.count;
         access -= base->type->slots.items[i++].access.count)
        if (access < base->type->slots.items[i].access.count)
            return bk_access_point(sim, base, i, access);
    return bk_offset_point(sim, base, (BkVector){0});
}

BkFootprint bk_footprint(const BkObject *object) {
    return (BkFootprint){object->position, bk_facing(object), object->type->width, object->type->depth,
                         object->type->passages.count};
}
