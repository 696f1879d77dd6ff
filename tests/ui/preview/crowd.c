/* A crowd in the preview, under a real pointer: each question about it takes two clicks. */
#include "core/session/last-hour.h"
#include "core/session/support.h"
#include "ui/preview/handle.h"

static const char CANTEEN[] = "tests/packages/canteen";
enum { MINUTE = 30 };

static EdProject *project;
static EdSession *session;

static void open_at(const char *package, uint64_t minutes) {
    project = preview_open_paused(package, minutes * MINUTE);
    session = preview_session();
}

static void show_view(const char *title) {
    preview_show_page("Crowd");
    gui_click(gui_find_in(gui_find("crowd-views"), title));
}

static void assert_jukebox_test_is_open(void) {
    GUI_WAIT(ed_context_get_selected(gui_context()) ==
             find_node(project, BK_KIND_OBJECT, "jukebox", "interaction", "graph", "test", NULL));
}

static void test_who_is_stuck_idle_or_in_want(void) {
    open_at(CANTEEN, 40);
    preview_show_page("Crowd");
    gui_find("agent:Diner 13");
    gui_picture("crowd-agents");
    gui_click_on("crowd-stuck");
    GUI_WAIT(!gui_peek(NULL, "agent:Diner 1"));
    gui_find_in(gui_find("agent:Prisoner"), "Hunger *");
    gui_click_on("agent:Prisoner");
    g_assert_cmpuint(ed_session_get_agent(session), ==, object_named(session, "prisoner"));
    gui_click_on("crowd-stuck");

    gui_click_on("crowd-order");
    gui_click_on("Name");
    gui_fill(gui_find("crowd-search"), "diner 1");
    GUI_WAIT(!gui_peek(NULL, "agent:Diner 2"));
    gui_find("agent:Diner 12");
}

static void test_what_everybody_is_doing(void) {
    open_at(CANTEEN, 5);
    show_view("Doing");
    gui_find_in(gui_find("activity:Buy"), "6");
    gui_find_in(gui_find("activity:Buy"), "5 waiting");
    gui_picture("crowd-doing");
    gui_click_on("activity:Buy");
    gui_find("agent:Diner 6");
    GUI_WAIT(!gui_peek(NULL, "agent:Diner 7"));
}

static void test_which_object_is_the_bottleneck(void) {
    open_at(CANTEEN, 30);
    show_view("Busy");
    gui_find_in(gui_find("busy-object"), "Counter");
    gui_click_on("preview-overlay");
    gui_click_on("Waiting");
    GUI_WAIT(preview_stage()->heat);
    g_assert_cmpuint(g_array_index(preview_stage()->heat, EdPressure, 0).object, ==, object_named(session, "counter"));
    gui_picture("crowd-busy");
    gui_click_on("preview-overlay");
    gui_click_on("Traffic");
    GUI_WAIT(preview_stage()->overlay == ED_OVERLAY_TRAFFIC && preview_stage()->heat);
    g_assert_cmpuint(preview_stage()->heat->len, >, 20);
    gui_click_on("button:busy-object");
    gui_find_in(gui_find("filter-object"), "Counter");
    gui_picture("crowd-traffic");
}

static void test_what_failed_and_why(void) {
    open_at(CANTEEN, 40);
    show_view("Failed");
    gui_find("failure");
    gui_picture("crowd-failed");
    gui_fill(gui_find("crowd-search"), "play");
    GUI_WAIT(gui_peek(gui_find("failure"), "Play"));
    gui_click_on("failure");
    assert_jukebox_test_is_open();
}

static void choose_filter(const char *menu, const char *choice) {
    gui_click_on(menu);
    gui_find(choice);
    gui_picture(menu);
    gui_click_on(choice);
    gui_find_in(gui_find(menu), choice);
}

static void test_log_and_lanes_filter_and_open_causes(void) {
    open_at(CANTEEN, 14);
    preview_show_page("Timeline");
    choose_filter("filter-kind", "Failed");
    GUI_WAIT(!gui_peek(NULL, "log-entry"));
    choose_filter("filter-object", "Jukebox");
    gui_picture("crowd-log");
    gui_click_on("log-trouble");
    assert_jukebox_test_is_open();

    /* The first lane is now that of the first agent who failed there, and a click on its notch does the same. */
    const GPtrArray *lanes = ed_session_get_history(session)->lanes;
    guint first = 0;
    while (!ed_filter_passes_lane(&preview_stage()->filter, lanes->pdata[first]))
        first++;
    const EdSpan *span = &g_array_index(((EdAgentLane *)lanes->pdata[first])->spans, EdSpan, 0);
    while (!ed_filter_passes_span(&preview_stage()->filter, span))
        span++;
    ed_context_reveal(gui_context(), ed_project_get_package(project), NULL);
    GtkWidget *area = gui_find("preview-lanes");
    gui_scroll_into_view(area);
    gui_click_at(area, 84 + (gtk_widget_get_width(area) - 94) * (double)span->ended / (15 * MINUTE), 22);
    assert_jukebox_test_is_open();

    gui_click_on("Show Everything");
    choose_filter("filter-cause", "No way to get there");
    choose_filter("filter-agent", "Prisoner");
    gui_find("log-trouble");
}

static void test_why_groups_and_leads_with_what_decided(void) {
    open_at(CANTEEN, 0);
    preview_click(preview_object("diner_7"));

    gui_find_in(gui_find("why-decider"), "Gains more than “Sit”*");
    gui_find_in(gui_find("button:why:stool_*"), "+7");
    g_assert_null(gui_peek(NULL, "why:stool_4.sit"));
    gui_picture("crowd-why");
    gui_click_on("button:why:stool_*");
    gui_find("why:stool_4.sit");
}

static void assert_labels_are_clear(void) {
    const EdMap *map = ED_MAP(preview_map());
    const GArray *labels = map->painter.labels.boxes, *tokens = map->layout.tokens;
    guint fixed = map->painter.ground_labels->len;
    g_assert_cmpuint(labels->len, >, fixed);
    for (guint i = 0; i < labels->len; i++) {
        EdBounds box = g_array_index(labels, EdBounds, i);
        for (guint other = 0; other < i; other++)
            g_assert_cmpfloat(ed_bounds_overlap(box, g_array_index(labels, EdBounds, other)), ==, 0);
        /* Areas' names lie under the tokens, and the selected agent's bubble must be seen whatever it covers. */
        for (guint token = 0; i > fixed && token < tokens->len; token++)
            g_assert_cmpfloat(ed_bounds_overlap(box, g_array_index(tokens, EdBounds, token)), <, 1);
    }
}

static void test_labels_cover_nothing(void) {
    open_at("samples/colony", 0);
    for (uint64_t minutes = 2; minutes < 200; minutes += 23) {
        go_to(session, minutes * MINUTE);
        gui_settle();
        assert_labels_are_clear();
    }
    gui_picture("crowd-colony");
    gui_click_on("Enlarge Preview");
    preview_show_page("Crowd");
    assert_labels_are_clear();
    gui_picture("crowd-enlarged");
}

static void test_followed_agent_stays_in_view(void) {
    open_at(CANTEEN, 0);
    ed_stage_pick(preview_stage(), object_named(session, "diner_6"));
    ed_map_zoom(ED_MAP(preview_map()), 6);
    gui_click_on("preview-follow");
    for (uint64_t tick = 0; tick < (uint64_t)3 * MINUTE; tick += 10) {
        go_to(session, tick);
        g_assert_nonnull(ed_layout_find(ed_map_get_layout(ED_MAP(preview_map())), object_named(session, "diner_6")));
    }
}

static void click_crowd_view(const char *title) {
    preview_show_page("Why");
    show_view(title);
}

/* Each question starts from the page that the preview opens with. */
static void test_full_tavern_answers_in_two_clicks(void) {
    open_at("samples/tavern", 0);
    const BkNode *road = ed_project_find(project, BK_KIND_OBJECT, "road");
    ed_project_set(project, bk_node_find(road, "attribute", "most"), "value", "200");
    ed_project_set(project, bk_node_find(road, "attribute", "pace"), "value", "0.2");
    gui_settle();
    GUI_WAIT(!preview_stage()->unoffered);
    go_to(session, ed_session_ticks_in(session, 75));
    gui_settle();
    gui_picture("tavern-why");

    const EdLayout *layout = ed_map_get_layout(ED_MAP(preview_map()));
    guint counted = 0, largest = 0;
    for (guint i = 0; i < layout->figures->len; i++) {
        const EdFigure *figure = &g_array_index(layout->figures, EdFigure, i);
        counted += figure->layer == ED_LAYER_AGENT && !figure->is_covered ? MAX(figure->pile, 1) : 0;
        largest = MAX(largest, figure->pile);
    }
    g_assert_cmpuint(layout->agent_count, >=, 180);
    g_assert_cmpuint(counted, ==, layout->agent_count);
    g_assert_cmpuint(largest, >, 5);

    preview_show_page("Crowd");
    gui_click_on("crowd-stuck");
    gui_find_in(gui_find("agent:*"), "Stuck *");
    gui_picture("tavern-stuck");
    click_crowd_view("Doing");
    gui_find("activity:Idle");
    gui_find("activity:Drink at a table");
    gui_picture("tavern-doing");
    click_crowd_view("Busy");
    gui_find_in(gui_find("busy-object"), "Table*");
    gui_click_on("Enlarge Preview");
    gui_picture("tavern-busy");
    click_crowd_view("Failed");
    gui_find("Gave up waiting in line");
    gui_picture("tavern-failed");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/crowd/who-is-stuck", test_who_is_stuck_idle_or_in_want);
    g_test_add_func("/crowd/what-everybody-is-doing", test_what_everybody_is_doing);
    g_test_add_func("/crowd/bottleneck", test_which_object_is_the_bottleneck);
    g_test_add_func("/crowd/why-groups", test_why_groups_and_leads_with_what_decided);
    g_test_add_func("/crowd/labels", test_labels_cover_nothing);
    g_test_add_func("/crowd/following", test_followed_agent_stays_in_view);
    g_test_add_func("/crowd/what-failed", test_what_failed_and_why);
    g_test_add_func("/crowd/filters", test_log_and_lanes_filter_and_open_causes);
    g_test_add_func("/crowd/full-tavern", test_full_tavern_answers_in_two_clicks);
    return gui_run();
}
