/* The Tuning page, with real pointer and keys. */
#include "cli/spawn.h"
#include "ui/harness/harness.h"
#include "ui/tuning/tuning.h"

static EdProject *open_tuning(const char *package) {
    EdContext *context = gui_open(package);
    ed_context_set_view(context, ED_VIEW_TUNING);
    gui_settle();
    return ed_context_get_project(context);
}

static GtkWidget *matrix(void) {
    return gui_find_type(NULL, ED_TYPE_MATRIX);
}

static gboolean shows_cell(const char *name) {
    graphene_rect_t bounds;
    return ed_matrix_locate(ED_MATRIX(matrix()), name, &bounds);
}

static graphene_point_t centre_of(const char *name) {
    graphene_rect_t bounds;
    g_assert_true(ed_matrix_locate(ED_MATRIX(matrix()), name, &bounds));
    graphene_point_t centre;
    graphene_rect_get_center(&bounds, &centre);
    return centre;
}

static void click_cell(const char *name) {
    gui_click_at(matrix(), centre_of(name).x, centre_of(name).y);
}

static const char *text_of(const char *label) {
    return gtk_label_get_text(GTK_LABEL(gui_find(label)));
}

static const BkNode *interaction_of(EdProject *project, const char *object) {
    return bk_node_first(ed_project_find(project, BK_KIND_OBJECT, object), "interaction");
}

/* Of the first such child of the object's first interaction. */
static const char *value_of(EdProject *project, const char *object, const char *element, const char *attribute) {
    const BkNode *child = bk_node_first(interaction_of(project, object), element);
    return child ? bk_node_get(child, attribute) : NULL;
}

static void test_cells_are_edited_in_place(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    click_cell("counter.order hunger");
    g_assert_cmpstr(text_of("tuning-status"), ==, "Café <b> & \"bar\", too ▸ Order lunch: advertises Hunger +60");
    gui_type("72,5");
    gui_picture("tuning-editing");
    gui_key("Tab Right Delete");
    g_assert_cmpstr(value_of(project, "counter", "advertise", "amount"), ==, "72.5");
    g_assert_null(value_of(project, "counter", "serve", "priority"));

    gui_key("Down 4 0 Return");
    g_assert_cmpstr(value_of(project, "jukebox", "serve", "reason"), ==, "eat");
    g_assert_cmpstr(value_of(project, "jukebox", "serve", "priority"), ==, "40");
    gui_key("Up End 2 h Return");
    g_assert_cmpstr(bk_node_get(interaction_of(project, "jukebox"), "lockout"), ==, "2h");

    gui_key("ctrl+z ctrl+z ctrl+z");
    g_assert_cmpstr(value_of(project, "counter", "serve", "priority"), ==, "30");
    gui_key("ctrl+z");
    g_assert_false(ed_project_is_modified(project));
}

static void test_wrong_entry_is_explained_and_not_taken(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    click_cell("counter.order hunger");
    gui_type("lots\n");
    assert_contains(text_of("tuning-status"), "'lots' is not a number");
    gui_key("Escape");
    g_assert_null(gui_peek(NULL, "tuning-entry"));
    g_assert_false(ed_project_is_modified(project));

    gui_key("5");
    gui_click_on("tuning-filter");
    g_assert_cmpstr(value_of(project, "counter", "advertise", "amount"), ==, "5");
}

static void test_filter_and_names_lead_to_the_row(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    gui_fill(gui_find("tuning-filter"), "Eat");
    g_assert_true(shows_cell("counter.order eat") && shows_cell("machine.buy eat"));
    g_assert_false(shows_cell("jukebox.play eat"));
    assert_contains(text_of("tuning-status"), "serves Eat with priority 30");
    graphene_point_t name = centre_of("machine.buy object");
    gui_double_click_at(matrix(), name.x, name.y);
    g_assert_true(ed_context_get_subject(gui_context()) == interaction_of(project, "machine"));
}

static void test_other_tables_are_edited_alike(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    gui_click_on("The table to tune");
    gui_click_on("Translations");
    GUI_WAIT(shows_cell("jukebox.name de"));
    click_cell("jukebox.name de");
    gui_type("Musik & Tanz\n");
    gui_picture("tuning-translations");
    g_assert_cmpstr(bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "jukebox"), "text")->text, ==,
                    "Musik & Tanz");
}

static void test_rows_and_scenes_go_by_their_names(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    ed_project_set(project, ed_project_find(project, BK_KIND_OBJECT, "counter"), "name", "Thing 10");
    ed_project_set(project, ed_project_find(project, BK_KIND_OBJECT, "jukebox"), "name", "thing 2");
    ed_project_set(project, ed_project_find(project, BK_KIND_OBJECT, "machine"), "name", "Automat");
    gui_settle();
    g_assert_cmpfloat(centre_of("machine.buy eat").y, <, centre_of("jukebox.play eat").y);
    g_assert_cmpfloat(centre_of("jukebox.play eat").y, <, centre_of("counter.order eat").y);
    ed_project_set(project, ed_project_find(project, BK_KIND_NEED, "hunger"), "name", "Appetite");
    gui_settle();
    g_assert_cmpfloat(centre_of("jukebox.play hunger").x, <, centre_of("jukebox.play fun").x);

    gui_click_on("Report");
    const char *scene = bk_node_get(ed_project_get_package(project), "scene");
    ed_project_set(project, ed_project_find(project, BK_KIND_SCENE, scene), "name", "A busy day");
    gui_find_in(gui_find("balance-scene"), "A busy day");
}

/* By the pointer, by the keys, and for nothing. */
static void test_the_click_after_a_drop_down_counts(void) {
    open_tuning("tests/packages/diner");
    GtkToggleButton *aims = GTK_TOGGLE_BUTTON(gtk_widget_get_ancestor(gui_find("Aims"), GTK_TYPE_TOGGLE_BUTTON));
    for (int way = 0; way < 6; way++) {
        gui_set_animations(way >= 3);
        gui_click_on("The table to tune");
        if (way % 3)
            gui_key(way % 3 == 1 ? "Down Return" : "Escape");
        else
            gui_click_on(way ? "Interactions" : "Needs");
        gui_click(GTK_WIDGET(aims));
        g_assert_cmpint(gtk_toggle_button_get_active(aims), ==, way % 2 == 0);
    }
    gui_set_animations(FALSE);
}

static void choose_from_sheet_menu(const char *item, const char *path) {
    gui_click_on("Sheet");
    gui_expect_chooser();
    gui_click_on(item);
    gui_choose_file(path);
}

static void test_export_then_import_is_one_undo_step(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    const char *path = gui_temp_path("tuned.csv");
    choose_from_sheet_menu("Export This Table*", path);
    GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
    g_autofree char *exported = read_text(path);
    g_autoptr(GString) sheet = g_string_new(exported);
    g_assert_cmpuint(g_string_replace(sheet, "counter,order,,60,,30,", "counter,order,,75,,,", 0), ==, 1);
    write_text(path, sheet->str);

    choose_from_sheet_menu("Import a Sheet*", path);
    gui_find("Import 2 Changes?");
    gui_find("counter.order hunger");
    gui_find("75");
    gui_picture("tuning-import");
    g_assert_false(ed_project_is_modified(project));
    gui_click_on("Import");
    GUI_WAIT(ed_project_is_modified(project));
    g_assert_cmpstr(value_of(project, "counter", "advertise", "amount"), ==, "75");
    g_assert_null(value_of(project, "counter", "serve", "priority"));
    gui_click_on("Undo");
    g_assert_false(ed_project_is_modified(project));
}

static void test_wrong_sheet_is_refused_by_cell(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    const char *path = gui_temp_path("wrong.csv");
    write_text(path, "object,interaction,fun\njukebox,play,1\njukebox,kick,<b>lots\n");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ed_tuning_import_file(gui_context(), matrix(), file);
    gui_find("C3 (jukebox.kick fun): '<b>lots' is not a number*");
    gui_picture("tuning-refused");
    gui_click_on("Close");
    g_assert_false(ed_project_is_modified(project));
}

static void start_report(const char *duration) {
    gui_fill(gui_find("balance-duration"), duration);
    gui_click_on("Run");
}

static void test_report_is_set_against_the_run_before(void) {
    open_tuning("tests/packages/diner");
    gui_click_on("Report");
    start_report("6h");
    gui_find("Open in Browser");
    gui_find("cause:Corner booth (walled_in)");
    click_cell("counter.order eat");
    gui_key("1 Return");
    gui_click_on("Run");
    GUI_WAIT(gtk_widget_is_sensitive(gui_find("Against the run before")));

    const char *path = gui_temp_path("balance.html");
    gui_expect_chooser();
    gui_click_on("Save Report…");
    gui_choose_file(path);
    GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
    g_autofree char *page = read_text(path);
    assert_contains(page, " against <b class=\"key v1\">diner at ");
    assert_contains(page, "<small class=\"rank\">1</small>Café");
    assert_contains(page, "<small class=\"rank\">30</small>Café");
}

static void test_editing_goes_on_while_the_report_runs(void) {
    EdProject *project = open_tuning("tests/packages/diner");
    gui_click_on("Report");
    start_report("soon");
    assert_contains(text_of("balance-news"), "as a duration");
    gui_fill(gui_find("balance-seeds"), "1000");
    start_report("3000d");
    click_cell("counter.order hunger");
    gui_key("9 Return");
    g_assert_cmpstr(value_of(project, "counter", "advertise", "amount"), ==, "9");
    gui_click_on("Stop");
    gui_find("Stopped.");
    gui_click_on("Run");
    gui_find("Stop");
    gui_close();
}

static void test_shows_a_whole_game(void) {
    open_tuning("samples/house");
    gui_picture("tuning-house");
    gui_click_at(matrix(), 260, 200);
    gui_key("ctrl+End");
    assert_contains(text_of("tuning-status"), "Lockout is");
    gui_key("ctrl+Home");
    gui_click_on("Report");
    gui_fill(gui_find("balance-seeds"), "2");
    start_report("3h");
    gui_find("Open in Browser");
    gui_picture("tuning-report");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/tuning/cells-are-edited-in-place", test_cells_are_edited_in_place);
    g_test_add_func("/tuning/wrong-entry-is-explained-and-not-taken", test_wrong_entry_is_explained_and_not_taken);
    g_test_add_func("/tuning/filter-and-names-lead-to-the-row", test_filter_and_names_lead_to_the_row);
    g_test_add_func("/tuning/other-tables-are-edited-alike", test_other_tables_are_edited_alike);
    g_test_add_func("/tuning/rows-and-scenes-go-by-their-names", test_rows_and_scenes_go_by_their_names);
    g_test_add_func("/tuning/the-click-after-a-drop-down-counts", test_the_click_after_a_drop_down_counts);
    g_test_add_func("/tuning/export-then-import-is-one-undo-step", test_export_then_import_is_one_undo_step);
    g_test_add_func("/tuning/wrong-sheet-is-refused-by-cell", test_wrong_sheet_is_refused_by_cell);
    g_test_add_func("/tuning/editing-goes-on-while-the-report-runs", test_editing_goes_on_while_the_report_runs);
    g_test_add_func("/tuning/report-is-set-against-the-run-before", test_report_is_set_against_the_run_before);
    g_test_add_func("/tuning/shows-a-whole-game", test_shows_a_whole_game);
    return gui_run();
}
