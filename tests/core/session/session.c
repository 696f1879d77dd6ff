/* The session: edits reach the live world, the past can be revisited, and memory stays bounded. */
#include "core/building/building.h"
#include "core/session/facts.h"
#include "core/session/support.h"

static const char FLAT[] = "tests/packages/flat";
enum { MINUTE = 30, HOUR = 60 * MINUTE };

static void set_need(EdSession *session, const char *need, double value) {
    EdInput input = {.kind = ED_INPUT_SET, .object = object_named(session, "ann"), .name = need};
    input.value = (BkValue){.type = BK_NUMBER, .number = value};
    g_assert_cmpint(ed_session_input(session, &input), ==, BK_OK);
}

static void order(EdSession *session, const char *object, const char *interaction) {
    EdInput input = {.kind = ED_INPUT_ORDER, .object = object_named(session, "ann"), .name = interaction};
    input.other = object_named(session, object);
    g_assert_cmpint(ed_session_input(session, &input), ==, BK_OK);
}

static void advertise_radio(const Bench *bench, double amount) {
    const BkNode *node = find_node(bench->project, BK_KIND_OBJECT, "radio", "interaction", "advertise", NULL);
    ed_project_set_number(bench->project, node, "amount", amount);
    bench_offer(bench);
}

static const BkNode *placement(const Bench *bench, const char *step) {
    return find_node(bench->project, BK_KIND_SCENE, "evening", step, NULL);
}

static BkObjectInfo info_of(EdSession *session, const char *name) {
    return ed_object_info(ed_session_get_world(session), object_named(session, name));
}

/* ---- Edits ---- */

static void test_edit_keeps_state_and_changes_next_decision(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    go_to(bench.session, (uint64_t)5 * MINUTE);
    double fun = number_of(bench.session, "ann.fun");
    BkVector at = info_of(bench.session, "ann").position;
    advertise_radio(&bench, 60);
    g_assert_cmpuint(ed_session_get_tick(bench.session), ==, (uint64_t)5 * MINUTE);
    g_assert_cmpfloat(number_of(bench.session, "ann.fun"), ==, fun);
    g_assert_cmpfloat(info_of(bench.session, "ann").position.x, ==, at.x);
    g_assert_cmpstr(info_of(bench.session, "ann").interaction, ==, "watch");
    go_to(bench.session, (uint64_t)12 * MINUTE);
    g_assert_cmpstr(info_of(bench.session, "ann").interaction, ==, "listen");
}

static void test_errors_leave_last_good_version_running(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    ed_project_set(bench.project, placement(&bench, "place:tv"), "object", "telly");
    bench_offer(&bench);
    g_assert_true(ed_session_is_stale(bench.session));
    go_to(bench.session, HOUR);
    g_assert_cmpfloat(number_of(bench.session, "uses(ann, tv)"), >, 0);
    ed_project_undo(bench.project);
    bench_offer(&bench);
    g_assert_false(ed_session_is_stale(bench.session));
    g_assert_cmpuint(ed_session_get_tick(bench.session), ==, HOUR);
}

static void test_scene_edits_reach_the_running_world(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    EdSession *session = bench.session;
    go_to(session, MINUTE);
    BkObjectId ann = object_named(session, "ann");
    ed_build_move(bench.project, "evening", placement(&bench, "place:wc"), (BkVector){8, 4, 0});
    ed_build_turn(bench.project, "evening", placement(&bench, "place:arcade"));
    ed_build_place(bench.project, "evening", "tenant", (BkVector){7, 3, 0});
    ed_build_area(bench.project, "evening", (EdTiles){1, 1, 4, 3, 0});
    ed_build_walls(bench.project, "evening", (EdTiles){7, 4, 7, 5, 0});
    ed_project_remove(bench.project, placement(&bench, "place:fern"));
    ed_project_set(bench.project, placement(&bench, "place:radio"), "owner", "tenant");
    ed_project_set(bench.project, placement(&bench, "place:old_radio"), "tags", "vintage");
    ed_project_set(bench.project, placement(&bench, "place:bank"), "object", "plant");
    ed_project_add(bench.project, placement(&bench, "place:ann"), NULL, "value", "of", "coins", "is", "7", NULL);
    bench_offer(&bench);

    g_assert_false(ed_session_is_stale(session));
    g_assert_cmpuint(ed_session_get_tick(session), ==, MINUTE);
    g_assert_cmpuint(object_named(session, "ann"), ==, ann);
    g_assert_cmpfloat(info_of(session, "wc").position.x, ==, 8);
    g_assert_cmpfloat(info_of(session, "arcade").facing.x, <, 0);
    g_assert_cmpuint(object_named(session, "fern"), ==, 0);
    g_assert_cmpstr(info_of(session, "bank").definition, ==, "plant");
    g_assert_true(number_of(session, "owner(radio) == tenant and ann.coins == 7 and area(tv) == 'room'"));
    g_assert_true(number_of(session, "is(old_radio, 'vintage') and not is(old_radio, 'filthy')"));
    BkWorldInfo map;
    bk_world_info(ed_session_get_world(session), &map, sizeof map);
    g_assert_cmpint(map.tiles[4 * map.map_width + 7], ==, BK_TILE_WALL);
    g_assert_cmpint(map.tiles[4 * map.map_width + 8], ==, BK_TILE_SOLID);
    g_assert_cmpint(map.tiles[3 * map.map_width + 10], ==, BK_TILE_FLOOR);

    while (ed_project_undo(bench.project))
        bench_offer(&bench);
    g_assert_cmpfloat(info_of(session, "wc").position.x, ==, 10);
    g_assert_cmpuint(object_named(session, "fern"), !=, 0);
    g_assert_cmpuint(object_named(session, "tenant"), ==, 0);
    g_assert_null(bk_world_verify(ed_session_get_world(session)));
}

static void test_placement_without_an_id_can_be_edited(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    go_to(bench.session, MINUTE);
    const BkNode *place = ed_project_add(bench.project, find_node(bench.project, BK_KIND_SCENE, "evening", NULL), NULL,
                                         "place", "object", "toilet", "at", "2 2", NULL);
    bench_offer(&bench);
    g_assert_cmpfloat(number_of(bench.session, "distance(tv, near(tv, 'toilet', 5))"), ==, 1);
    ed_build_move(bench.project, "evening", place, (BkVector){2, 4, 0});
    bench_offer(&bench);
    g_assert_cmpfloat(number_of(bench.session, "distance(tv, near(tv, 'toilet', 5))"), ==, 3);
    ed_project_remove(bench.project, place);
    bench_offer(&bench);
    g_assert_true(number_of(bench.session, "near(tv, 'toilet', 5) == none"));
}

static void test_placement_with_neither_id_nor_point_stands_at_the_origin(void) {
    static const char toilets[] = "how_many('toilet')";
    g_auto(Bench) bench = bench_open(FLAT);
    go_to(bench.session, MINUTE);
    double before = number_of(bench.session, toilets);
    const BkNode *place = ed_project_add(bench.project, find_node(bench.project, BK_KIND_SCENE, "evening", NULL), NULL,
                                         "place", "object", "toilet", "at", "2 2", NULL);
    static const char *const points[] = {"0 0", NULL, "0 0", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        ed_project_set(bench.project, place, "at", points[i]);
        bench_offer(&bench);
        g_assert_cmpfloat(number_of(bench.session, toilets), ==, before + 1);
    }
    ed_project_remove(bench.project, place);
    bench_offer(&bench);
    g_assert_cmpfloat(number_of(bench.session, toilets), ==, before);
}

static void test_four_turns_leave_the_placement_as_it_was(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    for (int turn = 0; turn < 4; turn++) {
        ed_build_turn(bench.project, "evening", placement(&bench, "place:arcade"));
        bench_offer(&bench);
        BkObjectInfo info = info_of(bench.session, "arcade");
        EdBounds box = ed_footprint(info.position, info.facing, info.width, info.depth);
        g_assert_cmpfloat(box.left, ==, 7.5);
        g_assert_cmpfloat(box.top, ==, 0.5);
        BkWorldInfo map;
        bk_world_info(ed_session_get_world(bench.session), &map, sizeof map);
        g_assert_cmpint(map.tiles[(size_t)box.bottom * map.map_width + (size_t)box.right], ==, BK_TILE_SOLID);
    }
    g_assert_cmpstr(bk_node_get(placement(&bench, "place:arcade"), "at"), ==, "8 1");
    g_assert_null(bk_node_get(placement(&bench, "place:arcade"), "facing"));
}

static void test_first_wall_makes_a_map_under_everything(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    ed_session_open_scene(bench.session, "two");
    go_to(bench.session, 2);
    ed_build_walls(bench.project, "two", (EdTiles){20, 0, 20, 3, 0});
    bench_offer(&bench);
    go_to(bench.session, HOUR);
    g_assert_cmpfloat(number_of(bench.session, "uses(ann, tv) + uses(bob, tv)"), >, 0);
    BkWorldInfo map;
    bk_world_info(ed_session_get_world(bench.session), &map, sizeof map);
    g_assert_cmpuint(map.map_width, ==, 21);
    g_assert_cmpint(map.tiles[20], ==, BK_TILE_WALL);
}

static void test_deleted_scene_gives_way_to_another(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    ed_session_open_scene(bench.session, "two");
    go_to(bench.session, MINUTE);
    ed_project_remove(bench.project, ed_project_find(bench.project, BK_KIND_SCENE, "two"));
    bench_offer(&bench);
    g_assert_cmpstr(ed_session_get_scene(bench.session), ==, "evening");
    g_assert_cmpuint(ed_session_get_agent(bench.session), ==, object_named(bench.session, "ann"));
}

static void test_every_offered_fact_passes_as_an_expectation(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    enum { ODD_TICK = 1237 };
    go_to(bench.session, ODD_TICK);
    g_auto(GStrv) facts =
        ed_facts_list(bench.session, object_named(bench.session, "ann"), object_named(bench.session, "wc"));
    g_assert_true(g_strv_contains((const char *const *)facts, "uses(ann, wc) == 0"));
    g_assert_cmpuint(g_strv_length(facts), >=, 5);
    for (char **fact = facts; *fact; fact++)
        ed_build_expectation(bench.project, "evening", (double)ODD_TICK / MINUTE, *fact, 1);
    bench_offer(&bench);
    g_assert_false(ed_session_is_stale(bench.session));
    ed_session_restart(bench.session);
    go_to(bench.session, ODD_TICK);
    BkExpectation expectation;
    for (uint32_t i = 1; i <= g_strv_length(facts); i++) {
        g_assert_true(bk_world_expectation(ed_session_get_world(bench.session), i, &expectation));
        g_assert_cmpuint(expectation.tick, ==, ODD_TICK);
        g_assert_true(bk_world_expectation_holds(ed_session_get_world(bench.session), i, NULL, 0));
    }
}

/* ---- Time ---- */

static void meddle(const Bench *bench, GRand *random) {
    EdSession *session = bench->session;
    BkVector at = {g_rand_int_range(random, 2, 9), g_rand_int_range(random, 2, 5), 0};
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        set_need(session, "bladder", g_rand_int_range(random, 0, 100));
        break;
    case 1:
        order(session, "bank", "withdraw");
        break;
    case 2:
        advertise_radio(bench, g_rand_int_range(random, 1, 60));
        break;
    case 3:
        ed_build_move(bench->project, "evening", placement(bench, "place:tv"), at);
        bench_offer(bench);
        break;
    case 4:
        ed_session_input(session,
                         &(EdInput){.kind = ED_INPUT_MOVE, .object = object_named(session, "ann"), .position = at});
        break;
    default:
        ed_session_input(session, &(EdInput){.kind = ED_INPUT_CANCEL, .object = object_named(session, "ann")});
    }
}

static void test_any_moment_comes_back_as_it_was(void) {
    enum { TICKS = 3 * HOUR };
    g_auto(Bench) bench = bench_open(FLAT);
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autofree uint64_t *hashes = g_new(uint64_t, TICKS + 1);
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        play_to(bench.session, tick);
        while (g_rand_int_range(random, 0, 100) == 0)
            meddle(&bench, random);
        hashes[tick] = hash_of(bench.session);
    }
    guint entries = ed_session_get_history(bench.session)->log->len;
    for (int i = 0; i < 100; i++) {
        uint64_t tick = (uint64_t)g_rand_int_range(random, 1, TICKS);
        go_to(bench.session, tick);
        g_assert_cmphex(hash_of(bench.session), ==, hashes[tick]);
    }
    go_to(bench.session, 0);
    play_to(bench.session, TICKS);
    g_assert_cmphex(hash_of(bench.session), ==, hashes[TICKS]);
    g_assert_cmpuint(ed_session_get_history(bench.session)->log->len, ==, entries);
}

static void test_meddling_in_the_past_branches(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    EdSession *session = bench.session;
    go_to(session, (uint64_t)20 * MINUTE);
    order(session, "bank", "withdraw");
    go_to(session, (uint64_t)30 * MINUTE);
    advertise_radio(&bench, 60);
    go_to(session, HOUR);
    g_assert_cmpfloat(number_of(session, "ann.coins"), ==, 5);

    go_to(session, (uint64_t)5 * MINUTE);
    g_assert_true(ed_session_is_behind(session));
    set_need(session, "fun", 0);
    g_assert_false(ed_session_is_behind(session));
    g_assert_cmpuint(ed_session_get_last_tick(session), ==, (uint64_t)5 * MINUTE);
    const EdHistory *history = ed_session_get_history(session);
    g_assert_cmpuint(ed_history_count_until(history, (uint64_t)5 * MINUTE), ==, history->log->len);
    g_assert_cmpuint(ed_lane_span_at(history->lanes->pdata[0], HOUR)->ended, ==, ED_NEVER);

    go_to(session, (uint64_t)25 * MINUTE);
    g_assert_true(number_of(session, "ann.coins == 0 and uses(ann, radio) == 1"));
}

static void test_playing_follows_real_time_at_any_frame_rate(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    ed_session_set_speed(bench.session, 60);
    ed_session_set_playing(bench.session, true);
    for (int frame = 0; frame < 256; frame++)
        ed_session_advance(bench.session, 1.0 / 128, G_MAXINT32);
    g_assert_cmpuint(ed_session_get_tick(bench.session), ==, (uint64_t)2 * MINUTE);
    g_assert_cmphex(hash_of(bench.session), ==, headless_hash(bench.session, (uint64_t)2 * MINUTE));
}

static void test_automatic_pace_shows_every_walk(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    guint frames = 0, walking = 0;
    ed_session_set_playing(bench.session, true);
    for (; number_of(bench.session, "uses(ann, wc)") == 0; frames++) {
        ed_session_advance(bench.session, 1.0 / 60, G_MAXINT32);
        walking += ed_agent_is_walking(ed_session_get_world(bench.session), object_named(bench.session, "ann"));
    }
    g_assert_cmpuint(walking, >, 60);  /* eight tiles take more than a second */
    g_assert_cmpuint(frames, <, 1500); /* and an hour of television less than half a minute */
}

/* ---- Bounds ---- */

static void test_long_run_stays_within_bounds(void) {
    enum { TICKS = 60 * 24 * HOUR };
    g_auto(Bench) bench = bench_open(FLAT);
    go_to(bench.session, TICKS);
    const EdHistory *history = ed_session_get_history(bench.session);
    g_assert_cmpuint(history->log->len, <=, ED_MAX_LOG_ENTRIES);
    g_assert_cmpuint(g_array_index(history->log, EdLogEntry, 0).tick, >, HOUR);
    g_assert_cmpuint(ed_plots_samples(history->plots, ed_session_get_agent(bench.session), "fun")->len, <=,
                     ED_MAX_SAMPLES);
    g_assert_cmpuint(bk_recording_info(ed_session_get_recording(bench.session)).snapshot_count, <=, ED_MAX_SNAPSHOTS);
    go_to(bench.session, HOUR);
    g_assert_cmphex(hash_of(bench.session), ==, headless_hash(bench.session, HOUR));
}

static void test_endless_edits_forget_the_beginning(void) {
    g_auto(Bench) bench = bench_open(FLAT);
    enum { EDITS = 300 };
    size_t most = bk_library_bytes(ed_session_get_library(bench.session)) * EDITS / 2;
    ed_session_limit_recording(bench.session, most);
    uint64_t marked = 0, hash = 0;
    for (uint64_t edit = 1; edit <= EDITS; edit++) {
        go_to(bench.session, edit * 10);
        advertise_radio(&bench, (double)(edit % 50));
        if (edit == EDITS - 20) {
            marked = ed_session_get_tick(bench.session);
            hash = hash_of(bench.session);
        }
    }
    g_assert_cmpuint(bk_recording_info(ed_session_get_recording(bench.session)).bytes, <=, most + most / 4);
    go_to(bench.session, marked);
    g_assert_cmphex(hash_of(bench.session), ==, hash);
    ed_session_seek(bench.session, 0);
    g_assert_cmpuint(ed_session_get_tick(bench.session), ==, ed_session_get_first_tick(bench.session));
    g_assert_cmpuint(ed_session_get_tick(bench.session), >, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/keep-state-and-change-next-decision", test_edit_keeps_state_and_changes_next_decision);
    g_test_add_func("/edits/errors-leave-last-good-version-running", test_errors_leave_last_good_version_running);
    g_test_add_func("/edits/of-the-scene-reach-the-running-world", test_scene_edits_reach_the_running_world);
    g_test_add_func("/edits/placement-without-an-id", test_placement_without_an_id_can_be_edited);
    g_test_add_func("/edits/placement-with-neither-id-nor-point",
                    test_placement_with_neither_id_nor_point_stands_at_the_origin);
    g_test_add_func("/edits/four-turns-leave-the-placement-as-it-was", test_four_turns_leave_the_placement_as_it_was);
    g_test_add_func("/edits/first-wall-makes-a-map-under-everything", test_first_wall_makes_a_map_under_everything);
    g_test_add_func("/edits/deleted-scene-gives-way-to-another", test_deleted_scene_gives_way_to_another);
    g_test_add_func("/edits/every-offered-fact-passes", test_every_offered_fact_passes_as_an_expectation);
    g_test_add_func("/time/any-moment-comes-back-as-it-was", test_any_moment_comes_back_as_it_was);
    g_test_add_func("/time/meddling-in-the-past-branches", test_meddling_in_the_past_branches);
    g_test_add_func("/time/playing-follows-real-time", test_playing_follows_real_time_at_any_frame_rate);
    g_test_add_func("/time/automatic-pace-shows-every-walk", test_automatic_pace_shows_every_walk);
    g_test_add_func("/bounds/long-run-stays-within-them", test_long_run_stays_within_bounds);
    g_test_add_func("/bounds/endless-edits-forget-the-beginning", test_endless_edits_forget_the_beginning);
    return g_test_run();
}
