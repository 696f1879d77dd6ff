/* The SDL game without its window: its paths, its bodies, orders, saves and reloading. */
#include "cli/spawn.h"
#include "colony.h"
#include "link/client.h"
#include "replay/commands.h"

static void ship(const char *folder) {
    g_free(output_of(beckon("pack", folder, "-o", "game.beckon")));
}

/* The yard is copied into the scratch folder, where a test may change it. */
static void open_yard(Colony *colony) {
    g_free(output_of(spawn("cp", "-R", g_test_get_filename(G_TEST_DIST, "embed", "yard", NULL), "yard")));
    ship("yard");
    g_assert_true(colony_open(colony, "game.beckon", "game.save"));
}

static void open_colony(Colony *colony) {
    ship(g_test_get_filename(G_TEST_DIST, "..", "samples", "colony", NULL));
    g_assert_true(colony_open(colony, "game.beckon", "game.save"));
}

static void edit(const char *path, const char *from, const char *to) {
    g_autofree char *before = read_text(path);
    g_autoptr(GString) text = g_string_new(before);
    g_assert_cmpuint(g_string_replace(text, from, to, 1), ==, 1);
    write_text(path, text->str);
}

static BkObjectId named(const Colony *colony, const char *name) {
    BkObjectId object;
    g_assert_cmpint(bk_world_find(colony->world, name, &object), ==, BK_OK);
    return object;
}

static BkObjectInfo info_of(const Colony *colony, BkObjectId object) {
    BkObjectInfo info;
    g_assert_cmpint(bk_object_info(colony->world, object, &info, sizeof info), ==, BK_OK);
    return info;
}

static void tick(Colony *colony) {
    for (bool is_whole = false; !is_whole;)
        g_assert_true(colony_work(colony, &is_whole));
}

static void play(Colony *colony, double minutes) {
    for (double end = colony_clock(colony).minutes + minutes; colony_clock(colony).minutes < end;)
        tick(colony);
}

static void tell(Colony *colony, const char *agent, const char *object) {
    Menu menu;
    colony_menu(colony, named(colony, agent), named(colony, object), &menu);
    g_assert_true(colony_order(colony, &menu, 0));
}

static void assert_stands_at(const Colony *colony, const char *agent, double x, double y) {
    BkVector position = info_of(colony, named(colony, agent)).position;
    g_assert_cmpfloat(vector_distance(position, (BkVector){x, y, 0}), <, 1e-9);
}

static void test_distances_match_the_runtimes(void) {
    Colony colony;
    open_colony(&colony);
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = "";
    Colony plain = colony;
    g_assert_cmpint(bk_world_create(colony.library, &def, &plain.world), ==, BK_OK);

    unsigned compared = 0;
    for (uint32_t i = 0; i < colony.object_count; i++) {
        BkObjectId agent = colony.bodies.all[i % (uint32_t)colony.bodies.count].agent;
        BkOption ours, theirs;
        uint32_t count;
        g_assert_cmpint(bk_agent_menu(colony.world, agent, colony.objects[i], &ours, sizeof ours, 1, &count), ==, 0);
        g_assert_cmpint(bk_agent_menu(plain.world, agent, colony.objects[i], &theirs, sizeof theirs, 1, &count), ==, 0);
        if (count == 0)
            continue;
        g_assert_cmpstr(ours.why, ==, theirs.why);
        g_assert_cmpfloat_with_epsilon(ours.distance, theirs.distance, 1e-6);
        compared += ours.distance > 0;
    }
    g_assert_cmpuint(compared, >, 20);
    bk_world_destroy(plain.world);
    colony_close(&colony);
}

static void test_upper_floors_are_out_of_reach(void) {
    Colony colony;
    ship(g_test_get_filename(G_TEST_DIST, "..", "samples", "house", NULL));
    g_assert_true(colony_open(&colony, "game.beckon", "game.save"));
    BkVector origin = colony.bodies.all[0].position, points[] = {origin, {origin.x, origin.y, 3}};
    double distances[2];
    nav_distances(&colony.nav, 0, &origin, points, 2, 100, distances);
    g_assert_cmpfloat(distances[0], >=, 0);
    g_assert_cmpfloat(distances[1], <, 0);
    colony_close(&colony);
}

static void test_colonists_live_and_keep_out_of_walls(void) {
    Colony colony;
    open_colony(&colony);
    BkWorldInfo map = colony_clock(&colony);
    while (colony_clock(&colony).minutes < map.minutes + 6 * 60) {
        tick(&colony);
        for (const Body *body = colony.bodies.all; body < colony.bodies.all + colony.bodies.count; body++) {
            size_t tile = (size_t)(body->position.y + 0.5) * map.map_width + (size_t)(body->position.x + 0.5);
            g_assert_cmpint(map.tiles[tile], !=, BK_TILE_WALL);
        }
    }
    g_assert_cmpuint(colony.uses, >, 2 * (guint64)colony.bodies.count);
    colony_close(&colony);
}

static void test_order_is_walked_to_and_done(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.5);
    g_assert_cmpfloat(info_of(&colony, named(&colony, "ann")).position.x, <, 3.5); /* still rounding the wall */
    play(&colony, 3);
    g_assert_cmpuint(colony.uses, ==, 1);
    g_assert_cmpstr(colony.news[0], ==, "Ann: Ring the bell");
    assert_stands_at(&colony, "ann", 5, 4);
    colony_close(&colony);
}

static void test_menu_says_what_is_ruled_out(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.1);
    Menu menu;
    colony_menu(&colony, named(&colony, "bob"), named(&colony, "bell"), &menu);
    g_assert_cmpint(menu.count, ==, 2);
    g_assert_cmpstr(menu.items[0].cause, ==, "taken by Ann");
    g_assert_cmpstr(menu.items[1].cause, ==, "not now");
    colony_close(&colony);
}

static void test_order_that_comes_too_late_is_answered(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    tell(&colony, "bob", "bell");
    play(&colony, 0.1);
    g_assert_cmpstr(colony.notice, ==, "Bob cannot do that now.");
    colony_close(&colony);
}

static void test_stopped_walker_stands_still(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "hammock");
    play(&colony, 0.3);
    colony_cancel(&colony, named(&colony, "ann"));
    tick(&colony);
    BkVector stopped = info_of(&colony, named(&colony, "ann")).position;
    play(&colony, 5);
    assert_stands_at(&colony, "ann", stopped.x, stopped.y);
    g_assert_cmpuint(colony.uses, ==, 0);
    colony_close(&colony);
}

static void test_walk_fails_when_the_way_is_shut(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.1);
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = "hammock";
    placement.position = (BkVector){3, 5, 0};
    g_assert_cmpint(bk_object_create(colony.world, &placement, NULL), ==, BK_OK);
    play(&colony, 5);
    g_assert_cmpuint(colony.uses, ==, 0);
    g_assert_cmpuint(info_of(&colony, named(&colony, "bell")).claims, ==, 0);
    colony_close(&colony);
}

static void test_built_walls_turn_walkers_and_are_saved(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.1);
    g_assert_false(colony_build(&colony, 9, 1, true)); /* the hammock */
    g_assert_true(colony_build(&colony, 3, 1, false));
    g_assert_true(colony_build(&colony, 3, 5, true));
    g_assert_true(colony_save(&colony));
    g_assert_true(colony_build(&colony, 3, 5, false));
    g_assert_true(colony_load(&colony));
    g_assert_true(nav_is_blocked(&colony.nav, (BkVector){3, 5, 0}));
    play(&colony, 5);
    g_assert_cmpuint(colony.uses, ==, 1);
    colony_close(&colony);
}

static void test_saved_walk_goes_on_in_a_new_game(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "hammock");
    play(&colony, 0.4);
    BkVector saved = info_of(&colony, named(&colony, "ann")).position;
    g_assert_true(colony_save(&colony));
    colony_close(&colony);

    g_assert_true(colony_open(&colony, "game.beckon", "game.save"));
    g_assert_true(colony_load(&colony));
    assert_stands_at(&colony, "ann", saved.x, saved.y);
    play(&colony, 5);
    g_assert_cmpuint(colony.uses, ==, 1);
    assert_stands_at(&colony, "ann", 8, 1);
    colony_close(&colony);
}

static void test_bad_save_leaves_the_game_running(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.4);
    g_assert_false(colony_load(&colony));
    assert_contains(colony.notice, "no saved game");
    write_text("game.save", "a shopping list");
    g_assert_false(colony_load(&colony));
    colony.save_path = "nowhere/game.save";
    g_assert_false(colony_save(&colony));
    assert_contains(colony.notice, "Cannot save to nowhere/game.save");
    play(&colony, 3);
    g_assert_cmpuint(colony.uses, ==, 1);
    colony_close(&colony);
}

static void test_shipped_package_is_taken_up_mid_walk(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.4);
    g_assert_false(colony_reload_if_shipped(&colony));
    edit("yard/bell.xml", "Ring the bell", "Call everyone");
    ship("yard");
    g_assert_true(colony_reload_if_shipped(&colony));
    play(&colony, 3);
    g_assert_cmpuint(colony.uses, ==, 1);
    g_assert_cmpstr(colony.news[0], ==, "Ann: Call everyone");
    colony_close(&colony);
}

static void test_broken_package_leaves_the_game_running(void) {
    Colony colony;
    open_yard(&colony);
    tell(&colony, "ann", "bell");
    write_text("game.beckon", "half a file");
    g_assert_false(colony_reload_if_shipped(&colony));
    assert_contains(colony.notice, "game.beckon");
    play(&colony, 3);
    g_assert_cmpuint(colony.uses, ==, 1);
    colony_close(&colony);
}

static void test_long_tick_is_divided_and_can_be_saved(void) {
    Colony colony;
    open_yard(&colony);
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = "person";
    placement.position = (BkVector){1, 1, 0};
    for (int i = 0; i < 4000; i++)
        g_assert_cmpint(bk_object_create(colony.world, &placement, NULL), ==, BK_OK);
    bool is_whole;
    g_assert_true(colony_work(&colony, &is_whole));
    g_assert_false(is_whole);
    g_assert_true(colony_save(&colony));
    g_assert_true(colony_work(&colony, &is_whole));
    g_assert_true(is_whole);
    g_assert_cmpuint(colony_clock(&colony).tick, ==, 1);
    colony_close(&colony);
}

static void serve(Colony *colony, BkClient *editor) {
    char stream[4096];
    while (bk_client_poll(editor, stream, sizeof stream))
        continue;
    g_assert_null(bk_client_fault(editor));
    colony_serve_editor(colony);
}

static void test_editor_pauses_and_changes_a_walk_that_then_replays(void) {
    Colony colony;
    BkGame game;
    g_setenv("BECKON_GAMES", "games", true);
    open_yard(&colony);
    g_assert_cmpuint(bk_list_games(&game, 1), ==, 0);
    g_assert_false(colony_save_recording(&colony, "game.beckon-run"));
    colony_start_debugging(&colony);
    tell(&colony, "ann", "bell");
    play(&colony, 0.4);

    edit("yard/bell.xml", "Ring the bell", "Call everyone");
    BkLibrary *edited = bk_library_create(NULL);
    bk_library_add_file(edited, "yard");
    g_assert_cmpint(bk_library_link(edited), ==, BK_OK);
    BkBuffer commands = {0};
    bk_command_pause(&commands, true);
    bk_command_packages(&commands, edited);
    g_assert_cmpuint(bk_list_games(&game, 1), ==, 1);
    BkClient *editor = bk_client_connect(&game);
    bk_client_send(editor, commands.bytes, commands.size);
    while (!strstr(colony.notice, "editor's change"))
        serve(&colony, editor);

    BkVector paused = info_of(&colony, named(&colony, "ann")).position;
    bool is_whole;
    g_assert_true(colony_work(&colony, &is_whole));
    g_assert_false(is_whole);
    assert_stands_at(&colony, "ann", paused.x, paused.y);
    bk_client_close(editor);
    while (colony_is_held(&colony))
        colony_serve_editor(&colony);
    play(&colony, 3);
    g_assert_cmpstr(colony.news[0], ==, "Ann: Call everyone");

    g_assert_true(colony_save_recording(&colony, "game.beckon-run"));
    g_autofree char *story = output_of(beckon("replay", "game.beckon-run", "--events"));
    assert_contains(story, "finished");
    bk_buffer_clear(&commands);
    bk_library_destroy(edited);
    colony_close(&colony);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/game/distances-match-the-runtimes", test_distances_match_the_runtimes);
    add_scratch_test("/game/upper-floors-are-out-of-reach", test_upper_floors_are_out_of_reach);
    add_scratch_test("/game/colonists-live-and-keep-out-of-walls", test_colonists_live_and_keep_out_of_walls);
    add_scratch_test("/game/order-is-walked-to-and-done", test_order_is_walked_to_and_done);
    add_scratch_test("/game/menu-says-what-is-ruled-out", test_menu_says_what_is_ruled_out);
    add_scratch_test("/game/order-that-comes-too-late-is-answered", test_order_that_comes_too_late_is_answered);
    add_scratch_test("/game/stopped-walker-stands-still", test_stopped_walker_stands_still);
    add_scratch_test("/game/walk-fails-when-the-way-is-shut", test_walk_fails_when_the_way_is_shut);
    add_scratch_test("/game/built-walls-turn-walkers-and-are-saved", test_built_walls_turn_walkers_and_are_saved);
    add_scratch_test("/game/saved-walk-goes-on-in-a-new-game", test_saved_walk_goes_on_in_a_new_game);
    add_scratch_test("/game/bad-save-leaves-the-game-running", test_bad_save_leaves_the_game_running);
    add_scratch_test("/game/shipped-package-is-taken-up-mid-walk", test_shipped_package_is_taken_up_mid_walk);
    add_scratch_test("/game/broken-package-leaves-the-game-running", test_broken_package_leaves_the_game_running);
    add_scratch_test("/game/long-tick-is-divided-and-can-be-saved", test_long_tick_is_divided_and_can_be_saved);
    add_scratch_test("/game/editor-pauses-and-changes-a-walk-that-then-replays",
                     test_editor_pauses_and_changes_a_walk_that_then_replays);
    return g_test_run();
}
