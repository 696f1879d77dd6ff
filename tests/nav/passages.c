/* Walks through passages, and lines that stand in a row. tests/cases/passages has the plain cases. */
#include "inn.h"

#include "base/table.h"

static const BkVector WEST_GAP = {1, 3, 0}, EAST_GAP = {9, 3, 0}, BEFORE = {1, 2, 0}, BEHIND = {1, 4, 0},
                      MAT = {1, 5, 0};

/* The west gap holds the door, and the east one is walled up. */
static BkWorld *one_door(const char *definition, uint32_t host_tasks) {
    BkWorld *world = two_rooms(host_tasks);
    put(world, definition, "door", WEST_GAP);
    set_tile(world, 9, 3, BK_TILE_WALL);
    return world;
}

static BkPassageInfo passage_for(const BkWorld *world, const char *agent) {
    BkPassageInfo passage;
    g_assert_true(bk_object_passage(world, named(world, "door"), 0, named(world, agent), &passage, sizeof passage));
    return passage;
}

static void pass_until_south_of(BkWorld *world, double y) {
    for (int tick = 0; where(world, "ann").y <= y; tick++) {
        g_assert_true(tick < 10 * MINUTE);
        pass(world, 1);
    }
}

static void a_crossing_takes_as_long_as_its_length(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    put(world, "stairs", NULL, (BkVector){1, 1, 0});
    put(world, "mat", "loft", (BkVector){1, 0, 3});
    assert_ok(bk_objects_move(world, &(BkMove){.object = named(world, "ann"), .position = BEFORE}, 1));
    send_to(world, "ann", "loft", "stand");
    uint64_t claimed = await(world, BK_EVENT_CLAIMED).tick;
    g_assert_cmpuint(await(world, BK_EVENT_STARTED).tick - claimed, >=, MINUTE); /* 2 and a cost of 4, at 6 a minute */
    assert_at(world, "ann", (BkVector){1, 0, 3});
}

static void a_door_locked_on_the_way_is_walked_round(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    BkObjectId door = put(world, "door", "door", WEST_GAP);
    send_to(world, "ann", "mat", "stand");
    pass(world, 2);
    set_locked(world, door, true);
    await(world, BK_EVENT_FINISHED);
    assert_holds(world, "ann.trail == ''");
    assert_at(world, "ann", MAT);
}

static void with_no_other_way_the_walk_fails(void) {
    g_autoptr(BkWorld) world = one_door("door", 0);
    send_to(world, "ann", "mat", "stand");
    pass(world, 2);
    set_locked(world, named(world, "door"), true);
    g_assert_cmpstr(await(world, BK_EVENT_FAILED).why, ==, "unreachable");
    assert_at(world, "ann", BEFORE);
}

static void a_door_built_across_the_way_is_used(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    send_to(world, "ann", "mat", "stand");
    pass(world, 2);
    put(world, "door", "door", WEST_GAP);
    await(world, BK_EVENT_FINISHED);
    assert_holds(world, "ann.trail == 'door'");
}

static void a_graph_that_does_not_cross_shuts_it_for_a_while(void) {
    g_autoptr(BkWorld) world = one_door("jammed", 0);
    set_locked(world, named(world, "door"), true);
    send_to(world, "ann", "mat", "stand");
    await(world, BK_EVENT_FAILED);
    g_assert_false(passage_for(world, "ann").is_open);
    g_assert_true(passage_for(world, "bob").is_open);
    pass(world, 3 * MINUTE);
    g_assert_true(passage_for(world, "ann").is_open);
}

static void a_line_is_given_up_after_half_an_hour(void) {
    g_autoptr(BkWorld) world = one_door("turnstile", 0);
    set_locked(world, named(world, "door"), true);
    send_to(world, "ann", "mat", "stand");
    send_to(world, "bob", "mat", "stand");
    pass(world, 29 * MINUTE);
    g_assert_cmpuint(passage_for(world, "ann").crossing, ==, 1);
    g_assert_cmpuint(passage_for(world, "ann").waiting, ==, 1);
    BkEvent failed = await(world, BK_EVENT_FAILED);
    g_assert_cmpuint(failed.agent, ==, named(world, "bob"));
    g_assert_cmpstr(failed.why, ==, "gave_up");
    g_assert_cmpuint(failed.tick, <, 31 * (uint64_t)MINUTE);
}

static void an_interruption_leaves_the_walker_at_the_nearer_end(void) {
    for (int is_far = 0; is_far < 2; is_far++) {
        g_autoptr(BkWorld) world = one_door("door", 0);
        send_to(world, "ann", "mat", "fetch");
        pass_until_south_of(world, is_far ? 3.2 : 2.3);
        assert_ok(bk_agent_cancel(world, named(world, "ann"), NULL));
        await(world, BK_EVENT_INTERRUPTED);
        assert_at(world, "ann", is_far ? BEHIND : BEFORE);
        assert_holds(world, "ann.trail == 'door, then run'");
        g_assert_cmpfloat(number_of(world, named(world, "door"), "inside"), ==, 0);
        g_assert_true(passage_for(world, "ann").is_open);
    }
}

static void a_destroyed_door_lets_its_walkers_go_on(void) {
    g_autoptr(BkWorld) world = one_door("door", 0);
    send_to(world, "ann", "mat", "stand");
    send_to(world, "bob", "mat", "stand");
    pass_until_south_of(world, 2.3);
    assert_ok(bk_object_destroy(world, named(world, "door")));
    assert_holds(world, "ann.trail == 'door' and bob.trail == ''");
    pass(world, MINUTE);
    assert_at(world, "ann", MAT);
    assert_at(world, "bob", MAT);
}

static void a_graph_may_walk_off_or_destroy_its_door(void) {
    static const char *const DOORS[] = {"portcullis", "barricade"};
    for (size_t i = 0; i < G_N_ELEMENTS(DOORS); i++) {
        g_autoptr(BkWorld) world = one_door(DOORS[i], 0);
        send_to(world, "ann", "mat", "stand");
        double east = 0;
        for (int tick = 0; tick < 3 * MINUTE; tick++) {
            pass(world, 1);
            BkVector at = where(world, "ann");
            east = MAX(east, at.x);
            g_assert_true(at.y <= 2 || at.x == 1);
        }
        g_assert_cmpfloat(east, ==, i ? 1 : 3);
        assert_at(world, "ann", MAT);
    }
}

static void explain_names_the_door_in_the_way(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    BkObjectId west = put(world, "door", "cellar_door", WEST_GAP), east = put(world, "arch", NULL, EAST_GAP);
    set_locked(world, west, true);
    set_locked(world, east, true);
    BkRequest request = request_for(NULL, named(world, "mat"), "stand");
    g_autoptr(BkExplanation) explanation = NULL;
    assert_ok(bk_explain(world, named(world, "ann"), &request, &explanation));
    const BkVerdict *verdict = explanation->rejected.items;
    g_assert_cmpstr(verdict->option.why, ==, "unreachable");
    g_assert_cmpuint(verdict->option.passage, ==, west);
    g_assert_cmpstr(verdict->cause_element, ==, "passage");
    g_assert_cmpstr(verdict->cause_attribute, ==, "when");
    g_assert_nonnull(strstr(verdict->detail, "cellar_door"));

    set_tile(world, 1, 5, BK_TILE_WALL);
    BkOption option;
    assert_ok(
        bk_agent_menu(world, named(world, "ann"), named(world, "mat"), &option, sizeof option, 1, &(uint32_t){0}));
    g_assert_cmpstr(option.why, ==, "unreachable");
    g_assert_cmpuint(option.passage, ==, 0);
}

static BkTask next_task(BkWorld *world) {
    BkTask task;
    for (int tick = 0; !bk_world_next_task(world, &task, sizeof task); tick++) {
        g_assert_cmpint(tick, <, MINUTE);
        pass(world, 1);
    }
    return task;
}

static void finish_walk(BkWorld *world, BkVector point, const char *name) {
    BkTask task = next_task(world);
    g_assert_cmpint(task.kind, ==, BK_TASK_WALK);
    g_assert_cmpstr(task.name, ==, name);
    g_assert_true(task.point.x == point.x && task.point.y == point.y);
    g_assert_cmpuint(task.target, ==, named(world, point.y == MAT.y ? "mat" : "door"));
    g_assert_cmpfloat(task.minutes, ==, name ? 1 : 0);
    assert_ok(bk_task_finish(world, task.token, BK_SUCCEEDED, NULL));
}

static void the_game_walks_leg_by_leg(void) {
    g_autoptr(BkWorld) world = one_door("door", BK_TASK_WALK);
    send_to(world, "ann", "mat", "stand");
    finish_walk(world, BEFORE, NULL);
    finish_walk(world, BEHIND, "cross");
    finish_walk(world, MAT, NULL);
    await(world, BK_EVENT_FINISHED);

    send_to(world, "bob", "mat", "stand");
    assert_ok(bk_task_finish(world, next_task(world).token, BK_FAILED, NULL));
    g_assert_cmpstr(await(world, BK_EVENT_FAILED).why, ==, "host");
}

static void straight_lines(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                           double cutoff, double *distances) {
    (void)user, (void)agent, (void)origin, (void)points, (void)cutoff;
    memset(distances, 0, count * sizeof *distances);
}

static void a_game_with_its_own_distances_reports_the_door(void) {
    g_autoptr(BkLibrary) library = library_at("nav/inn");
    BkWorldDef def = world_def(NULL);
    def.host_tasks = BK_TASK_WALK;
    def.distance = straight_lines;
    g_autoptr(BkWorld) world = world_from(library, def);
    BkObjectId ann = put(world, "guest", "ann", (BkVector){1, 0, 0}), door = put(world, "door", "door", WEST_GAP);
    put(world, "mat", "mat", MAT);
    send_to(world, "ann", "mat", "stand");
    BkTask walk = next_task(world);
    assert_ok(bk_objects_move(world, &(BkMove){.object = ann, .position = {1, 1.5, 0}}, 1));
    set_locked(world, door, true);
    assert_fails(bk_task_reach_passage(world, walk.token, door, 0), BK_ERROR_REFUSED);
    assert_fails(bk_task_reach_passage(world, walk.token, door, 1), BK_ERROR_ARGUMENT);
    set_locked(world, door, false);
    assert_ok(bk_task_reach_passage(world, walk.token, door, 0));
    assert_fails(bk_task_reach_passage(world, walk.token, door, 0), BK_ERROR_STALE);
    finish_walk(world, BEHIND, "cross");
    finish_walk(world, MAT, NULL);
    await(world, BK_EVENT_FINISHED);
    g_assert_cmpfloat(number_of(world, door, "inside"), ==, 0);
}

static void a_reload_that_changes_the_passage_frees_the_walker(void) {
    static const char *const EDITS[][5] = {
        {"next=\"creak\"/>", "next=\"knock\"/><wait id=\"knock\" for=\"2s\" next=\"creak\"/>", NULL},
        {"<passage id=\"way\"", "<passage id=\"other\"", NULL},
        {"<passage id=\"way\"", "<passage id=\"other\" was=\"way\"", NULL},
        {"<object id=\"door\"", "<object id=\"other\"", NULL},
        {"cost=\"4\" capacity", "cost=\"5\" capacity", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_test_message("%s", EDITS[i][1]);
        g_autoptr(BkWorld) world = one_door("door", 0);
        send_to(world, "ann", "mat", "stand");
        send_to(world, "bob", "mat", "stand");
        pass_until_south_of(world, 2.3);
        g_autoptr(BkLibrary) library = library_edited("nav/inn", EDITS[i]);
        assert_ok(bk_world_reload(world, library));
        g_autofree char *log = play(world, 6 * MINUTE);
        g_assert_cmpuint(count_in(log, "finished"), ==, 2);
    }
}

/* With its checksum put right, so that the content is read. */
static void a_damaged_save_is_refused_or_runs(void) {
    g_autoptr(BkWorld) world = one_door("door", 0), other = two_rooms(0);
    send_to(world, "ann", "mat", "stand");
    send_to(world, "bob", "mat", "fetch");
    pass_until_south_of(world, 2.3);
    set_tile(world, 5, 5, BK_TILE_WALL);
    g_autoptr(GBytes) save = save_of(world);
    gsize size = g_bytes_get_size(save), loaded = 0, refused = 0;
    for (gsize i = 0; i < (size - 8) * 4; i++) {
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(save, NULL), size);
        bytes[i / 4] = (uint8_t)(i % 4 ? bytes[i / 4] ^ i % 4 : 0);
        guint64 checksum = GUINT64_TO_LE(bk_hash_bytes(BK_HASH_START, bytes, size - 8));
        memcpy(bytes + size - 8, &checksum, 8);
        if (bk_world_load(other, bytes, size)) {
            refused++;
            continue;
        }
        loaded++;
        assert_ok(bk_world_step(other, 2 * MINUTE));
        BkObjectId objects[4];
        uint32_t count;
        assert_ok(bk_world_objects(other, objects, G_N_ELEMENTS(objects), &count));
        for (uint32_t k = 0; k < MIN(count, G_N_ELEMENTS(objects)); k++)
            assert_ok(bk_object_destroy(other, objects[k]));
        g_bytes_unref(save_of(other));
    }
    g_assert_cmpuint(MIN(loaded, refused), >, 100);
}

static void a_row_moves_up_and_stops_at_a_wall(void) {
    g_autoptr(BkWorld) world = two_rooms(0);
    set_tile(world, 7, 1, BK_TILE_WALL);
    put(world, "tap", "tap", (BkVector){4, 1, 0});
    assert_ok(bk_agent_claim(world, put(world, "guest", "hog", MAT), named(world, "tap"), "drink"));
    assert_ok(bk_agent_set_autonomous(world, named(world, "hog"), false));
    assert_ok(bk_agent_set_autonomous(world, put(world, "guest", "cid", BEFORE), false));
    static const char *const LINE[] = {"ann", "bob", "cid"};
    for (size_t i = 0; i < G_N_ELEMENTS(LINE); i++) {
        send_to(world, LINE[i], "tap", "drink");
        pass(world, 2 * MINUTE);
    }
    assert_at(world, "ann", (BkVector){5, 1, 0});
    assert_at(world, "bob", (BkVector){6, 1, 0});
    assert_at(world, "cid", (BkVector){6, 1, 0});
    assert_ok(bk_agent_release(world, named(world, "hog"), named(world, "tap")));
    await(world, BK_EVENT_STARTED);
    pass(world, 5);
    assert_at(world, "ann", (BkVector){4, 1, 0});
    assert_at(world, "bob", (BkVector){5, 1, 0});
    assert_at(world, "cid", (BkVector){6, 1, 0});
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/passages/a-crossing-takes-as-long-as-its-length", a_crossing_takes_as_long_as_its_length);
    g_test_add_func("/passages/a-door-locked-on-the-way-is-walked-round", a_door_locked_on_the_way_is_walked_round);
    g_test_add_func("/passages/with-no-other-way-the-walk-fails", with_no_other_way_the_walk_fails);
    g_test_add_func("/passages/a-door-built-across-the-way-is-used", a_door_built_across_the_way_is_used);
    g_test_add_func("/passages/a-graph-that-does-not-cross-shuts-it-for-a-while",
                    a_graph_that_does_not_cross_shuts_it_for_a_while);
    g_test_add_func("/passages/a-line-is-given-up-after-half-an-hour", a_line_is_given_up_after_half_an_hour);
    g_test_add_func("/passages/an-interruption-leaves-the-walker-at-the-nearer-end",
                    an_interruption_leaves_the_walker_at_the_nearer_end);
    g_test_add_func("/passages/a-destroyed-door-lets-its-walkers-go-on", a_destroyed_door_lets_its_walkers_go_on);
    g_test_add_func("/passages/a-graph-may-walk-off-or-destroy-its-door", a_graph_may_walk_off_or_destroy_its_door);
    g_test_add_func("/passages/explain-names-the-door-in-the-way", explain_names_the_door_in_the_way);
    g_test_add_func("/passages/the-game-walks-leg-by-leg", the_game_walks_leg_by_leg);
    g_test_add_func("/passages/a-game-with-its-own-distances-reports-the-door",
                    a_game_with_its_own_distances_reports_the_door);
    g_test_add_func("/passages/a-reload-that-changes-the-passage-frees-the-walker",
                    a_reload_that_changes_the_passage_frees_the_walker);
    g_test_add_func("/passages/a-damaged-save-is-refused-or-runs", a_damaged_save_is_refused_or_runs);
    g_test_add_func("/passages/a-row-moves-up-and-stops-at-a-wall", a_row_moves_up_and_stops_at_a_wall);
    return g_test_run();
}
