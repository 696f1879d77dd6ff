/* Effects, jobs, signals, gatherings and carrying, as a game drives them. */
#include "sim/fixture.h"

static BkWorld *empty_world(void) {
    g_autoptr(BkLibrary) library = library_at("sim/rules");
    return world_from(library, world_def(NULL));
}

static BkProperty property_of(const BkWorld *world, BkObjectId object, int32_t kind, uint32_t index) {
    BkProperty property = {0};
    bk_object_property(world, object, kind, index, &property, sizeof property);
    return property;
}

static void effects_are_applied_listed_and_lifted(void) {
    g_autoptr(BkWorld) world = empty_world();
    BkObjectId ann = create(world, "person", 0, 0);
    assert_ok(bk_object_apply(world, ann, "lame", 0));
    assert_ok(bk_object_apply(world, ann, "teetotal", 2));
    g_assert_cmpfloat(info_of(world, ann).speed, ==, 5);
    g_assert_cmpfloat(property_of(world, ann, BK_PROPERTY_EFFECT, 0).minutes, ==, -1);
    g_assert_cmpfloat(property_of(world, ann, BK_PROPERTY_EFFECT, 1).minutes, ==, 2);
    assert_ok(bk_object_lift(world, ann, "lame", 0));
    g_assert_cmpstr(property_of(world, ann, BK_PROPERTY_EFFECT, 0).name, ==, "teetotal");
    g_autofree char *log = play(world, 61);
    g_assert_true(g_str_has_suffix(log, "0 lifted person#1\n60 lifted person#1\n"));
    assert_fails(bk_object_apply(world, ann, "merry", 0), BK_ERROR_NAME);
    assert_fails(bk_object_apply(world, ann, NULL, 0), BK_ERROR_ARGUMENT);
    assert_fails(bk_object_apply(world, ann, "lame", -1), BK_ERROR_ARGUMENT);
    assert_fails(bk_object_lift(world, ann + 1, "lame", 0), BK_ERROR_STALE);
}

static void an_effect_that_follows_a_need_is_not_the_games(void) {
    g_autoptr(BkLibrary) library = library_at("cases/effects");
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    assert_fails(bk_object_apply(world, create(world, "guest", 0, 0), "starving", 0), BK_ERROR_REFUSED);
}

static BkJobId post(BkWorld *world, BkObjectId what, double expires) {
    BkPosting posting;
    bk_posting_init(&posting, sizeof posting);
    posting.reason = "drink";
    posting.what = what;
    posting.expires = expires;
    BkJobId job;
    assert_ok(bk_job_post(world, &posting, &job));
    return job;
}

static BkJobInfo job_of(const BkWorld *world, BkJobId job) {
    BkJobInfo info;
    assert_ok(bk_job_info(world, job, &info, sizeof info));
    return info;
}

static void a_players_table_says_who_works(void) {
    g_autoptr(BkWorld) world = empty_world();
    BkObjectId ann = create(world, "person", 0, 0), bob = create(world, "person", 30, 0),
               tap = create(world, "tap", 1, 0);
    BkJobId job = post(world, tap, 0), brief = post(world, 0, 1);
    g_free(play(world, 40));
    g_assert_cmpuint(job_of(world, job).worker, ==, 0);
    assert_fails(bk_job_withdraw(world, brief), BK_ERROR_STALE);
    assert_ok(bk_agent_set_works(world, ann, "drink", 1, -1));
    assert_ok(bk_agent_set_works(world, bob, "drink", 2, -1));
    g_free(play(world, 1));
    g_assert_cmpuint(job_of(world, job).worker, ==, bob);
    g_assert_cmpfloat(property_of(world, bob, BK_PROPERTY_WORKS, 0).max, ==, 20);
    assert_ok(bk_job_withdraw(world, job));
    g_autofree char *log = play(world, 1);
    g_assert_cmpstr(log, ==,
                    "41 withdrawn tap#3 drink\n42 interrupted person#2 tap#3 pump drink cancelled\n42 released "
                    "person#2 tap#3 pump drink\n");
    assert_fails(bk_agent_set_works(world, tap, "drink", 1, -1), BK_ERROR_TYPE);
    assert_fails(bk_agent_set_works(world, ann, "dance", 1, -1), BK_ERROR_NAME);
}

static void a_new_job_is_seen_behind_a_full_board(void) {
    g_autoptr(BkWorld) world = empty_world();
    BkObjectId ann = create(world, "person", 0, 0), crate = create(world, "crate", 1, 0);
    assert_ok(bk_agent_set_works(world, ann, "drink", 1, -1));
    for (int i = 1; i < 100000; i++)
        post(world, crate, 0);
    assert_ok(bk_world_step(world, 5));
    BkJobId job = post(world, create(world, "tap", 2, 0), 0);
    assert_fails(bk_job_post(world, &(BkPosting){sizeof(BkPosting), .reason = "drink"}, NULL), BK_ERROR_LIMIT);
    assert_ok(bk_world_step(world, 1));
    g_assert_cmpuint(job_of(world, job).worker, ==, ann);
    assert_ok(bk_object_destroy(world, crate));
    uint32_t count;
    BkJobId left;
    assert_ok(bk_world_jobs(world, &left, 1, &count));
    g_assert_true(count == 1 && left == job);
}

static void a_job_ends_once_though_its_worker_is_getting_up(void) {
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    g_ptr_array_add(documents, "<package id='p' format='2' version='1.0.0'/>");
    g_ptr_array_add(documents, "<reason id='drink'/>");
    g_ptr_array_add(documents, "<agent id='person'><works reason='drink'/></agent>");
    g_ptr_array_add(documents, "<object id='stool'><interaction id='sit'><serve reason='drink' priority='1'/>"
                               "<graph><mount id='sit'/></graph></interaction></object>");
    g_autoptr(BkLibrary) library = library_of(documents);
    BkWorldDef def = world_def(NULL);
    def.host_tasks = BK_TASK_DISMOUNT;
    g_autoptr(BkWorld) world = world_from(library, def);
    create(world, "person", 0, 0);
    BkJobId job = post(world, create(world, "stool", 0, 0), 0);
    assert_ok(bk_world_step(world, 10));
    BkTask task;
    g_assert_true(bk_world_next_task(world, &task, sizeof task));
    assert_ok(bk_job_withdraw(world, job));
    assert_ok(bk_task_finish(world, task.token, BK_SUCCEEDED, NULL));
    assert_ok(bk_world_step(world, 1));
    guint endings = 0;
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
        endings += event.job == job && (event.kind == BK_EVENT_WITHDRAWN || event.kind == BK_EVENT_FINISHED);
    g_assert_cmpuint(endings, ==, 1);
}

static void a_signal_reaches_its_radius(void) {
    g_autoptr(BkWorld) world = empty_world();
    BkObjectId inside = create(world, "worker", 3, 0), outside = create(world, "worker", 9, 0);
    BkSending sending;
    bk_sending_init(&sending, sizeof sending);
    assert_fails(bk_world_send(world, &sending), BK_ERROR_ARGUMENT);
    sending.signal = "alarm";
    sending.radius = 5;
    assert_ok(bk_world_send(world, &sending));
    g_free(play(world, 1));
    g_assert_cmpstr(info_of(world, inside).reason, ==, "hide");
    g_assert_null(info_of(world, outside).reason);
}

static void members_are_listed(void) {
    g_autoptr(BkWorld) world = empty_world();
    BkObjectId cards = create(world, "cards", 0, 0), ann = create(world, "person", 1, 0),
               bob = create(world, "person", 9, 0);
    order(world, ann, request_for(NULL, cards, "play"));
    g_free(play(world, 4));
    g_assert_cmpstr(property_of(world, cards, BK_PROPERTY_MEMBER, 0).label, ==, "present");
    g_assert_cmpuint(property_of(world, cards, BK_PROPERTY_MEMBER, 1).object, ==, bob);
    g_assert_cmpstr(property_of(world, cards, BK_PROPERTY_MEMBER, 1).label, ==, "coming");
    g_free(play(world, 30));
    g_assert_cmpstr(property_of(world, cards, BK_PROPERTY_MEMBER, 1).label, ==, "playing");
}

static void things_are_picked_up_and_handed_over(void) {
    g_autoptr(BkWorld) world = empty_world();
    BkObjectId ann = create(world, "person", 0, 0), bob = create(world, "person", 9, 0),
               tray = create(world, "tray", 1, 0);
    assert_ok(bk_world_want_events(world, BK_EVENT_HELD, true));
    assert_ok(bk_object_set_stock(world, tray, "stew", 1));
    g_assert_cmpfloat(property_of(world, tray, BK_PROPERTY_STOCK, 0).minutes, ==, 10);
    assert_ok(bk_agent_pick_up(world, ann, tray));
    assert_fails(bk_agent_pick_up(world, bob, tray), BK_ERROR_REFUSED);
    assert_fails(bk_agent_set_down(world, ann, 0, tray), BK_ERROR_REFUSED);
    assert_ok(bk_agent_set_down(world, ann, 0, bob));
    g_assert_cmpuint(property_of(world, bob, BK_PROPERTY_HELD, 0).object, ==, tray);
    assert_ok(bk_objects_move(world, (BkMove[]){{.object = bob, .position = {20, 0, 0}}, {.object = tray}}, 2));
    g_assert_true(info_of(world, tray).holder == bob && info_of(world, tray).position.x == 20);
    assert_fails(bk_agent_set_down(world, ann, 0, 0), BK_ERROR_REFUSED);
    assert_ok(bk_agent_set_down(world, bob, 0, 0));
    g_autofree char *log = play(world, 0);
    g_assert_cmpuint(count_in(log, "held tray"), ==, 3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/systems/effects-are-applied-listed-and-lifted", effects_are_applied_listed_and_lifted);
    g_test_add_func("/systems/an-effect-that-follows-a-need-is-not-the-games",
                    an_effect_that_follows_a_need_is_not_the_games);
    g_test_add_func("/systems/a-players-table-says-who-works", a_players_table_says_who_works);
    g_test_add_func("/systems/a-new-job-is-seen-behind-a-full-board", a_new_job_is_seen_behind_a_full_board);
    g_test_add_func("/systems/a-job-ends-once-though-its-worker-is-getting-up",
                    a_job_ends_once_though_its_worker_is_getting_up);
    g_test_add_func("/systems/a-signal-reaches-its-radius", a_signal_reaches_its_radius);
    g_test_add_func("/systems/members-are-listed", members_are_listed);
    g_test_add_func("/systems/things-are-picked-up-and-handed-over", things_are_picked_up_and_handed_over);
    return g_test_run();
}
