/* The passages of objects: where they lead, to whom they are open, and their lines. */
#include "sim/world/passages.h"

#include "sim/world/evaluate.h"
#include "sim/world/pose.h"
#include "sim/world/traits.h"

static BkVector end_point(const BkSim *sim, const BkObject *object, BkVector offset) {
    BkVector point = bk_offset_point(sim, object, offset);
    return (BkVector){bk_clamp(point.x, -BK_FAR, BK_FAR), bk_clamp(point.y, -BK_FAR, BK_FAR),
                      bk_clamp(point.z, -BK_FAR, BK_FAR)};
}

void bk_link_passages(BkSim *sim, const BkObject *object, bool links) {
    for (uint32_t i = 0; i < object->type->passages.count; i++) {
        const BkPassage *passage = &object->type->passages.items[i];
        BkLink *link = &bk_gate(object, i)->link;
        bk_nav_unlink(&sim->nav, link);
        if (!links)
            continue;
        *link = (BkLink){.owner = object->id, .index = i, .both_ways = passage->is_two_way};
        bk_nav_link(&sim->nav, link, end_point(sim, object, passage->from), end_point(sim, object, passage->to),
                    passage->cost);
    }
}

void bk_free_passages(BkSim *sim, BkObject *object) {
    for (uint32_t i = 0; i < object->type->passages.count; i++) {
        BkGate *gate = bk_gate(object, i);
        BK_ASSERT(!gate->users.count && !gate->link.is_on_tiles);
        BK_GIVE_LIST(&sim->pool, gate->users);
        BK_GIVE_LIST(&sim->pool, gate->bars);
    }
    bk_pool_give(&sim->pool, object->extra->gates, object->type->passages.count, sizeof(BkGate));
}

BkShut bk_passage_shut(const BkSim *sim, const BkObject *agent, const BkObject *object, uint32_t index) {
    const BkPassage *passage = &object->type->passages.items[index];
    const BkGate *gate = bk_gate(object, index);
    if (object->is_held)
        return BK_SHUT_BY_HOLDER;
    if (passage->roles && !bk_is_any(agent, passage->roles))
        return BK_SHUT_BY_FOR;
    if (passage->when && !bk_holds(&(BkView){.sim = sim, .me = agent, .object = object}, passage->when))
        return BK_SHUT_BY_WHEN;
    for (uint32_t i = 0; i < gate->bars.count; i++)
        if (gate->bars.items[i].agent == agent->id && gate->bars.items[i].until > sim->tick)
            return BK_SHUT_BY_BACKOFF;
    return BK_IS_OPEN;
}

bool bk_passage_admits(const void *sim, BkObjectId agent, const BkLink *link) {
    const BkSim *own = sim;
    return !own->crosser && !bk_passage_shut(own, bk_object(own, agent), bk_object(own, link->owner), link->index);
}

static BkGate *gate_of(const BkSim *sim, const BkJourney *journey) {
    return bk_gate(bk_object(sim, journey->passage), journey->index);
}

static uint32_t capacity_for(const BkSim *sim, const BkJourney *journey) {
    return bk_object(sim, journey->passage)->type->passages.items[journey->index].capacity;
}

void bk_bar(BkSim *sim, const BkJourney *journey) {
    BkGate *gate = gate_of(sim, journey);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gate->bars.count; i++)
        if (gate->bars.items[i].until > sim->tick)
            gate->bars.items[kept++] = gate->bars.items[i];
    gate->bars.count = kept;
    uint64_t ticks = bk_ticks(sim, sim->program->backoff);
    BK_PUSH(&sim->pool, gate->bars, (BkBar){journey->agent->id, sim->tick + ticks + !ticks});
}

void bk_join_passage(BkSim *sim, BkJourney *journey) {
    BkGate *gate = gate_of(sim, journey);
    BK_PUSH(&sim->pool, gate->users, journey);
    journey->stage = BK_JOURNEY_IN_LINE;
    journey->entrance = gate->link.ends[journey->end].point;
    journey->length = gate->link.length;
    journey->exit = gate->link.ends[!journey->end].point;
}

void bk_leave_passage(BkSim *sim, BkJourney *journey) {
    BK_ASSERT(!journey->top && !journey->is_crossing);
    BkGate *gate = gate_of(sim, journey);
    uint32_t place = 0, capacity = capacity_for(sim, journey);
    while (gate->users.items[place] != journey)
        place++;
    BK_REMOVE(gate->users, place, 1);
    if (place < capacity && capacity <= gate->users.count)
        bk_poke(sim, gate->users.items[capacity - 1]->agent);
    journey->stage = BK_JOURNEY_BETWEEN_LEGS;
    journey->passage = 0;
    journey->wait = (BkWait){0};
    journey->is_returning = journey->has_crossed = journey->is_cut = journey->must_cut = false;
}

bool bk_may_enter(const BkSim *sim, const BkJourney *journey) {
    const BkGate *gate = gate_of(sim, journey);
    uint32_t capacity = capacity_for(sim, journey);
    for (uint32_t i = 0; capacity < gate->users.count && i < capacity; i++)
        if (gate->users.items[i] == journey)
            return true;
    return capacity >= gate->users.count;
}

static const char *verify_journey(const BkSim *sim, const BkJourney *journey) {
    bool is_inside = journey->stage == BK_JOURNEY_INSIDE, is_listed = false;
    if (!is_inside && (journey->top || journey->is_crossing || !journey->token))
        return "a walk acts as if in a passage that it has left";
    const BkGate *gate = gate_of(sim, journey);
    for (uint32_t i = 0; gate && i < gate->users.count; i++)
        is_listed |= gate->users.items[i] == journey;
    return is_listed != bk_is_at_passage(journey->agent) ? "a walker at a passage is not in its line" : NULL;
}

const char *bk_verify_passages(const BkSim *sim, const BkObject *object) {
    for (uint32_t i = 0; i < object->type->passages.count; i++)
        for (uint32_t k = 0; k < bk_gate(object, i)->users.count; k++) {
            const BkJourney *user = bk_gate(object, i)->users.items[k];
            if (user->passage != object->id || user->index != i || user->agent->agent->journey != user)
                return "a passage lists a walker that is not at it";
        }
    return object->agent && object->agent->journey ? verify_journey(sim, object->agent->journey) : NULL;
}
