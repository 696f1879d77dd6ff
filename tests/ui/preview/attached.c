/* The editor attached to the SDL game, which runs as a process of its own, and on that game's recordings. */
#include "cli/spawn.h"
#include "core/session/support.h"
#include "ui/preview/handle.h"

#include <glib/gstdio.h>

static const char ROW[] = "game:Beckon Colony";

static GSubprocess *game;
static EdSession *session;

/* The game plays a shipped file, and the editor the source folder that it was made from. */
static void start_game(void) {
    const char *package = gui_temp_path("colony.beckon");
    g_free(output_of(beckon("pack", gui_source_path("samples/colony"), "-o", package)));
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_setenv(launcher, "SDL_VIDEODRIVER", "dummy", TRUE);
    g_subprocess_launcher_set_cwd(launcher, gui_temp_path("home"));
    g_remove(gui_temp_path("said"));
    g_subprocess_launcher_set_stdout_file_path(launcher, gui_temp_path("said"));
    g_subprocess_launcher_set_child_setup(launcher, gui_end_with_parent, NULL, NULL);
    g_autoptr(GError) error = NULL;
    game = g_subprocess_launcher_spawn(launcher, &error, g_getenv("COLONY_GAME"), package, "--debug", NULL);
    g_assert_no_error(error);
}

static void kill_game(void) {
    g_assert_nonnull(g_subprocess_get_identifier(game)); /* it has come to no harm so far */
    g_subprocess_force_exit(game);
    g_assert_true(g_subprocess_wait(game, NULL, NULL));
    g_clear_object(&game);
}

static bool game_has_said(const char *words) {
    g_autofree char *said = read_text(gui_temp_path("said"));
    return strstr(said, words) != NULL;
}

static void wait_until_live(void) {
    gui_find_in(gui_find("feed-state"), "running");
    session = preview_session();
    GUI_WAIT(ed_session_is_live(session) && ed_session_get_tick(session) > ed_session_get_first_tick(session));
}

static void attach_from_preview(void) {
    gui_click_on("preview-attach");
    gui_find(ROW);
    gui_picture("attach-menu");
    gui_click_on(ROW);
    wait_until_live();
}

static void pause_game(void) {
    gui_click_on("preview-play");
    gui_find("paused");
    GUI_WAIT(game_has_said("Paused by the editor.") && !ed_session_is_busy(session));
}

/* What the replica has, it has from the game. */
static bool has_latest(const EdVersion *version) {
    return !preview_stage()->unoffered &&
           bk_library_fingerprint(version->library) == bk_library_fingerprint(ed_session_get_latest(session)->library);
}

static BkObjectId stargazer_since(uint64_t tick) {
    const GPtrArray *lanes = ed_session_get_history(session)->lanes;
    for (guint i = 0; i < lanes->len; i++) {
        const EdSpan *span = ed_lane_span_at(lanes->pdata[i], ed_session_get_tick(session));
        if (span && span->decided > tick && g_strcmp0(span->deed.interaction, "gaze") == 0)
            return span->deed.agent;
    }
    return 0;
}

static void drag_to(GtkWidget *scale, double share) {
    int start = 0, end = 0;
    gui_scroll_into_view(scale);
    gtk_range_get_slider_range(GTK_RANGE(scale), &start, &end);
    double y = gtk_widget_get_height(scale) / 2.0;
    gui_drag(scale, (start + end) / 2.0, y, scale, gtk_widget_get_width(scale) * share, y);
}

static void test_attach_ask_why_edit_and_see_the_game_change(void) {
    gui_open_welcome();
    start_game();
    gui_find(ROW);
    gui_picture("attach-welcome");
    gui_click_on(ROW);
    wait_until_live();
    g_assert_null(gui_peek(NULL, "feed-notice"));
    EdProject *project = ed_context_get_project(gui_context());
    pause_game();

    const BkNode *gaze = find_node(project, BK_KIND_OBJECT, "telescope", "interaction", NULL);
    ed_context_reveal(gui_context(), gaze, NULL);
    preview_show_page("Needs");
    drag_to(gui_find("need-bar:fun"), 0);
    gui_picture("attach-needs");
    GUI_WAIT(number_of(session, "ada.fun") == 0);
    preview_click(preview_object("telescope"));
    gui_find("Would Ada use Telescope now?");
    gui_find("why:telescope.gaze");

    drag_to(gui_find("slider:fun"), 1);
    GUI_WAIT(game_has_said("Took the editor's change.") && has_latest(ed_session_get_version(session)));
    uint64_t edited = ed_session_get_tick(session);
    gui_click_on("preview-play");
    GUI_WAIT(stargazer_since(edited));
    ed_stage_pick(preview_stage(), stargazer_since(edited));
    GUI_WAIT(strstr(gtk_label_get_text(GTK_LABEL(gui_find("why-headline"))), "“Look for Earth” by"));
    g_assert_true(has_latest(preview_stage()->why->version));
    gui_picture("attach-why");

    ed_project_set(project, gaze, "when", "me.");
    gui_find("The package has errors. The game keeps its last good version.");
    gui_picture("attach-errors");
    gui_key("ctrl+z");
    GUI_WAIT(!gui_peek(NULL, "feed-notice"));

    drag_to(gui_find("preview-time"), 0);
    GUI_WAIT(!ed_session_is_live(session) && ed_session_get_tick(session) == ed_session_get_first_tick(session));
    uint64_t last = ed_session_get_last_tick(session);
    GUI_WAIT(ed_session_get_last_tick(session) > last);
    gui_picture("attach-past");
    gui_click_on("preview-live");
    GUI_WAIT(ed_session_get_tick(session) > last);

    gui_click_on("Enlarge Preview");
    gui_picture("attach-enlarged");
    gui_click_on("feed-capture");
    gui_click_on("feed-leave");
    g_assert_nonnull(ed_project_find(project, BK_KIND_SCENE, ed_session_get_scene(session)));
    g_assert_cmpstr(ed_session_get_scene(session), !=, "outpost");
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);
    kill_game();
}

static void test_other_packages_and_a_killed_game_are_announced(void) {
    EdProject *project = preview_open_paused("samples/colony", 0);
    ed_project_set(project, find_node(project, BK_KIND_OBJECT, "telescope", "interaction", NULL), "name", "Stargaze");
    start_game();
    attach_from_preview();
    gui_find("The game’s packages differ from yours.*");
    gui_picture("attach-differs");
    gui_click_on("Use Mine");
    GUI_WAIT(game_has_said("Took the editor's change.") && !gui_peek(NULL, "feed-notice"));

    kill_game();
    gui_find("The link has broken*");
    gui_picture("attach-killed");
    gui_click_on("preview-restart");
    gui_click_on("preview-play");
    GUI_WAIT(ed_session_get_tick(session) > ed_session_get_first_tick(session));
    gui_click_on("feed-leave");
    gui_click_on("preview-attach");
    GUI_WAIT(!gui_peek(NULL, ROW));
}

static GtkWindow *other_window(void) {
    GList *windows = gtk_application_get_windows(gtk_window_get_application(gui_window()));
    while (windows && windows->data == gui_window())
        windows = windows->next;
    return windows ? windows->data : NULL;
}

static void test_copy_of_the_games_packages_opens(void) {
    preview_open_paused("tests/packages/flat", 0);
    start_game();
    attach_from_preview();
    gui_find("The game’s packages differ from yours.*");
    g_assert_null(gui_peek(NULL, "Use Mine"));
    gui_click_on("Open a Copy");
    GUI_WAIT(other_window() && gui_peek(GTK_WIDGET(other_window()), "feed-state"));
    g_assert_null(ed_session_get_feed(session));
    EdSession *moved = ed_preview_get_stage(gui_peek(GTK_WIDGET(other_window()), "preview-pane"))->session;
    g_assert_true(ed_session_is_live(moved));
    g_assert_false(ed_feed_differs(ed_session_get_feed(moved)));
    g_assert_cmpstr(ed_session_get_latest(moved)->first_scene, ==, "outpost");
    gtk_window_destroy(other_window());
    kill_game();
}

static void test_wrong_token_is_announced(void) {
    preview_open_paused("samples/colony", 0);
    start_game();
    gui_click_on("preview-attach");
    gui_find(ROW);
    g_autoptr(GArray) games = ed_list_games();
    const BkGame *listed = &g_array_index(games, BkGame, 0);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", listed->port);
    gui_fill(gui_find("attach-address"), address);
    gui_fill(gui_find("attach-token"), "0123456789abcdef0123456789abcdef\n");
    GtkWidget *problem = gui_find("attach-problem");
    GUI_WAIT(strstr(gtk_label_get_text(GTK_LABEL(problem)), "token"));
    gui_picture("attach-wrong-token");
    gui_fill(gui_find("attach-token"), listed->token);
    gui_click_on("attach-elsewhere");
    wait_until_live();
    kill_game();
}

/* ---- A game that has no scene, and lays its level out itself ---- */

static BkWorld *world;
static BkListener *listener;

static gboolean play_a_frame(gpointer data G_GNUC_UNUSED) {
    BkEvent event;
    bk_listener_poll(listener, world);
    g_assert_cmpint(bk_world_step(world, 5), ==, BK_OK);
    while (bk_world_next_event(world, &event, sizeof event))
        continue;
    return G_SOURCE_CONTINUE;
}

static BkObjectId create(const char *definition, double x, double y) {
    BkPlacement placement;
    BkObjectId object = 0;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = definition;
    placement.position = (BkVector){x, y, 0};
    g_assert_cmpint(bk_object_create(world, &placement, &object), ==, BK_OK);
    return object;
}

static guint32 ground_at(double x, double y) {
    cairo_surface_t *ground = ED_MAP(preview_map())->painter.ground;
    BkVector at = preview_tile(x, y);
    const guchar *pixels = ground ? cairo_image_surface_get_data(ground) : NULL;
    guint32 color = 0;
    if (pixels)
        memcpy(&color, pixels + (size_t)at.y * (size_t)cairo_image_surface_get_stride(ground) + (size_t)at.x * 4, 4);
    return color & 0xffffff;
}

static void test_game_without_a_scene_builds_and_stops(void) {
    static const char *const PAGES[] = {"Needs", "Queue", "Crowd", "Timeline", "Tests", "Why"};
    EdProject *project = ed_context_get_project(gui_open("tests/packages/flat"));
    ed_project_set(project, ed_project_get_package(project), "scene", NULL);
    ed_project_remove(project, ed_project_find(project, BK_KIND_SCENE, "evening"));
    ed_project_remove(project, ed_project_find(project, BK_KIND_SCENE, "two"));
    g_autoptr(EdVersion) version = ed_version_new(ed_project_get_model(project));
    BkListenerDef def;
    bk_listener_def_init(&def, sizeof def);
    def.patience = 600;
    g_assert_cmpint(bk_world_create(version->library, NULL, &world), ==, BK_OK);
    g_assert_cmpint(bk_world_set_floor(world, 0, 12, 7, NULL, 0), ==, BK_OK);
    g_assert_cmpint(bk_listener_create(&def, &listener), ==, BK_OK);
    guint frames = g_timeout_add(20, play_a_frame, NULL);
    gui_find("No Scene Yet");
    gui_picture("attach-no-scene");
    gui_click_on("Attach to a Game");
    gui_click_on("game:Game");
    wait_until_live();

    create("television", 2, 1);
    BkObjectId bank = create("cash_machine", 9, 5), tenant = create("tenant", 3, 3);
    GUI_WAIT(ed_session_get_agent(session) == tenant);
    g_assert_cmpint(bk_world_set_tiles(world, 0, 6, 1, 1, 1, (const uint8_t[]){BK_TILE_WALL}, 1), ==, BK_OK);
    GUI_WAIT(ground_at(6, 1) == ED_MAP(preview_map())->painter.theme->wall);
    guint32 bare = ground_at(1, 5);
    g_assert_cmpint(bk_world_set_area(world, "den", &(BkVector){0, 0, 0}, &(BkVector){4, 6, 0}), ==, BK_OK);
    GUI_WAIT(ground_at(1, 5) != bare);
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES); i++)
        preview_show_page(PAGES[i]);

    const BkNode *call = find_node(project, BK_KIND_OBJECT, "cash_machine", "interaction", "graph", "call", NULL);
    ed_context_set_breakpoint(gui_context(), call, "");
    BkVector at = ed_bounds_centre(ed_layout_find(ed_map_get_layout(ED_MAP(preview_map())), bank)->box);
    gui_right_click_at(preview_map(), at.x, at.y);
    gui_click_on("order:withdraw");
    gui_find("at a breakpoint");
    gui_find("frame:pay");
    g_assert_true(bk_world_is_paused(world));
    gui_key("F7");
    gui_find("frame:count");
    gui_picture("attach-breakpoint");
    gui_key("F5");
    gui_find("running");

    gui_right_click_at(preview_map(), at.x, at.y);
    gui_click_on("order:withdraw");
    gui_find("frame:pay");
    gui_close();
    GUI_WAIT(!bk_world_is_paused(world));
    g_source_remove(frames);
    bk_listener_destroy(listener, world);
    bk_world_destroy(world);
}

/* ---- A recording ---- */

static void test_recording_opens_like_a_video(void) {
    const char *path = gui_temp_path("bug" ED_RECORDING_SUFFIX);
    g_free(output_of(beckon("run", gui_source_path("tests/packages/flat"), "--for", "2h", "--record", path)));
    gui_open_welcome();
    gui_expect_chooser();
    gui_key("ctrl+o");
    gui_choose_file(path);
    gui_find("bug" ED_RECORDING_SUFFIX);
    session = preview_session();
    gui_find_in(gui_find("preview-clock"), "20:00");
    g_assert_null(gui_peek(NULL, "feed-notice"));
    gui_picture("recording-end");
    gui_click_on("preview-restart");
    gui_click_on("preview-tick");
    gui_find("18:00: chose “Watch” by free will.");
    gui_find("why:radio.listen");

    g_assert_no_errno(truncate(path, 100));
    gui_expect_chooser();
    gui_key("ctrl+o");
    gui_choose_file(path);
    gui_find("Could Not Open the Recording");
    gui_picture("recording-cut");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/attached/ask-why-edit-and-see-the-game-change", test_attach_ask_why_edit_and_see_the_game_change);
    g_test_add_func("/attached/other-packages-and-killed-game", test_other_packages_and_a_killed_game_are_announced);
    g_test_add_func("/attached/copy-of-the-games-packages", test_copy_of_the_games_packages_opens);
    g_test_add_func("/attached/wrong-token", test_wrong_token_is_announced);
    g_test_add_func("/attached/game-without-a-scene", test_game_without_a_scene_builds_and_stops);
    g_test_add_func("/recorded/opens-like-a-video", test_recording_opens_like_a_video);
    return gui_run();
}
