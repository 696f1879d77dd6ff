/* Claims, reservations and clean-up, however a run ends. */
#include "sim/fixture.h"

typedef void (*Mishap)(BkWorld *world, BkObjectId agent, BkObjectId booth);

static void cancel(BkWorld *world, BkObjectId agent, G_GNUC_UNUSED BkObjectId booth) {
    assert_ok(bk_agent_cancel(world, agent, NULL));
}

static void abort_run(BkWorld *world, BkObjectId agent, G_GNUC_UNUSED BkObjectId booth) {
    assert_ok(bk_agent_abort(world, agent));
}

static void destroy_agent(BkWorld *world, BkObjectId agent, G_GNUC_UNUSED BkObjectId booth) {
    assert_ok(bk_object_destroy(world, agent));
}

static void destroy_object(BkWorld *world, G_GNUC_UNUSED BkObjectId agent, BkObjectId booth) {
    assert_ok(bk_object_destroy(world, booth));
}

static void take_item(BkWorld *world, G_GNUC_UNUSED BkObjectId agent, BkObjectId booth) {
    assert_ok(bk_object_set_stock(world, booth, "apple", 0));
}

static void interrupt(BkWorld *world, BkObjectId agent, G_GNUC_UNUSED BkObjectId booth) {
    BkRequest urgent = request_for(NULL, create(world, "toy", 0, 0), "play");
    urgent.urgency = 80;
    order(world, agent, urgent);
}

typedef struct Case {
    const char *path;
    Mishap mishap;
    int tally; /* once the graph has started: a 1 for the called graph's clean-up, then a 2 for the run's */
} Case;

static void ends_cleanly_at_any_tick(gconstpointer data) {
    enum { STARTS = 7, ENDS = 37 };
    const Case *test = data;
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    for (uint32_t tick = 1; tick < ENDS - 1; tick++) {
        g_autoptr(BkWorld) world = world_from(library, world_def("booth"));
        BkObjectId ann = named(world, "ann"), booth = named(world, "booth");
        order(world, ann, request_for("fetch", 0, NULL));
        g_autofree char *before = play(world, tick);
        test->mishap(world, ann, booth);
        g_autofree char *after = play(world, 60);
        g_assert_cmpuint(count_in(before, "claimed ann booth"), ==, 1);
        g_assert_cmpuint(count_in(after, "released ann booth"), ==, 1);
        g_assert_cmpuint(count_in(after, "finished ann booth"), ==, 0);
        g_assert_cmpuint(count_in(after, "failed ann booth") + count_in(after, "interrupted ann booth"), ==, 1);
        bool has_started = strstr(before, "started ann booth") || strstr(after, "started ann booth");
        g_assert_true(has_started || tick < STARTS);
        g_autofree char *expected =
            g_strdup_printf("world.tally == %d and claims(booth) == 0", has_started ? test->tally : 0);
        assert_holds(world, expected);
        assert_holds(world, test->tally ? "not booth.shut" : "true");
        if (test->mishap != destroy_agent)
            g_assert_cmpuint(info_of(world, ann).mounted_on, ==, 0);
    }
}

static void last_item_goes_to_one(void) {
    g_autoptr(BkWorld) world = lab("booth");
    order(world, named(world, "ann"), request_for("fetch", 0, NULL));
    order(world, named(world, "bob"), request_for("fetch", 0, NULL));
    g_autofree char *log = play(world, 60);
    g_assert_nonnull(strstr(log, "1 claimed ann booth use fetch\n1 unserved bob booth use fetch stock\n"));
    assert_holds(world, "count(ann, 'apple') == 1 and count(bob, 'apple') + count(booth, 'apple') == 0");
}

static void last_place_goes_to_one(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId toy = create(world, "toy", 4, 4);
    set_number(world, named(world, "ann"), "fun", 10);
    set_number(world, named(world, "bob"), "fun", 10);
    g_autofree char *log = play(world, 100);
    g_assert_cmpuint(count_in(log, "claimed"), ==, 1);
    g_assert_cmpuint(info_of(world, toy).claims, ==, 1);
}

static void two_who_wait_for_each_other_do_not_stick(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId forks[] = {create(world, "fork", 0, 1), create(world, "fork", 8, 1)};
    for (int i = 0; i < 2; i++) {
        assert_ok(bk_object_set(world, forks[i], "other", &(BkValue){.type = BK_OBJECT, .object = forks[!i]}));
        order(world, named(world, i ? "bob" : "ann"), request_for(NULL, forks[i], "dine"));
    }
    g_autofree char *log = play(world, 90);
    g_assert_cmpuint(count_in(log, "lined_up ann"), ==, 1);
    g_assert_cmpuint(count_in(log, "lined_up bob"), ==, 0);
    g_assert_cmpuint(count_in(log, "failed bob"), ==, 2);
    g_assert_cmpuint(count_in(log, "finished ann"), ==, 2);
}

static void cancelled_before_it_starts(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    g_free(play(world, 1));
    BkRequest request = request_for("fetch", 0, NULL);
    request.category = "errand";
    order(world, ann, request);
    assert_ok(bk_agent_cancel(world, ann, "another"));
    g_assert_cmpuint(info_of(world, ann).queued, ==, 1);
    assert_ok(bk_agent_cancel(world, ann, "errand"));
    g_autofree char *log = play(world, 60);
    g_assert_cmpstr(log, ==, "");
}

static void cancelled_while_the_old_run_cleans_up(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    order(world, ann, request_for("fetch", 0, NULL));
    g_free(play(world, 10));
    interrupt(world, ann, 0);
    g_free(play(world, 2));
    cancel(world, ann, 0);
    g_autofree char *log = play(world, 60);
    g_assert_cmpstr(log, ==,
                    "12 interrupted ann toy#4 play cancelled\n12 released ann toy#4 play\n"
                    "21 interrupted ann booth use fetch urgent play\n21 released ann booth use fetch\n");
    assert_holds(world, "world.tally == 12");
}

static void a_release_is_noticed_at_once(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId stool = create(world, "stool", 0, 1), ann = named(world, "ann");
    assert_ok(bk_agent_claim(world, ann, stool, "sit"));
    order(world, named(world, "bob"), request_for("sit", 0, NULL));
    g_autofree char *waiting = play(world, 40);
    g_assert_null(strstr(waiting, "bob stool"));
    assert_ok(bk_agent_release(world, ann, stool));
    g_autofree char *log = play(world, 1);
    g_assert_cmpstr(log, ==, "40 released ann stool#4 sit\n41 claimed bob stool#4 sit sit\n");
}

int main(int argc, char **argv) {
    static const Case cases[] = {
        {"/claims/released-once/when-cancelled", cancel, 12},
        {"/claims/released-once/when-aborted", abort_run, 0},
        {"/claims/released-once/when-interrupted", interrupt, 12},
        {"/claims/released-once/when-the-agent-vanishes", destroy_agent, 12},
        {"/claims/released-once/when-the-object-vanishes", destroy_object, 12},
        {"/claims/released-once/when-the-item-vanishes", take_item, 2},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], ends_cleanly_at_any_tick);
    g_test_add_func("/claims/last-item-goes-to-one", last_item_goes_to_one);
    g_test_add_func("/claims/last-place-goes-to-one", last_place_goes_to_one);
    g_test_add_func("/claims/two-who-wait-for-each-other-do-not-stick", two_who_wait_for_each_other_do_not_stick);
    g_test_add_func("/claims/cancelled-before-it-starts", cancelled_before_it_starts);
    g_test_add_func("/claims/cancelled-while-the-old-run-cleans-up", cancelled_while_the_old_run_cleans_up);
    g_test_add_func("/claims/a-release-is-noticed-at-once", a_release_is_noticed_at_once);
    return g_test_run();
}
