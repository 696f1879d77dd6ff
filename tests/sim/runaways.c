/* Content that never ends meets a cap and an error, and the world goes on. */
#include "sim/fixture.h"

static char *misuse(BkWorld *world, const char *interaction, uint32_t ticks) {
    order(world, named(world, "ann"), request_for(NULL, create(world, "gadget", 0, 1), interaction));
    char *log = play(world, ticks);
    g_assert_cmpuint(count_in(log, " error ann"), ==, 1);
    g_assert_cmpuint(count_in(log, "failed ann gadget"), ==, 1);
    g_assert_cmpuint(count_in(log, "released ann gadget"), ==, 1);
    return log;
}

static void a_loop_without_a_wait(void) {
    g_autoptr(BkWorld) world = lab("booth");
    g_autofree char *log = misuse(world, "spin", 5);
    g_assert_nonnull(strstr(log, "node 'round' of gadget.spin is the last of 10,000 nodes"));
    g_assert_nonnull(strstr(log, "objects/gadget.xml:4"));
    assert_holds(world, "ann.trail == 1"); /* by its clean-up, and not by `else` */
}

static void a_graph_that_calls_itself(void) {
    g_autoptr(BkWorld) world = lab("booth");
    g_autofree char *log = misuse(world, "recurse", 5);
    g_assert_nonnull(strstr(log, "node 'again' of bottomless nests 32 deep"));
}

static void a_cleanup_without_an_end(void) {
    g_autoptr(BkWorld) world = lab("booth");
    g_autofree char *log = misuse(world, "dawdle", 1900);
    g_assert_nonnull(strstr(log, "1801 error ann gadget#4 node 'forever' of gadget.dawdle is still cleaning up"));
}

static void requests_without_an_end(void) {
    g_autoptr(BkWorld) world = lab("booth");
    g_autofree char *log = misuse(world, "nag", 1);
    g_assert_nonnull(strstr(log, "queue full, at 64 requests"));
    g_assert_cmpuint(info_of(world, named(world, "ann")).queued, ==, 64);
    BkRequest one_more = request_for("fetch", 0, NULL);
    assert_fails(bk_agent_order(world, named(world, "ann"), &one_more), BK_ERROR_LIMIT);
}

static void objects_without_an_end(void) {
    g_autoptr(BkWorld) world = lab("empty");
    create(world, "rabbit", 0, 0);
    g_autofree char *log = play(world, 3);
    g_assert_cmpuint(count_in(log, "would create more than 100,000 objects"), ==, 1);
    BkWorldInfo info;
    assert_ok(bk_world_info(world, &info, sizeof info));
    g_assert_cmpuint(info.object_count, ==, 100001);
}

static void objects_that_come_and_go_leave_nothing_behind(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    order(world, ann, request_for(NULL, create(world, "toy", 0, 1), "play"));
    for (int i = 0; i < 300; i++) {
        for (int k = 0; k < 10; k++)
            assert_ok(bk_object_destroy(world, create(world, "stool", k, i)));
        assert_ok(bk_world_step(world, 1));
    }
    g_autoptr(GBytes) save = save_of(world);
    g_assert_cmpuint(g_bytes_get_size(save), <, 2000);
    g_autofree char *log = play(world, 1);
    g_assert_nonnull(strstr(log, "301 finished ann toy#4 play"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runaways/a-loop-without-a-wait", a_loop_without_a_wait);
    g_test_add_func("/runaways/a-graph-that-calls-itself", a_graph_that_calls_itself);
    g_test_add_func("/runaways/a-cleanup-without-an-end", a_cleanup_without_an_end);
    g_test_add_func("/runaways/requests-without-an-end", requests_without_an_end);
    g_test_add_func("/runaways/objects-without-an-end", objects_without_an_end);
    g_test_add_func("/runaways/objects-that-come-and-go-leave-nothing-behind",
                    objects_that_come_and_go_leave_nothing_behind);
    return g_test_run();
}
