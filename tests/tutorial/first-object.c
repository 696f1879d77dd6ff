/* docs/tutorial.md, step by step, by pointer and keys: from the welcome page to a game that sees the new object used.
 * docs/scripts/take-screenshots.sh makes the tutorial's pictures with it. */
#include "cli/spawn.h"
#include "core/project/disk.h"
#include "ui/preview/handle.h"

static EdProject *project(void) {
    return ed_context_get_project(gui_context());
}

/* With the pointer out of the way, and so no tooltip. */
static void picture(const char *name) {
    if (!g_getenv("BECKON_TEST_PICTURES"))
        return;
    gui_move(GTK_WIDGET(gui_window()), gtk_widget_get_width(GTK_WIDGET(gui_window())) + 50, 0);
    gui_picture(name);
}

static void make_a_package(void) {
    gui_open_welcome();
    picture("tutorial-welcome");
    gui_click_on("New Package…");
    gui_find("name_entry");
    gui_type("Cottage\n");
    GUI_WAIT(gui_context());
    preview_pause();
}

static void make_the_object(void) {
    gui_click_on("New Object");
    gui_find("name_entry");
    gui_type("Coffee machine");
    picture("tutorial-new-object");
    gui_key("Return");
    gui_click_on("tab:footprint");
    gui_click_on("object.solid");
    gui_click_on("tab:overview");
    gui_click_on("add-interaction");
    gui_find("picker-search");
    gui_type("Have a coffee\n");
}

static void advertise(void) {
    gui_click_on("add-advertise");
    gui_click_on("pick:energy");
    gui_fill(gui_find("advertise.amount"), "20");
    picture("tutorial-advertise");
}

static void add_node(const char *sentence) {
    gui_key("a");
    gui_find("chooser");
    gui_type(sentence);
    gui_key("Return");
}

static void draw_the_graph(void) {
    gui_click_at(gui_find("graph-canvas"), 30, 70);
    add_node("turn");
    add_node("satisfy over 5m");
    gui_find("No problems");
    picture("tutorial-graph");

    const BkNode *graph = bk_node_first(ed_context_get_subject(gui_context()), "graph");
    g_assert_cmpstr(bk_node_get(bk_node_first(graph, "turn"), "next"), ==,
                    bk_node_get(bk_node_first(graph, "satisfy"), "id"));
}

static void place_it(void) {
    BkVector tile = preview_tile(4, 1);
    gui_drag(gui_find("library-object-coffee_machine"), 60, 14, preview_map(), tile.x, tile.y);
    preview_object("coffee_machine");
}

static gboolean is_being_used(void) {
    const BkWorld *world = ed_session_get_world(preview_session());
    BkObjectId machine = 0;
    BkRunInfo run;
    return bk_world_find(world, "coffee_machine", &machine) == BK_OK && bk_object_claim(world, machine, 0, &run) &&
           run.phase == BK_RUN_ACTING;
}

/* Five game minutes may pass between two looks on a busy machine, so the world is stopped at a breakpoint. */
static void watch_it_being_used(void) {
    gui_click_at(gui_find("graph-canvas"), 30, 70);
    const BkNode *satisfy = bk_node_first(bk_node_first(ed_context_get_subject(gui_context()), "graph"), "satisfy");
    gui_key("Home Down b");
    g_assert_nonnull(ed_context_get_breakpoint(gui_context(), satisfy));
    gui_click_on("preview-restart");
    if (!ed_session_is_playing(preview_session()))
        gui_click_on("preview-play");
    GUI_WAIT(is_being_used());
    GUI_WAIT(!ed_session_is_playing(preview_session()));
    preview_show_page("Why");
    gui_find("why:coffee_machine.have_a_coffee");
    picture("tutorial-why");
    gui_click_at(gui_find("graph-canvas"), 30, 70);
    gui_key("Home Down b F5");
}

static void mend_what_the_test_finds(void) {
    gui_click_on("Ship…");
    gui_find("0 passed, 1 failed");
    gui_find("uses(ann, cot) == 1, but *");
    picture("tutorial-ship");
    gui_click_on("Cancel");
    gui_click_on("tab:details");
    gui_fill(gui_find("interaction.lockout"), "8h");
    gui_click_on("Ship…");
    gui_find("1 passed, 0 failed");
    gui_click_on("Cancel");
}

static void save(const char *path) {
    gui_expect_chooser();
    gui_key("ctrl+s");
    gui_choose_file(path);
    GUI_WAIT(ed_project_get_path(project()));
    g_assert_false(ed_project_is_modified(project()));
}

static void test_from_an_edit_to_a_game(void) {
    make_a_package();
    make_the_object();
    advertise();
    draw_the_graph();
    place_it();
    watch_it_being_used();
    mend_what_the_test_finds();
    const char *path = gui_temp_path("home/cottage.beckon");
    save(path);

    if (!g_getenv("BECKON_MESON")) {
        g_test_skip("Only `meson test` can install the library for the last step");
        return;
    }
    g_autofree char *story = output_of(
        spawn(gui_source_path("tests/tutorial/run-installed-minimal"), gui_temp_path("installed"), path, "60"));
    assert_contains(story, " ann: have_a_coffee coffee_machine\n");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/tutorial/from-an-edit-to-a-game", test_from_an_edit_to_a_game);
    return gui_run();
}
