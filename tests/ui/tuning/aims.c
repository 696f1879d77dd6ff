/* Aims and the report on the Tuning page, with real pointer and keys. */
#include "cli/spawn.h"
#include "ui/preview/handle.h"
#include "ui/tuning/tuning.h"

static EdProject *open_kiosk(void) {
    EdContext *context = gui_open("tests/packages/kiosk");
    ed_context_set_view(context, ED_VIEW_TUNING);
    gui_settle();
    return ed_context_get_project(context);
}

static const char *text_of(const char *label) {
    return gtk_label_get_text(GTK_LABEL(gui_find(label)));
}

static void click_cell(const char *table, const char *name) {
    gui_click_on("The table to tune");
    gui_click_on(table);
    GtkWidget *matrix = gui_find_type(NULL, ED_TYPE_MATRIX);
    graphene_rect_t bounds;
    GUI_WAIT(ed_matrix_locate(ED_MATRIX(matrix), name, &bounds));
    gui_click_at(matrix, bounds.origin.x + 20, bounds.origin.y + 10);
}

static const char *price(EdProject *project) {
    return bk_node_get(bk_node_find(ed_project_get_package(project), "attribute", "price"), "value");
}

static const char *thirst_drift(EdProject *project) {
    return bk_node_get(ed_project_find(project, BK_KIND_NEED, "thirst"), "per_hour");
}

static void test_aim_is_added_tuned_and_applied_as_one_step(void) {
    EdProject *project = open_kiosk();
    gui_click_on("Aims");
    gui_picture("aims-empty");
    gui_click_on("Tune");
    assert_contains(text_of("aims-news"), "No number is free to move");
    gui_click_on("add-aim");
    gui_picture("aims-adding");
    gui_click_on("World ▸ Till");
    gui_key("ctrl+a");
    gui_type("300\t400\n");
    const BkNode *aim = bk_node_find(ed_project_find(project, BK_KIND_SCENE, "day"), "aim", "till");
    g_assert_cmpstr(bk_node_get(aim, "that"), ==, "world.till");
    g_assert_cmpstr(bk_node_get(aim, "to"), ==, "400");

    click_cell("Attributes", "(world).price value");
    gui_key("space");
    gui_fill(gui_find("high:(world)/price"), "1");
    gui_click_on("Tune");
    assert_contains(text_of("aims-news"), "is empty");
    gui_fill(gui_find("high:(world)/price"), "40");
    click_cell("Needs", "thirst per_hour");
    gui_click_on("tuning-free");
    gui_click_on("Tune");
    gui_find("Apply");
    gui_picture("aims-tuned");
    g_assert_true(g_str_has_suffix(text_of("result:till"), " met"));
    assert_contains(text_of("result:quenched"), " → ");
    g_autofree char *shown = g_strdup(text_of("value:(world)/price"));
    g_assert_cmpstr(price(project), ==, "2");

    gui_click_on("Apply");
    g_assert_cmpstr(shown + strlen("2 → "), ==, price(project));
    gui_click_on("Undo");
    g_assert_cmpstr(price(project), ==, "2");
    g_assert_cmpstr(thirst_drift(project), ==, "-30");
    g_assert_cmpstr(bk_node_get(aim, "to"), ==, "400");
    g_assert_null(gui_peek(NULL, shown));
}

static void test_result_is_not_applied_over_an_edit(void) {
    EdProject *project = open_kiosk();
    const BkNode *aim = bk_node_first(ed_project_find(project, BK_KIND_SCENE, "day"), "aim");
    ed_project_set(project, aim, "that", "world.till");
    ed_project_set(project, aim, "from", "5000");
    click_cell("Attributes", "(world).price value");
    gui_key("space");
    gui_click_on("Tune");
    gui_find("Apply");
    assert_contains(text_of("aims-news"), "with (world)/price at its upper bound 4");
    gui_picture("aims-out-of-reach");
    click_cell("Attributes", "(world).price value");
    gui_key("3 Return");
    gui_click_on("Apply");
    assert_contains(text_of("aims-news"), "(world)/price has changed since");
    g_assert_cmpstr(price(project), ==, "3");
}

static void test_search_stops_and_outlives_its_window(void) {
    EdProject *project = open_kiosk();
    ed_project_set(project, ed_project_find(project, BK_KIND_SCENE, "day"), "length", "30000d");
    click_cell("Other Numbers", "claw/play/steer/for");
    gui_key("space");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gui_find("high:claw/play/steer/for"))), ==, "20m");
    gui_click_on("Tune");
    gui_picture("aims-running");
    gui_click_on("Stop");
    gui_find("Stopped before anything was measured");
    gui_click_on("Tune");
    gui_find("Stop");
    gui_close();
}

static void test_report_leads_to_causes_and_moments(void) {
    EdProject *project = open_kiosk();
    gui_click_on("Report");
    gui_fill(gui_find("balance-seeds"), "3");
    gui_click_on("Run");
    gui_find("cause:Quenched");
    gui_picture("report-top");
    gui_click_on("Fill the page with the report");
    g_assert_null(gui_peek(NULL, "tuning-status"));
    gui_scroll_into_view(gui_find("plot:World ▸ Till"));
    gui_click_on("The kind of agent to show");
    gui_click_on("Child");
    gui_scroll_into_view(gui_find("plot:Thirst"));
    gui_picture("report-plots");

    GtkWidget *failure = gui_find("replay:Claw <b> machine ▸ Play");
    const char *tooltip = gtk_widget_get_tooltip_text(failure);
    assert_contains(tooltip, "Replay seed 1 at tick ");
    guint64 tick = g_ascii_strtoull(tooltip + strlen("Replay seed 1 at tick "), NULL, 10);
    g_assert_cmpuint(tick, >, 0);
    gui_click(failure);
    GUI_WAIT(ed_session_get_tick(preview_session()) == tick);
    g_assert_cmpuint(ed_session_get_seed(preview_session()), ==, 1);
    gui_picture("report-replayed");

    gui_click_on("cause:Claw <b> machine ▸ Play");
    g_assert_cmpstr(bk_node_get(ed_context_get_selected(gui_context()), "id"), ==, "grab");
    ed_context_go(gui_context(), -1);
    gui_click_on("cause:Fun");
    g_assert_true(ed_context_get_subject(gui_context()) == ed_project_find(project, BK_KIND_NEED, "fun"));
}

static void test_shows_the_tavern(void) {
    ed_context_set_view(gui_open("samples/tavern"), ED_VIEW_TUNING);
    click_cell("Attributes", "(world).ale_price value");
    gui_key("space Down space Down space");
    gui_find("low:(world)/room_price");
    gui_picture("tavern-aims");
    gui_click_on("The table to tune");
    gui_click_on("Other Numbers");
    gui_fill(gui_find("tuning-filter"), "drunk");
    gui_picture("tavern-numbers");
    gui_click_on("Report");
    gui_fill(gui_find("balance-seeds"), "2");
    gui_click_on("Run");
    gui_click_on("Fill the page with the report");
    gui_find("cause:Takings");
    gui_picture("tavern-report");
    gui_scroll_into_view(gui_find("Gatherings"));
    gui_picture("tavern-failures");
}

static void test_free_numbers_outlast_the_window(void) {
    g_autofree char *path = g_strdup(ed_project_get_path(open_kiosk()));
    click_cell("Attributes", "(world).price value");
    gui_key("space");
    gui_fill(gui_find("high:(world)/price"), "40");
    click_cell("Needs", "thirst per_hour");
    gui_key("space space");

    ed_context_set_view(gui_open_project(ed_project_open(path, NULL, NULL)), ED_VIEW_TUNING);
    gui_click_on("Aims");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gui_find("high:(world)/price"))), ==, "40");
    g_assert_null(gui_peek(NULL, "high:thirst/per_hour"));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/aims/added-tuned-and-applied-as-one-step", test_aim_is_added_tuned_and_applied_as_one_step);
    g_test_add_func("/aims/result-is-not-applied-over-an-edit", test_result_is_not_applied_over_an_edit);
    g_test_add_func("/aims/search-stops-and-outlives-its-window", test_search_stops_and_outlives_its_window);
    g_test_add_func("/report/leads-to-causes-and-moments", test_report_leads_to_causes_and_moments);
    g_test_add_func("/tavern/is-shown", test_shows_the_tavern);
    g_test_add_func("/aims/free-numbers-outlast-the-window", test_free_numbers_outlast_the_window);
    return gui_run();
}
