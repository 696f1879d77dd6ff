/* Random buildings, in which doors are locked, moved and destroyed and walkers are interrupted. Nobody is ever stuck in
 * a door, and a twin that is loaded from a save every so often goes on exactly alike. */
#include "inn.h"

enum { ROOM = 4, ROOMS = 3, SIDE = ROOM * ROOMS + 1, TICKS = 900 };

static const char *const DOORS[] = {"arch", "door", "door", "jammed", "turnstile", "portcullis", "barricade"};

typedef struct Trial {
    GRand *rand;
    BkLibrary *library;
    BkWorldDef def;
    BkWorld *worlds[2]; /* the second may be null */
    GArray *doors, *agents, *things, *tasks;
    guint inside, in_line, uses;
} Trial;

/* Both worlds are told the same, and answer the same. */
#define BOTH(t, call)                                                                                                  \
    do {                                                                                                               \
        BkWorld *world = (t)->worlds[0];                                                                               \
        BkResult answer = (call);                                                                                      \
        world = (t)->worlds[1];                                                                                        \
        g_assert_true(!world || (call) == answer);                                                                     \
    } while (0)

static int below(Trial *t, int limit) {
    return g_rand_int_range(t->rand, 0, limit);
}

static BkObjectId any_of(Trial *t, const GArray *objects) {
    return g_array_index(objects, BkObjectId, below(t, (int)objects->len));
}

static BkVector in_a_room(Trial *t) {
    int x = below(t, ROOMS) * ROOM + 1, y = below(t, ROOMS) * ROOM + 1;
    x += below(t, ROOM - 1);
    y += below(t, ROOM - 1);
    return (BkVector){x, y, 3 * below(t, 2)};
}

static void add(Trial *t, GArray *list, const char *definition, BkVector position, BkVector facing) {
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = definition;
    placement.position = position;
    placement.facing = facing;
    BkObjectId object = 0;
    BOTH(t, bk_object_create(world, &placement, &object));
    g_array_append_val(list, object);
}

static void add_door(Trial *t) {
    bool is_across = below(t, 2);
    int line = (1 + below(t, ROOMS - 1)) * ROOM, along = below(t, ROOMS) * ROOM + 2, sign = 2 * below(t, 2) - 1;
    BkVector at = {is_across ? along : line, is_across ? line : along, 3 * below(t, 2)};
    BOTH(t, bk_world_set_tiles(world, at.z, (uint32_t)at.x, (uint32_t)at.y, 1, 1, NULL, 0));
    add(t, t->doors, DOORS[below(t, G_N_ELEMENTS(DOORS))], at,
        (BkVector){is_across ? 0 : sign, is_across ? sign : 0, 0});
}

static void build(Trial *t) {
    const BkVector south = {0, 1, 0};
    uint8_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        tiles[i] = i % SIDE % ROOM && i / SIDE % ROOM ? BK_TILE_FLOOR : BK_TILE_WALL;
    for (int z = 0; z <= 3; z += 3)
        BOTH(t, bk_world_set_floor(world, z, SIDE, SIDE, tiles, sizeof tiles));
    for (int i = 0; i < 26; i++)
        add_door(t);
    add(t, t->doors, "stairs", (BkVector){6, 6, 0}, south);
    add(t, t->doors, "ladder", (BkVector){1, 1, 0}, south);
    for (int i = 0; i < 8; i++)
        add(t, t->things, i % 2 ? "tap" : "mat", in_a_room(t), south);
    for (int i = 0; i < 10; i++)
        add(t, t->agents, i % 3 ? "guest" : "waiter", in_a_room(t), south);
}

static void give_order(Trial *t, BkObjectId agent) {
    static const char *const INTERACTIONS[] = {"stand", "fetch", "drink"};
    BkObjectId thing = any_of(t, t->things);
    BkRequest request = request_for(NULL, thing, INTERACTIONS[below(t, 3)]);
    request.urgency = 20 + below(t, 80);
    request.resume = below(t, 2);
    BOTH(t, bk_agent_order(world, agent, &request));
}

static void meddle(Trial *t) {
    BkObjectId agent = any_of(t, t->agents), door = any_of(t, t->doors);
    BkVector at = in_a_room(t);
    BkJourneyInfo journey;
    if (below(t, 2) && bk_agent_journey(t->worlds[0], agent, &journey))
        door = journey.object;
    BkValue locked = {.type = BK_FLAG, .flag = !below(t, 3)};
    uint8_t tile = below(t, 3) ? BK_TILE_FLOOR : BK_TILE_WALL;
    int kind = below(t, 40);
    if (kind < 16)
        give_order(t, agent);
    else if (kind < 24)
        BOTH(t, bk_object_set(world, door, "locked", &locked));
    else if (kind < 27)
        BOTH(t, bk_agent_cancel(world, agent, NULL));
    else if (kind < 29)
        BOTH(t, bk_agent_abort(world, agent));
    else if (kind < 32)
        BOTH(t, bk_world_set_tiles(world, at.z, (uint32_t)at.x, (uint32_t)at.y, 1, 1, &tile, 1));
    else if (kind < 35)
        BOTH(t, bk_objects_move(world, &(BkMove){.object = kind == 32 ? door : agent, .position = at}, 1));
    else if (kind < 37)
        BOTH(t, bk_object_destroy(world, door));
    else if (kind < 39)
        add_door(t);
    else if (below(t, 2))
        BOTH(t, bk_object_destroy(world, agent));
    else
        add(t, t->things, "crate", at, (BkVector){0, 1, 0});
}

/* The game takes its time, and fails now and then. */
static void do_tasks(Trial *t) {
    for (BkTask task; bk_world_next_task(t->worlds[0], &task, sizeof task);)
        if (task.phase == BK_PHASE_BEGUN)
            g_array_append_val(t->tasks, task.token);
    for (guint i = t->tasks->len; i--;)
        if (!below(t, 6)) {
            int32_t outcome = below(t, 30) ? BK_SUCCEEDED : BK_FAILED;
            BOTH(t, bk_task_finish(world, g_array_index(t->tasks, BkToken, i), outcome, NULL));
            g_array_remove_index(t->tasks, i);
        }
}

static void tick(Trial *t) {
    do_tasks(t);
    BOTH(t, bk_world_step(world, 1));
    g_assert_cmpstr(bk_world_verify(t->worlds[0]), ==, NULL);
    for (BkEvent event; bk_world_next_event(t->worlds[0], &event, sizeof event);) {
        g_assert_cmpstr(event.kind == BK_EVENT_ERROR ? event.text : NULL, ==, NULL);
        t->uses += event.kind == BK_EVENT_FINISHED;
    }
    for (guint i = 0; i < t->doors->len; i++) {
        BkPassageInfo passage;
        if (!bk_object_passage(t->worlds[0], g_array_index(t->doors, BkObjectId, i), 0, 0, &passage, sizeof passage))
            continue;
        g_assert_true(!passage.capacity || passage.crossing <= passage.capacity);
        t->inside += passage.crossing;
        t->in_line += passage.waiting;
    }
}

static void renew_twin(Trial *t) {
    if (t->worlds[1])
        g_assert_cmpuint(hash_of(t->worlds[0]), ==, hash_of(t->worlds[1]));
    bk_world_destroy(t->worlds[1]);
    t->worlds[1] = world_from(t->library, t->def);
    bk_world_use_plain_scan(t->worlds[1], true);
    g_autoptr(GBytes) save = save_of(t->worlds[0]);
    assert_ok(load(t->worlds[1], save));
}

/* Left in peace, everyone gets to where they were going or gives up, and every door is shut again. */
static void let_it_settle(Trial *t) {
    BkWorld *world = t->worlds[0];
    g_clear_pointer(&t->worlds[1], bk_world_destroy);
    for (guint i = 0; i < t->agents->len; i++)
        bk_agent_set_autonomous(world, g_array_index(t->agents, BkObjectId, i), false);
    for (guint i = 0; i < t->doors->len; i++)
        bk_object_set(world, g_array_index(t->doors, BkObjectId, i), "locked", &(BkValue){.type = BK_FLAG});
    for (guint i = 0, ticks = 0; i < t->agents->len; ticks++) {
        BkObjectId agent = g_array_index(t->agents, BkObjectId, i);
        BkObjectInfo info;
        bool is_busy = !bk_object_info(world, agent, &info, sizeof info) &&
                       (info.engaged_with || info.queued || bk_agent_journey(world, agent, &(BkJourneyInfo){0}));
        g_assert_cmpuint(ticks, <, 300 * (guint64)MINUTE);
        i = is_busy ? 0 : i + 1;
        tick(t);
    }
    for (guint i = 0; i < t->doors->len; i++) {
        BkValue inside = {0};
        bk_object_get(world, g_array_index(t->doors, BkObjectId, i), "inside", &inside);
        g_assert_cmpfloat(inside.number, ==, 0);
    }
}

/* One who stands on a blocked tile has no free one beside it. */
static void assert_nobody_is_in_a_door(const Trial *t) {
    for (guint i = 0; i < t->agents->len; i++) {
        BkObjectInfo info;
        BkFloorInfo floor;
        if (bk_object_info(t->worlds[0], g_array_index(t->agents, BkObjectId, i), &info, sizeof info))
            continue;
        g_assert_true(info.position.z == 0 || info.position.z == 3);
        g_assert_true(bk_world_floor(t->worlds[0], info.position.z == 3, &floor, sizeof floor));
        int x = (int)(info.position.x + 0.5), y = (int)(info.position.y + 0.5);
        const uint8_t *tile = &floor.tiles[y * SIDE + x];
        bool is_in_a_wall_line = x % ROOM == 0 || y % ROOM == 0;
        g_assert_true(!is_in_a_wall_line || !*tile || (tile[-1] && tile[1] && tile[-SIDE] && tile[SIDE]));
    }
}

static void nobody_is_ever_stuck_in_a_door(void) {
    g_autoptr(BkLibrary) library = library_at("nav/inn");
    guint inside = 0, in_line = 0, uses = 0;
    for (guint32 seed = 1; seed <= (g_test_slow() ? 1500 : 40); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
        Trial t = {.rand = rand, .library = library, .def = world_def(NULL)};
        GArray **lists[] = {&t.doors, &t.agents, &t.things, &t.tasks};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            *lists[i] = g_array_new(false, false, sizeof(uint64_t));
        t.def.host_tasks = seed % 3 ? 0 : BK_TASK_WALK | BK_TASK_ANIMATE | BK_TASK_DISMOUNT;
        t.worlds[0] = world_from(library, t.def);
        build(&t);
        for (int i = 0; i < TICKS; i++) {
            if (!below(&t, 3))
                meddle(&t);
            if (!below(&t, 40))
                renew_twin(&t);
            tick(&t);
        }
        renew_twin(&t);
        let_it_settle(&t);
        assert_nobody_is_in_a_door(&t);
        inside += t.inside, in_line += t.in_line, uses += t.uses;
        bk_world_destroy(t.worlds[0]);
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            g_array_unref(*lists[i]);
    }
    g_test_message("%u ticks inside, %u in line, %u uses", inside, in_line, uses);
    g_assert_cmpuint(MIN(MIN(inside, in_line), uses), >, 500);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wanderers/nobody-is-ever-stuck-in-a-door", nobody_is_ever_stuck_in_a_door);
    return g_test_run();
}
