/* The game walks, animates and acts, and measures its own distances. */
#include "sim/fixture.h"

enum { ALL_TASKS = BK_TASK_WALK | BK_TASK_TURN | BK_TASK_MOUNT | BK_TASK_DISMOUNT | BK_TASK_ANIMATE | BK_TASK_ACT };

static BkWorld *performance(uint32_t host_tasks) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    BkWorldDef def = world_def("booth");
    def.host_tasks = host_tasks;
    BkWorld *world = world_from(library, def);
    assert_ok(bk_object_set_user_key(world, named(world, "ann"), 42));
    order(world, named(world, "ann"), request_for(NULL, create(world, "gadget", 5, 6), "perform"));
    return world;
}

static BkTask next(BkWorld *world, int32_t kind, int32_t phase) {
    BkTask task;
    for (int i = 0; !bk_world_next_task(world, &task, sizeof task); i++) {
        g_assert_cmpint(i, <, 100);
        assert_ok(bk_world_step(world, 1));
    }
    g_assert_cmpint(task.kind, ==, kind);
    g_assert_cmpint(task.phase, ==, phase);
    g_assert_cmpuint(task.agent_key, ==, 42);
    return task;
}

static BkTask perform(BkWorld *world, int32_t kind) {
    BkTask task = next(world, kind, BK_PHASE_BEGUN);
    assert_ok(bk_world_step(world, 200));
    g_assert_false(bk_world_next_task(world, &(BkTask){0}, sizeof task));
    assert_ok(bk_task_finish(world, task.token, BK_SUCCEEDED, NULL));
    return task;
}

static void each_waits_for_the_game(void) {
    g_autoptr(BkWorld) world = performance(ALL_TASKS);
    BkObjectId ann = named(world, "ann");
    g_assert_cmpfloat(perform(world, BK_TASK_WALK).point.y, ==, 6);
    g_assert_cmpfloat(info_of(world, ann).position.x, ==, 5);
    g_assert_cmpuint(perform(world, BK_TASK_MOUNT).target, ==, info_of(world, ann).engaged_with);
    g_assert_cmpfloat(perform(world, BK_TASK_TURN).facing.x, ==, 1);
    BkTask wave = perform(world, BK_TASK_ANIMATE), roll = next(world, BK_TASK_ACT, BK_PHASE_BEGUN);
    g_assert_cmpstr(wave.name, ==, "wave");
    g_assert_cmpfloat(wave.minutes, ==, 0.5);
    BkValue value;
    assert_ok(bk_task_parameter(world, roll.token, "sides", &value));
    g_assert_cmpfloat(value.number, ==, 20);
    assert_ok(bk_task_parameter(world, roll.token, "label", &value));
    g_assert_cmpstr(value.text, ==, "plain");
    assert_fails(bk_task_parameter(world, roll.token, "colour", &value), BK_ERROR_NAME);
    assert_fails(bk_task_finish(world, roll.token, BK_SUCCEEDED, &value), BK_ERROR_TYPE);
    assert_ok(bk_task_finish(world, roll.token, BK_SUCCEEDED, &(BkValue){.type = BK_NUMBER, .number = 17}));
    assert_fails(bk_task_finish(world, roll.token, BK_SUCCEEDED, NULL), BK_ERROR_STALE);
    perform(world, BK_TASK_DISMOUNT);
    g_autofree char *log = play(world, 1);
    g_assert_nonnull(strstr(log, "finished ann gadget#4 perform"));
    assert_holds(world, "ann.trail == 17");
}

static void only_the_kinds_asked_for_come(void) {
    g_autoptr(BkWorld) world = performance(BK_TASK_ANIMATE);
    perform(world, BK_TASK_ANIMATE);
    g_autofree char *log = play(world, 40);
    g_assert_nonnull(strstr(log, "finished ann gadget#4 perform"));
    g_assert_false(bk_world_next_task(world, &(BkTask){0}, sizeof(BkTask)));
}

static void finishing_a_cancelled_one_does_nothing(void) {
    g_autoptr(BkWorld) world = performance(ALL_TASKS);
    BkTask walk = next(world, BK_TASK_WALK, BK_PHASE_BEGUN);
    assert_ok(bk_agent_cancel(world, walk.agent, NULL));
    g_assert_cmpuint(next(world, BK_TASK_WALK, BK_PHASE_CANCELLED).token, ==, walk.token);
    uint64_t hash = hash_of(world);
    assert_ok(bk_task_finish(world, walk.token, BK_SUCCEEDED, NULL));
    g_assert_cmphex(hash_of(world), ==, hash);
}

static void a_failed_walk_fails_the_run(void) {
    g_autoptr(BkWorld) world = performance(BK_TASK_WALK);
    assert_ok(bk_task_finish(world, next(world, BK_TASK_WALK, BK_PHASE_BEGUN).token, BK_FAILED, NULL));
    g_autofree char *log = play(world, 1);
    g_assert_true(g_str_has_suffix(log, "2 failed ann gadget#4 perform host\n2 released ann gadget#4 perform\n"));
}

static void open_ones_are_resumed_after_a_load(void) {
    g_autoptr(BkWorld) world = performance(BK_TASK_ACT);
    BkTask roll = next(world, BK_TASK_ACT, BK_PHASE_BEGUN);
    g_autoptr(GBytes) save = save_of(world);
    g_autoptr(BkWorld) fresh = performance(BK_TASK_ACT);
    assert_ok(load(fresh, save));
    g_assert_cmpuint(next(fresh, BK_TASK_ACT, BK_PHASE_RESUMED).token, ==, roll.token);
    BkValue sides;
    assert_ok(bk_task_parameter(fresh, roll.token, "sides", &sides));
    g_assert_cmpfloat(sides.number, ==, 20);
    g_autoptr(BkWorld) headless = performance(0);
    assert_ok(load(headless, save));
    g_autofree char *log = play(headless, 1);
    g_assert_nonnull(strstr(log, "finished ann gadget#4 perform"));
}

/* Ground level has no way east; upstairs it claims that everything is next door. */
static void measure(G_GNUC_UNUSED void *user, G_GNUC_UNUSED BkObjectId agent, G_GNUC_UNUSED const BkVector *origin,
                    const BkVector *points, uint32_t count, G_GNUC_UNUSED double cutoff, double *distances) {
    for (uint32_t i = 0; i < count; i++)
        distances[i] = points[i].z > 0 ? 0 : points[i].x > 0 ? -1 : 50;
}

static void the_games_distances_rank_candidates(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    BkWorldDef def = world_def(NULL);
    def.distance = measure;
    g_autoptr(BkWorld) world = world_from(library, def);
    BkObjectId ann = create(world, "person", 0, 0);
    create(world, "stool", 1, 0);
    create(world, "stool", -1, 0);
    BkObjectId upstairs = create(world, "stool", 0, 0);
    assert_ok(bk_objects_move(world, &(BkMove){.object = upstairs, .position = {0, 12, 5}}, 1));
    BkRequest sit = request_for("sit", 0, NULL);
    BkOption options[3];
    assert_ok(bk_agent_explain(world, ann, &sit, options, sizeof *options, 3, &(uint32_t){0}));
    g_assert_cmpfloat(options[0].distance, ==, 13); /* raised to the straight line */
    g_assert_cmpfloat(options[1].distance, ==, 50);
    g_assert_cmpstr(options[2].why, ==, "unreachable");
    order(world, ann, sit);
    g_free(play(world, 25));
    g_assert_cmpuint(info_of(world, ann).mounted_on, ==, upstairs);
}

typedef struct Meddler {
    BkWorld *world;
    BkLibrary *library;
    GBytes *save;
    guint calls;
} Meddler;

static void meddle(void *user, BkObjectId agent, G_GNUC_UNUSED const BkVector *origin,
                   G_GNUC_UNUSED const BkVector *points, uint32_t count, G_GNUC_UNUSED double cutoff,
                   double *distances) {
    Meddler *meddler = user;
    assert_fails(bk_world_reload(meddler->world, meddler->library), BK_ERROR_STATE);
    assert_fails(load(meddler->world, meddler->save), BK_ERROR_STATE);
    assert_fails(bk_object_destroy(meddler->world, agent), BK_ERROR_STATE);
    assert_fails(bk_world_step(meddler->world, 1), BK_ERROR_STATE);
    bk_world_destroy(meddler->world);
    g_assert_true(info_of(meddler->world, agent).is_agent);
    memset(distances, 0, count * sizeof *distances);
    meddler->calls++;
}

static void a_callback_cannot_change_the_world(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    Meddler meddler = {.library = library};
    BkWorldDef def = world_def("booth");
    def.distance = meddle;
    def.user = &meddler;
    g_autoptr(BkWorld) world = meddler.world = world_from(library, def);
    g_autoptr(GBytes) save = save_of(world);
    meddler.save = save;
    BkObjectId ann = named(world, "ann");
    assert_ok(bk_agent_menu(world, ann, named(world, "booth"), NULL, sizeof(BkOption), 0, &(uint32_t){0}));
    g_assert_cmpuint(meddler.calls, ==, 1);
    order(world, ann, request_for("fetch", 0, NULL));
    g_free(play(world, 60));
    g_assert_cmpuint(meddler.calls, >, 1);
    assert_holds(world, "uses(ann, booth) == 1");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tasks/each-waits-for-the-game", each_waits_for_the_game);
    g_test_add_func("/tasks/only-the-kinds-asked-for-come", only_the_kinds_asked_for_come);
    g_test_add_func("/tasks/finishing-a-cancelled-one-does-nothing", finishing_a_cancelled_one_does_nothing);
    g_test_add_func("/tasks/a-failed-walk-fails-the-run", a_failed_walk_fails_the_run);
    g_test_add_func("/tasks/open-ones-are-resumed-after-a-load", open_ones_are_resumed_after_a_load);
    g_test_add_func("/distances/the-games-rank-candidates", the_games_distances_rank_candidates);
    g_test_add_func("/distances/a-callback-cannot-change-the-world", a_callback_cannot_change_the_world);
    return g_test_run();
}
