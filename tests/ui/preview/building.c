/* Floors, doors and lines in the preview, under a real pointer. */
#include "core/building/doors.h"
#include "core/session/support.h"
#include "ui/preview/handle.h"

static const char STAIRS[] = "stairs_lead_to_the_floor_above", LOCKED[] = "a_locked_door_is_open_only_to_staff";

static EdProject *project;
static EdSession *session;

static void open_scene(const char *package, const char *scene, double minutes) {
    project = preview_open_paused(package, 0);
    session = preview_session();
    g_assert_true(ed_session_replay(session, scene, 0, ed_session_ticks_in(session, minutes), NULL));
    finish(session);
    gui_settle();
}

static const EdFigure *figure_of(const char *name) {
    return ed_layout_find(ed_map_get_layout(ED_MAP(preview_map())), object_named(session, name));
}

static BkObjectInfo info_of(const char *name) {
    return ed_view_object(session, object_named(session, name));
}

static void test_floors_switch_and_an_agent_is_followed_upstairs(void) {
    open_scene("tests/cases/passages", STAIRS, 0);
    g_assert_true(figure_of("ann") && !figure_of("keg"));
    gui_click_on("floor:3");
    g_assert_true(!figure_of("ann") && figure_of("keg"));
    g_assert_cmpuint(ed_map_get_layout(ED_MAP(preview_map()))->links->len, ==, 1); /* the head of the stairs */
    gui_click_on("preview-follow");
    g_assert_true(figure_of("ann") && !figure_of("keg"));
    go_to(session, ed_session_ticks_in(session, 4));
    g_assert_true(figure_of("ann") && figure_of("keg"));
    gui_picture("building-upstairs");
    preview_click(preview_tile(12, 2));
    gui_key("Page_Down");
    g_assert_false(preview_stage()->following || figure_of("ann"));
}

static void test_why_names_the_locked_door(void) {
    open_scene("tests/cases/passages", LOCKED, 0.5);
    preview_click(preview_object("front"));
    gui_find_in(gui_find("note:Way through"), "shut to Ann");
    preview_click(preview_object("keg"));
    gui_find_in(gui_find("why:keg.*"), "Door is shut to Ann");
    gui_picture("building-locked");
    gui_click_on("why:keg.*");
    GUI_WAIT(gui_peek(NULL, "passage.when") && ed_holds_focus(gui_peek(NULL, "passage.when")));
}

static void test_line_stands_in_its_row(void) {
    open_scene("tests/cases/passages", "a_line_stands_in_steps", 5);
    g_assert_cmpuint(figure_of("cid")->place_in_line, ==, 2);
    g_assert_cmpfloat_with_epsilon(preview_object("cid").x, preview_tile(6, 2).x, 1.5);
    g_assert_cmpfloat_with_epsilon(preview_object("cid").y, preview_tile(6, 2).y, 1.5);
    gui_picture("building-line");
}

static void test_door_turns_to_fit_a_wall_on_a_new_floor(void) {
    open_scene("tests/cases/passages", LOCKED, 0);
    g_autofree char *ground = g_strdup(ed_find_map(ed_project_get_model(project), LOCKED, 0)->text);
    gui_click_on("mode-build");
    gui_click_on("Add a Floor Above");
    gui_find("floor:3");
    gui_click_on("Wall");
    preview_drag(preview_tile(3, 0), preview_tile(3, 6));
    gui_click_on("swatch:door");
    preview_click(preview_tile(3, 2));
    GUI_WAIT(info_of("door").position.z == 3);
    g_assert_cmpfloat(ABS(info_of("door").facing.x), ==, 1);
    g_assert_nonnull(
        strstr(ed_find_map(ed_project_get_model(project), LOCKED, 3)->text, "#..#..#\n    #.....#\n    #..#..#"));
    g_assert_cmpstr(ed_find_map(ed_project_get_model(project), LOCKED, 0)->text, ==, ground);
    g_assert_cmpuint(preview_stage()->flaws->len, ==, 0);
    gui_picture("building-door");

    gui_key("ctrl+z");
    GUI_WAIT(!object_named(session, "door"));
    g_assert_null(strstr(ed_find_map(ed_project_get_model(project), LOCKED, 3)->text, "#.....#"));
}

static void test_flaws_are_marked_where_they_are(void) {
    open_scene("tests/cases/passages", LOCKED, 0);
    const BkNode *door = find_node(project, BK_KIND_SCENE, LOCKED, "place:front", NULL);
    ed_project_set(project, door, "facing", "east");
    ed_project_set(project, find_node(project, BK_KIND_SCENE, LOCKED, "place:wil", NULL), "at", "9 2");
    GUI_WAIT(preview_stage()->flaws->len == 2);
    gui_settle();
    g_assert_cmpfloat(preview_tile(9, 2).x, <, gtk_widget_get_width(preview_map()));
    gui_picture("building-flaws");
    preview_click(preview_tile(2.6, 2.6));
    GUI_WAIT(ed_context_get_selected(gui_context()) == door);
}

static void test_tavern_is_watched_unchanged(void) {
    static const char *const VIEWS[] = {"Agents", "Doing", "Busy", "Failed", "Jobs"}, *const PAGES[] = {
                                                                                          "Why", "Needs", "Queue",
                                                                                          "Trace", "Timeline"};
    open_scene("samples/tavern", "night", 140);
    preview_play("×60");
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES) + G_N_ELEMENTS(VIEWS); i++) {
        const char *title = i < G_N_ELEMENTS(PAGES) ? PAGES[i] : VIEWS[i - G_N_ELEMENTS(PAGES)];
        if (i == G_N_ELEMENTS(PAGES))
            preview_show_page("Crowd");
        gui_click(gui_find_in(gui_find(i < G_N_ELEMENTS(PAGES) ? "preview-tabs" : "crowd-views"), title));
        g_autofree char *picture = g_strconcat("tavern-", title, NULL);
        gui_picture(picture);
    }
    preview_pause();
    gui_click_on("mode-build");
    preview_click(preview_object("keg"));
    gui_picture("tavern-Build");
    gui_click_on("mode-play");
    gui_click_on("Enlarge Preview");
    gui_click(gui_find_in(gui_find("crowd-views"), "Agents"));
    gui_picture("tavern-enlarged");
    g_assert_cmphex(hash_of(session), ==, headless_hash(session, ed_session_get_tick(session)));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/building/floors", test_floors_switch_and_an_agent_is_followed_upstairs);
    g_test_add_func("/building/locked-door", test_why_names_the_locked_door);
    g_test_add_func("/building/line", test_line_stands_in_its_row);
    g_test_add_func("/building/door-fits", test_door_turns_to_fit_a_wall_on_a_new_floor);
    g_test_add_func("/building/flaws", test_flaws_are_marked_where_they_are);
    g_test_add_func("/building/tavern", test_tavern_is_watched_unchanged);
    return gui_run();
}
