/* Worlds of tests/nav/inn. */
#include "inn.h"

BkWorld *two_rooms(uint32_t host_tasks) {
    g_autoptr(BkLibrary) library = library_at("nav/inn");
    BkWorldDef def = world_def("two_rooms");
    def.host_tasks = host_tasks;
    BkWorld *world = world_from(library, def);
    assert_ok(bk_agent_set_autonomous(world, named(world, "ann"), false));
    assert_ok(bk_agent_set_autonomous(world, named(world, "bob"), false));
    return world;
}

BkObjectId put(BkWorld *world, const char *definition, const char *name, BkVector position) {
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = definition;
    placement.name = name;
    placement.position = position;
    BkObjectId object;
    assert_ok(bk_object_create(world, &placement, &object));
    return object;
}

void send_to(BkWorld *world, const char *agent, const char *object, const char *interaction) {
    order(world, named(world, agent), request_for(NULL, named(world, object), interaction));
}

void set_locked(BkWorld *world, BkObjectId door, bool is_locked) {
    assert_ok(bk_object_set(world, door, "locked", &(BkValue){.type = BK_FLAG, .flag = is_locked}));
}

void set_tile(BkWorld *world, uint32_t x, uint32_t y, uint8_t tile) {
    assert_ok(bk_world_set_tiles(world, 0, x, y, 1, 1, &tile, 1));
}

BkVector where(const BkWorld *world, const char *name) {
    return info_of(world, named(world, name)).position;
}

void assert_at(const BkWorld *world, const char *name, BkVector position) {
    BkVector found = where(world, name);
    g_assert_cmpfloat(found.x, ==, position.x);
    g_assert_cmpfloat(found.y, ==, position.y);
    g_assert_cmpfloat(found.z, ==, position.z);
}

void pass(BkWorld *world, uint32_t ticks) {
    g_free(play(world, ticks));
}

BkEvent await(BkWorld *world, int32_t kind) {
    for (int tick = 0; tick < 120 * MINUTE; tick++) {
        assert_ok(bk_world_step(world, 1));
        g_assert_cmpstr(bk_world_verify(world), ==, NULL);
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
            if (event.kind == kind)
                return event;
    }
    g_assert_not_reached();
}
