/* What agents choose, how often they look, and what looking costs. */
#include "sim/fixture.h"

static BkObjectId bored(BkWorld *world, const char *definition) {
    BkObjectId agent = create(world, definition, 0, 0);
    set_number(world, agent, "fun", 10);
    return agent;
}

static BkCost cost_of(const BkWorld *world, const char *name) {
    BkCost cost;
    for (uint32_t i = 0; bk_world_cost(world, i, &cost); i++)
        if (g_str_equal(cost.name, name))
            return cost;
    g_assert_not_reached();
}

static void a_failing_job_backs_off(void) {
    g_autoptr(BkWorld) world = lab("empty");
    create(world, "broken_toy", 0, 0);
    bored(world, "person");
    g_autofree char *log = play(world, 25 * 30);
    g_assert_cmpuint(count_in(log, "failed"), ==, 3); /* once in each ten minutes */
}

static void what_is_walled_in_costs_no_flood(void) {
    g_autoptr(BkWorld) world = lab("maze");
    create(world, "crate", 3, 0);
    set_number(world, named(world, "ann"), "fun", 10);
    assert_ok(bk_world_start_profile(world));
    g_autofree char *log = play(world, 10 * 30);
    g_assert_null(strstr(log, "claimed"));
    g_assert_cmpuint(cost_of(world, "toy").count, >=, 10);
    g_assert_cmpuint(cost_of(world, "toy").count, <=, 11); /* once a minute */
    g_assert_cmpuint(cost_of(world, "toy").work, <, cost_of(world, "toy").count);
}

static void an_agent_keeps_to_its_choice(void) {
    g_autoptr(BkWorld) world = lab("empty");
    BkObjectId first = create(world, "toy", 60, 0), agent = bored(world, "gambler");
    g_free(play(world, 1));
    create(world, "toy", 1, 0);
    g_autofree char *log = play(world, 12 * 30);
    g_assert_null(strstr(log, "claimed"));
    g_assert_cmpuint(info_of(world, agent).engaged_with, ==, first);
}

static void an_idle_agent_notices_what_is_new_or_has_moved(void) {
    g_autoptr(BkWorld) world = lab("empty");
    for (int i = 0; i < 40; i++)
        create(world, "toy", 500 + i * 7, 300 + i % 7 * 40);
    BkObjectId first = bored(world, "person"), second = bored(world, "person");
    g_free(play(world, 100));
    BkObjectId toy = create(world, "toy", 5, 5), oldest;
    g_free(play(world, 30));
    g_assert_cmpuint(info_of(world, first).engaged_with + info_of(world, second).engaged_with, ==, toy);
    assert_ok(bk_world_objects(world, &oldest, 1, &(uint32_t){0}));
    assert_ok(bk_objects_move(world, &(BkMove){.object = oldest, .position = {9, 9, 0}}, 1));
    g_free(play(world, 30));
    g_assert_cmpuint(info_of(world, first).engaged_with + info_of(world, second).engaged_with, ==, toy + oldest);
}

/* Scores of 30 and 10: three in four take the near one. */
static void free_will_draws_in_proportion_to_score(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    guint near = 0;
    for (uint64_t seed = 1; seed <= 1000; seed++) {
        BkWorldDef def = world_def(NULL);
        def.seed = seed;
        g_autoptr(BkWorld) world = world_from(library, def);
        BkObjectId toy = create(world, "toy", 0, 0), agent = bored(world, "gambler");
        create(world, "toy", 20, 0);
        create(world, "toy", 21, 0); /* not among the top two */
        assert_ok(bk_world_step(world, 1));
        near += info_of(world, agent).engaged_with == toy;
        g_assert_cmpfloat(info_of(world, info_of(world, agent).engaged_with).position.x, <, 21);
    }
    g_assert_cmpuint(near, >, 700);
    g_assert_cmpuint(near, <, 800);
}

static void look_at_everything(G_GNUC_UNUSED void *user, const BkWorld *world, BkObjectId agent,
                               const BkRequest *request) {
    g_autoptr(BkExplanation) explanation = NULL;
    assert_ok(bk_explain(world, agent, request, &explanation));
    g_assert_cmpuint(explanation->candidates.count + explanation->rejected.count, >, 0);
}

static void look_at_thread(void *user, BkWorld *world, BkThreadId thread) {
    BkFrameInfo frame;
    g_assert_true(bk_thread_frame(world, thread, bk_thread_depth(world, thread) - 1, &frame));
    assert_ok(bk_world_evaluate(world, &thread, "distance(me, object)", &(BkValue){0}, NULL, 0));
    ++*(guint *)user;
}

static void watching_changes_nothing(void) {
    g_autoptr(BkLibrary) library = library_at("../samples/house");
    g_autoptr(BkWorld) alone = world_from(library, world_def(""));
    g_autoptr(BkWorld) watched = world_from(library, world_def(""));
    guint nodes = 0;
    bk_world_set_tracer(watched, &(BkTracer){look_at_thread, look_at_everything, &nodes});
    assert_ok(bk_world_start_profile(watched));
    g_autofree char *expected = play(alone, 6 * 60 * 30), *log = play(watched, 6 * 60 * 30);
    g_assert_cmpstr(log, ==, expected);
    assert_same_state(alone, watched);
    g_assert_cmpuint(nodes, >, 100);
}

static void walks_count_steps_and_cut_no_corner(void) {
    g_autoptr(BkWorld) world = lab("maze");
    BkObjectId ann = named(world, "ann");
    BkOption option;
    BkRequest far = request_for(NULL, create(world, "toy", 6, 2), "play");
    assert_ok(bk_agent_find(world, ann, &far, &option, sizeof option));
    g_assert_cmpfloat(option.distance, ==, 8);
    g_autoptr(BkLibrary) open = library_edited("sim/lab", (const char *[]){".#####.", ".......", NULL});
    assert_ok(bk_world_reload(world, open));
    assert_ok(bk_agent_find(world, ann, &far, &option, sizeof option));
    g_assert_cmpfloat(option.distance, ==, 4 + 2 * G_SQRT2);
}

static void a_walker_goes_round_a_new_solid(void) {
    g_autoptr(BkWorld) world = lab("maze");
    BkObjectId ann = named(world, "ann");
    order(world, ann, request_for(NULL, named(world, "toy"), "play"));
    g_free(play(world, 2));
    create(world, "booth", 4, 0);
    double south = 0;
    for (int i = 0; i < 20; i++) {
        g_free(play(world, 1));
        south = MAX(south, info_of(world, ann).position.y);
    }
    g_assert_cmpfloat(south, ==, 2);
    assert_holds(world, "users(toy) == 1 and distance(ann, toy) == 0");
}

static void decisions_wait_their_turn(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    BkWorldDef def = world_def(NULL);
    def.decisions_per_tick = 2;
    g_autoptr(BkWorld) world = world_from(library, def);
    for (int i = 0; i < 5; i++) {
        bored(world, "person");
        create(world, "toy", 30, 0);
    }
    g_free(play(world, 0));
    g_autofree char *log = play(world, 5);
    g_assert_cmpstr(log, ==,
                    "1 claimed person#1 toy#2 play\n1 claimed person#3 toy#4 play\n2 claimed person#5 toy#6 play\n"
                    "2 claimed person#7 toy#8 play\n3 claimed person#9 toy#10 play\n");
}

static void a_trigger_says_once_that_nothing_serves_it(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    for (int round = 0; round < 2; round++) {
        set_number(world, ann, "rest", 100);
        set_number(world, ann, "rest", 10);
        g_autofree char *log = play(world, 300);
        g_assert_cmpuint(count_in(log, "unserved ann nap"), ==, 1);
    }
}

static void a_trigger_is_not_asked_while_it_cannot_hold(void) {
    static const char *const trigger[] = {
        "<reason id=\"sit\" patience=\"5m\"/>",
        "<reason id=\"sit\"><trigger when=\"near(me, 'toy', 5) != none or me.trail > 0\" every=\"10s\"/></reason>",
        NULL};
    g_autoptr(BkLibrary) library = library_edited("sim/lab", trigger);
    for (int cause = 0; cause < 4; cause++) {
        g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
        BkObjectId toy = create(world, "toy", 50, 0), agent = create(world, "person", 0, 0);
        assert_ok(bk_world_start_profile(world));
        g_autofree char *before = play(world, 30 * 30);
        g_assert_null(strstr(before, " sit"));
        BkCost cost;
        for (uint32_t i = 0; bk_world_cost(world, i, &cost); i++)
            g_assert_cmpuint(cost.count, <, 10); /* of 180 polls */
        if (cause == 0)
            create(world, "toy", 1, 0);
        else if (cause == 1)
            set_number(world, agent, "trail", 1);
        else
            assert_ok(bk_objects_move(
                world, &(BkMove){.object = cause == 2 ? toy : agent, .position = {cause == 2 ? 2 : 48, 0, 0}}, 1));
        g_autofree char *after = play(world, 5);
        g_assert_cmpuint(count_in(after, " sit"), ==, 1);
    }
}

/* Beyond the near timers, the far ones, and a whole round of those. */
static void long_waits_end_on_their_tick(void) {
    static const uint32_t minutes[] = {35, 69, 500, 20000, 40000};
    for (size_t i = 0; i < G_N_ELEMENTS(minutes); i++) {
        g_autofree char *over = g_strdup_printf("over=\"%um\"", minutes[i]);
        g_autoptr(BkLibrary) library = library_edited("sim/lab", (const char *[]){"over=\"10m\"", over, NULL});
        g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
        BkObjectId toy = create(world, "toy", 0, 0), agent = create(world, "person", 0, 0);
        order(world, agent, request_for(NULL, toy, "play"));
        assert_ok(bk_world_step(world, minutes[i] * 30));
        g_assert_cmpuint(info_of(world, toy).users, ==, 1);
        assert_ok(bk_world_step(world, 1));
        g_assert_cmpuint(info_of(world, toy).users, ==, 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deciding/a-failing-job-backs-off", a_failing_job_backs_off);
    g_test_add_func("/deciding/what-is-walled-in-costs-no-flood", what_is_walled_in_costs_no_flood);
    g_test_add_func("/deciding/an-agent-keeps-to-its-choice", an_agent_keeps_to_its_choice);
    g_test_add_func("/deciding/an-idle-agent-notices-what-is-new", an_idle_agent_notices_what_is_new_or_has_moved);
    g_test_add_func("/deciding/free-will-draws-in-proportion-to-score", free_will_draws_in_proportion_to_score);
    g_test_add_func("/deciding/watching-changes-nothing", watching_changes_nothing);
    g_test_add_func("/deciding/walks-count-steps-and-cut-no-corner", walks_count_steps_and_cut_no_corner);
    g_test_add_func("/deciding/a-walker-goes-round-a-new-solid", a_walker_goes_round_a_new_solid);
    g_test_add_func("/deciding/decisions-wait-their-turn", decisions_wait_their_turn);
    g_test_add_func("/deciding/a-trigger-says-once-that-nothing-serves-it", a_trigger_says_once_that_nothing_serves_it);
    g_test_add_func("/deciding/a-trigger-is-not-asked-while-it-cannot-hold",
                    a_trigger_is_not_asked_while_it_cannot_hold);
    g_test_add_func("/deciding/long-waits-end-on-their-tick", long_waits_end_on_their_tick);
    return g_test_run();
}
