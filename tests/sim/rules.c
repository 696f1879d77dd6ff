/* The rules of good sense and the systems, scene by scene: on their own, across saves, and with a game that walks. */
#include "sim/fixture.h"

#include <math.h>

typedef enum Mode { PLAIN, SAVING, GAME_WALKS } Mode;

/* In a straight line, at the agent's speed. */
static void walk_agents(BkWorld *world, GArray *walks, double tick_minutes) {
    for (BkTask task; bk_world_next_task(world, &task, sizeof task);) {
        for (guint i = walks->len; i--;)
            if (g_array_index(walks, BkTask, i).token == task.token)
                g_array_remove_index(walks, i);
        if (task.phase != BK_PHASE_CANCELLED)
            g_array_append_val(walks, task);
    }
    for (guint i = walks->len; i--;) {
        BkTask task = g_array_index(walks, BkTask, i);
        BkObjectInfo info = info_of(world, task.agent);
        BkVector at = info.position;
        double left = hypot(task.point.x - at.x, task.point.y - at.y), share = info.speed * tick_minutes / left;
        if (share < 1) {
            at = (BkVector){at.x + (task.point.x - at.x) * share, at.y + (task.point.y - at.y) * share, at.z};
            assert_ok(bk_objects_move(world, &(BkMove){.object = task.agent, .position = at}, 1));
        } else {
            assert_ok(bk_task_finish(world, task.token, BK_SUCCEEDED, NULL));
            g_array_remove_index(walks, i);
        }
    }
}

/* Returns how many expectations it has checked. */
static guint check_scene(BkLibrary *library, const char *id, Mode mode) {
    BkWorldDef def = world_def(id);
    def.host_tasks = mode == GAME_WALKS ? BK_TASK_WALK : 0;
    g_autoptr(BkWorld) world = world_from(library, def);
    g_autoptr(GArray) walks = g_array_new(false, false, sizeof(BkTask));
    BkSceneInfo scene;
    g_assert_true(bk_world_scene(world, &scene));
    guint checked = 0;
    for (uint64_t tick = 1, last = bk_world_ticks(world, scene.length); tick <= last; tick++) {
        g_autofree char *log = play(world, 1);
        g_assert_null(g_strrstr(log, " error "));
        walk_agents(world, walks, 1.0 / (double)bk_world_ticks(world, 1));
        if (mode == SAVING && (tick < 600 || tick % 97 == 0))
            assert_ok(bk_world_reload(world, library));
        BkExpectation expected;
        char values[300];
        for (uint32_t i = 0; bk_world_expectation(world, i, &expected); i++) {
            bool is_due = expected.tick == tick || (expected.always && tick < expected.tick);
            if (is_due && !bk_world_expectation_holds(world, i, values, sizeof values))
                g_error("%s:%u at tick %" G_GUINT64_FORMAT ": %s, but %s", expected.file, expected.line, tick,
                        expected.that, values);
            checked += is_due;
        }
    }
    return checked;
}

static void check_package(const char *path, Mode mode) {
    g_autoptr(BkLibrary) library = library_at(path);
    BkDefinitionInfo scene;
    guint checked = 0;
    for (uint32_t i = 0; bk_library_definition(library, "scene", i, &scene, sizeof scene); i++)
        checked += check_scene(library, scene.id, mode);
    g_assert_cmpuint(checked, >, 0);
}

static void scenes_pass(gconstpointer mode) {
    static const char *const packages[] = {"sim/rules",     "cases/effects",    "cases/jobs",
                                           "cases/signals", "cases/gatherings", "cases/goods"};
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++)
        check_package(packages[i], (Mode)GPOINTER_TO_INT(mode));
    g_autoptr(GDir) situations = g_dir_open(g_test_get_filename(G_TEST_DIST, "cases", "sense", NULL), 0, NULL);
    for (const char *name; (name = g_dir_read_name(situations));) {
        g_autofree char *path = g_strconcat("cases/sense/", name, NULL);
        check_package(path, (Mode)GPOINTER_TO_INT(mode));
    }
}

static BkEvent next_of_kind(BkWorld *world, int32_t kind) {
    BkEvent event = {0};
    for (int tick = 0; tick < 2000; tick++) {
        while (bk_world_next_event(world, &event, sizeof event))
            if (event.kind == kind)
                return event;
        assert_ok(bk_world_step(world, 1));
    }
    g_error("No %s event", bk_event_name(kind));
}

static void assert_cause(BkEvent event, const char *why, const char *text, const char *field) {
    g_assert_cmpstr(event.why, ==, why);
    g_assert_cmpstr(event.text, ==, text);
    g_assert_cmpstr(event.field, ==, field);
}

static void unserved_names_what_came_nearest(void) {
    g_autoptr(BkLibrary) library = library_at("sim/rules");
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    BkObjectId ann = create(world, "person", 0, 0);
    order(world, ann, request_for("fetch", 0, NULL));
    assert_cause(next_of_kind(world, BK_EVENT_UNSERVED), "absent", "nothing in the world serves it", NULL);
    create(world, "chest", 5000, 0);
    order(world, ann, request_for("fetch", 0, NULL));
    assert_cause(next_of_kind(world, BK_EVENT_UNSERVED), "too_far", "too far away", "reason/0/within");
    assert_ok(bk_object_set_enabled(world, create(world, "chest", 1, 0), false));
    BkObjectId empty = create(world, "chest", 9, 0);
    create(world, "chest", 2, 0);
    order(world, ann, request_for("fetch", 0, NULL));
    BkEvent event = next_of_kind(world, BK_EVENT_UNSERVED);
    assert_cause(event, "stock", "holds too few unreserved: egg stew", "interaction/0/items");
    g_assert_cmpuint(event.object, ==, empty);
}

static void a_failure_names_its_node(void) {
    g_autoptr(BkLibrary) library =
        library_edited("sim/rules", (const char *[]){"<first reason=\"fetch\" items=\"egg\" count=\"4\"/>", "", NULL});
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    BkObjectId ann = create(world, "person", 0, 0);
    order(world, ann, request_for(NULL, create(world, "post", 0, 0), "visit"));
    BkEvent event = next_of_kind(world, BK_EVENT_FAILED);
    assert_cause(event, "node", "`target` is none", NULL);
    g_assert_cmpstr(event.graph, ==, "post.visit");
    g_assert_cmpstr(event.node, ==, "n1");
    assert_ok(bk_object_set_stock(world, ann, "egg", 1));
    order(world, ann, request_for(NULL, create(world, "stove", 0, 0), "cook"));
    assert_cause(next_of_kind(world, BK_EVENT_FAILED), "node", "person has 1 of 4 egg", NULL);
}

static void a_walk_task_is_renewed_until_it_is_too_far(void) {
    g_autoptr(BkLibrary) library = library_at("sim/rules");
    BkWorldDef def = world_def(NULL);
    def.host_tasks = BK_TASK_WALK;
    g_autoptr(BkWorld) world = world_from(library, def);
    BkObjectId ann = create(world, "person", 0, 0), ball = create(world, "ball", 15, 0);
    order(world, ann, request_for("catch", 0, NULL));
    assert_ok(bk_world_step(world, 1));
    BkTask task;
    g_assert_true(bk_world_next_task(world, &task, sizeof task));
    assert_ok(bk_objects_move(world, &(BkMove){.object = ball, .position = {90, 0, 0}}, 1));
    assert_ok(bk_world_step(world, 1));
    g_assert_true(bk_world_next_task(world, &task, sizeof task) && task.phase == BK_PHASE_CANCELLED);
    g_assert_true(bk_world_next_task(world, &task, sizeof task) && task.phase == BK_PHASE_BEGUN);
    g_assert_cmpfloat(task.point.x, >, 88);
    assert_ok(bk_objects_move(world, &(BkMove){.object = ann, .position = {21, 0, 0}}, 1));
    g_assert_cmpstr(next_of_kind(world, BK_EVENT_FAILED).why, ==, "too_far");
}

static void count_calls(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                        double cutoff, double *distances) {
    (void)agent, (void)cutoff;
    ++*(guint *)user;
    for (uint32_t i = 0; i < count; i++)
        distances[i] = fabs(points[i].x - origin->x) + fabs(points[i].y - origin->y);
}

static void distances_come_in_one_batch(void) {
    g_autoptr(BkLibrary) library = library_at("sim/rules");
    guint calls = 0;
    BkWorldDef def = world_def(NULL);
    def.distance = count_calls;
    def.user = &calls;
    g_autoptr(BkWorld) world = world_from(library, def);
    for (int i = 0; i < 60; i++)
        create(world, i % 2 ? "desk" : "tap", i * 7 % 41, i * 13 % 37);
    for (guint i = 1; i <= 20; i++) {
        BkObjectId agent = create(world, "person", i * 5 % 40, i * 3 % 40);
        BkRequest request = request_for("visit", 0, NULL);
        BkOption option;
        set_number(world, agent, "fun", 10);
        assert_ok(bk_agent_find(world, agent, i % 2 ? &request : NULL, &option, sizeof option));
        g_assert_cmpuint(calls, ==, i);
    }
}

/* Any number of equals, by free will or by a trigger, with or without a lockout. */
static void nobody_is_passed_over(void) {
    for (guint32 seed = 0; seed < 16; seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
        const char *offer =
            seed % 2 ? "<advertise need=\"fun\" amount=\"5\"/>" : "<serve reason=\"pass_out\" priority=\"9\"/>";
        g_autoptr(BkLibrary) library = library_edited(
            "sim/rules", (const char *[]){"<serve reason=\"pass_out\" priority=\"1\"/>", "",
                                          "<advertise need=\"fun\" amount=\"5\"/>", offer, "is(me, 'legless')",
                                          seed % 2 ? "false" : "true", "id=\"ride\"",
                                          seed & 2 ? "id=\"ride\" lockout=\"90s\"" : "id=\"ride\"", NULL});
        g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
        int count = g_rand_int_range(rand, 3, 9);
        BkObjectId agents[9];
        for (int i = 0; i < count; i++) {
            if (i == 0 || (i == 2 && seed & 4))
                create(world, "swing", i, 0);
            agents[i] = create(world, "person", g_rand_int_range(rand, 0, 9), g_rand_int_range(rand, 0, 9));
            set_number(world, agents[i], "fun", 10);
        }
        uint64_t last_use[9] = {0}, round = bk_world_ticks(world, 7.0 * count);
        for (uint64_t tick = 1; tick < 5 * round; tick++) {
            assert_ok(bk_world_step(world, 1));
            for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
                for (int i = 0; i < count; i++)
                    last_use[i] = event.kind == BK_EVENT_STARTED && event.agent == agents[i] ? tick : last_use[i];
            for (int i = 0; i < count; i++)
                g_assert_cmpuint(tick - last_use[i], <=, round);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/rules/scenes-pass/on-their-own", GINT_TO_POINTER(PLAIN), scenes_pass);
    g_test_add_data_func("/rules/scenes-pass/across-reloads", GINT_TO_POINTER(SAVING), scenes_pass);
    g_test_add_data_func("/rules/scenes-pass/when-the-game-walks", GINT_TO_POINTER(GAME_WALKS), scenes_pass);
    g_test_add_func("/rules/unserved-names-what-came-nearest", unserved_names_what_came_nearest);
    g_test_add_func("/rules/a-failure-names-its-node", a_failure_names_its_node);
    g_test_add_func("/rules/a-walk-task-is-renewed-until-it-is-too-far", a_walk_task_is_renewed_until_it_is_too_far);
    g_test_add_func("/rules/distances-come-in-one-batch", distances_come_in_one_batch);
    g_test_add_func("/rules/nobody-is-passed-over", nobody_is_passed_over);
    return g_test_run();
}
