/* Floors, their tiles, and passages, as the game sees them. */
#include "api/handles.h"
#include "sim/body/journeys.h"
#include "sim/body/tasks.h"
#include "sim/world/floors.h"

#include <inttypes.h>

BkBool bk_world_floor(const BkWorld *world, uint32_t index, BkFloorInfo *floor, size_t size) {
    if (!floor || bk_can_read(world) || index >= world->sim->nav.floors.count)
        return false;
    BkFloorView view = bk_nav_floor(&world->sim->nav, index);
    BkFloorInfo own = {view.z, view.width, view.height, view.tiles, world->sim->nav.version};
    bk_copy_out(floor, size, &own, sizeof own);
    return true;
}

BkResult bk_world_floor_at(const BkWorld *world, double z, uint32_t *index) {
    BkResult result = index && !isnan(z) ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (!result)
        *index = bk_nav_floor_at(&world->sim->nav, z);
    return result;
}

static BkResult check_tiles(BkWorld *world, uint32_t width, uint32_t height, const uint8_t *tiles, uint32_t count) {
    if ((count || tiles) && (!tiles || count != (uint64_t)width * height))
        return bk_fail(world, BK_ERROR_ARGUMENT, "%u by %u tiles are %" PRIu64 ", and %u were given", width, height,
                       (uint64_t)width * height, tiles ? count : 0);
    for (uint32_t i = 0; i < count; i++)
        if (tiles[i] > BK_TILE_SOLID)
            return bk_fail(world, BK_ERROR_ARGUMENT, "Tile %u is %u, which is none of BkTiles", i, tiles[i]);
    return BK_OK;
}

/* Only on tiles do access points keep to the compass, so the first tile and the last move those that agents walk to. */
static void follow_access_points(BkSim *sim, bool had_tiles) {
    for (uint32_t i = 0; had_tiles != bk_nav_has_tiles(&sim->nav) && i < sim->by_age.count; i++)
        if (sim->by_age.items[i] && sim->by_age.items[i]->agent)
            bk_poke(sim, sim->by_age.items[i]);
}

static BkResult set_floor(BkWorld *world, BkFloorView view, uint32_t count) {
    if (!(fabs(view.z) <= BK_FAR) || !view.width != !view.height)
        return bk_fail(world, BK_ERROR_ARGUMENT,
                       "A floor has a z within 1e9, and both a width and a height or neither");
    if (!bk_has_room_for_floor(world->sim, view))
        return bk_fail(world, BK_ERROR_LIMIT, "A world has at most %d floors of %d by %d, and %" PRIu64 " tiles in all",
                       BK_MAX_FLOORS, BK_MAX_MAP_SIDE, BK_MAX_MAP_SIDE, BK_MAX_TILES);
    BkResult result = check_tiles(world, view.width, view.height, view.tiles, count);
    view.z += 0.0; /* -0 is 0 */
    bool had_tiles = bk_nav_has_tiles(&world->sim->nav);
    if (!result)
        bk_set_floor(world->sim, view);
    follow_access_points(world->sim, had_tiles);
    return result;
}

BkResult bk_world_set_floor(BkWorld *world, double z, uint32_t width, uint32_t height, const uint8_t *tiles,
                            uint32_t count) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_FLOOR, z, width, height, tiles, (size_t)count);
    return set_floor(world, (BkFloorView){z, width, height, tiles}, count);
}

static BkResult find_floor(BkWorld *world, double z, uint32_t *index) {
    *index = bk_floor_exactly_at(world->sim, z);
    return *index == BK_NO_INDEX ? bk_fail(world, BK_ERROR_NAME, "No floor has that z: see bk_world_floor()") : BK_OK;
}

static BkResult remove_floor(BkWorld *world, double z) {
    uint32_t index;
    BkResult result = find_floor(world, z, &index);
    bool had_tiles = bk_nav_has_tiles(&world->sim->nav);
    if (!result)
        bk_remove_floor(world->sim, index);
    follow_access_points(world->sim, had_tiles);
    return result;
}

BkResult bk_world_remove_floor(BkWorld *world, double z) {
    BK_CHANGE(world);
    BK_RECORD(world, REMOVE_FLOOR, z);
    return remove_floor(world, z);
}

static BkResult set_tiles(BkWorld *world, BkFloorView part, uint32_t x, uint32_t y, uint32_t count) {
    uint32_t index;
    BkResult result = find_floor(world, part.z, &index);
    if (result)
        return result;
    BkFloorView floor = bk_nav_floor(&world->sim->nav, index);
    if ((uint64_t)x + part.width > floor.width || (uint64_t)y + part.height > floor.height)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The tiles reach beyond the floor, which is %u by %u", floor.width,
                       floor.height);
    result = check_tiles(world, part.width, part.height, part.tiles, count);
    BkPatch patch = {(int32_t)x, (int32_t)y, (int32_t)(x + part.width) - 1, (int32_t)(y + part.height) - 1, index};
    if (!result)
        bk_set_walls(world->sim, patch, part.tiles);
    return result;
}

BkResult bk_world_set_tiles(BkWorld *world, double z, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                            const uint8_t *tiles, uint32_t count) {
    BK_CHANGE(world);
    BK_RECORD(world, SET_TILES, z, x, y, width, height, tiles, (size_t)count);
    return set_tiles(world, (BkFloorView){z, width, height, tiles}, x, y, count);
}

BkBool bk_object_passage(const BkWorld *world, BkObjectId object, uint32_t index, BkObjectId agent,
                         BkPassageInfo *passage, size_t size) {
    const BkObject *owner = NULL, *walker = agent ? bk_read_agent(world, agent) : NULL;
    const BkGate *gate = passage && !bk_read_object(world, object, &owner) ? bk_gate(owner, index) : NULL;
    if (!gate || (agent && !walker))
        return false;
    const BkPassage *definition = &owner->type->passages.items[index];
    BkPassageInfo own = {.id = bk_text_or_null(world->sim, definition->symbol),
                         .from = gate->link.ends[0].point,
                         .to = gate->link.ends[1].point,
                         .length = gate->link.length,
                         .capacity = definition->capacity == BK_UNLIMITED ? 0 : definition->capacity,
                         .is_two_way = definition->is_two_way,
                         .is_open = !walker || !bk_passage_shut(world->sim, walker, owner, index)};
    for (uint32_t i = 0; i < gate->users.count; i++)
        own.crossing += gate->users.items[i]->stage == BK_JOURNEY_INSIDE;
    own.waiting = gate->users.count - own.crossing;
    bk_copy_out(passage, size, &own, sizeof own);
    return true;
}

static BkResult reach_passage(BkWorld *world, BkToken token, BkObjectId id, uint32_t index) {
    BkSim *sim = world->sim;
    BkTaskRecord *record = bk_task(sim, token);
    if (record ? record->state == BK_TASK_CANCELLED : bk_task_was_cancelled(sim, token))
        return BK_OK;
    if (!record || record->state != BK_TASK_OPEN)
        return bk_fail(world, BK_ERROR_STALE, "Task %" PRIu64 " is finished already, or never began", token);
    const BkObject *agent = bk_object(sim, record->task.agent);
    if (!agent || !agent->agent || agent->agent->walk.token != token)
        return bk_fail(world, BK_ERROR_TYPE, "Task %" PRIu64 " is no walk", token);
    BkObject *object;
    BkResult result = bk_find_object(world, id, &object);
    if (result)
        return result;
    const BkGate *gate = bk_gate(object, index);
    if (!gate)
        return bk_fail(world, BK_ERROR_ARGUMENT, "'%s' has no passage %u", object->type->named.id, index);
    if (bk_is_at_passage(agent))
        return bk_fail(world, BK_ERROR_REFUSED, "A walk inside a passage's graph uses no passage");
    const BkLinkEnd *ends = gate->link.ends;
    bool is_reverse = bk_distance(agent->position, ends[1].point) < bk_distance(agent->position, ends[0].point);
    if ((is_reverse && !gate->link.both_ways) || bk_passage_shut(sim, agent, object, index))
        return bk_fail(world, BK_ERROR_REFUSED, "The passage is shut to the agent from where it stands");
    bk_reach_passage(sim, record, object, index, is_reverse);
    return BK_OK;
}

BkResult bk_task_reach_passage(BkWorld *world, BkToken token, BkObjectId object, uint32_t index) {
    BK_CHANGE(world);
    BK_RECORD(world, REACH_PASSAGE, token, object, index);
    return reach_passage(world, token, object, index);
}

bool bk_agent_journey(const BkWorld *world, BkObjectId agent, BkJourneyInfo *info) {
    const BkObject *walker = bk_read_agent(world, agent);
    const BkJourney *journey = walker ? walker->agent->journey : NULL;
    if (!journey || !bk_gate(bk_object(world->sim, journey->passage), journey->index))
        return false;
    *info = (BkJourneyInfo){.object = journey->passage,
                            .index = journey->index,
                            .is_in_line = journey->stage == BK_JOURNEY_IN_LINE,
                            .is_inside = journey->stage == BK_JOURNEY_INSIDE,
                            .goal = journey->goal};
    return true;
}
