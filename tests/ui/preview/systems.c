/* Effects, jobs, signals, gatherings, goods and tracked attributes in the preview, under a real pointer. */
#include "core/building/building.h"
#include "core/session/dossier.h"
#include "core/session/support.h"
#include "ui/preview/handle.h"

static EdProject *project;
static EdSession *session;

static void show_scene(const char *scene, double minutes) {
    g_assert_true(ed_session_replay(session, scene, 0, ed_session_ticks_in(session, minutes), NULL));
    finish(session);
    gui_settle();
}

static void open_scene(const char *package, const char *scene, double minutes) {
    project = preview_open_paused(package, 0);
    session = preview_session();
    show_scene(scene, minutes);
}

static void show_board(void) {
    preview_show_page("Crowd");
    gui_click(gui_find_in(gui_find("crowd-views"), "Jobs"));
}

static void test_effects_show_their_time_and_their_share(void) {
    open_scene("tests/cases/effects", "an_effect_runs_out_into_the_next", 5.5);
    preview_show_page("Needs");
    gui_find_in(gui_find("note:Drunk"), "15m");
    gui_picture("systems-effect");
    preview_show_page("Crowd");
    gui_find_in(gui_find("agent:Ann"), "Drunk (15m)");

    show_scene("a_favour_tips_free_will", 1);
    preview_show_page("Why");
    gui_find_in(gui_find("why-decider"), "“Gambler” favours it over *");
    gui_find_in(gui_find("why:cards.play"), "Fun\u00a0+20.0  ×\u00a03\u00a0Gambler*");
    gui_picture("systems-favour");
}

static void test_board_says_who_has_a_job_and_why_nobody_can(void) {
    open_scene("tests/cases/jobs", "the_nearest_idle_miner_gets_the_job", 3);
    show_board();
    gui_find_in(gui_find("job"), "by Rock");
    gui_find_in(gui_find("job"), "Bob has it: *");
    gui_click_on("job");
    g_assert_cmpuint(ed_session_get_agent(session), ==, object_named(session, "bob"));
    preview_show_page("Why");
    gui_find_in(gui_find("why-origin"), "A job from the board");

    show_board();
    show_scene("a_job_waits_for_the_shift", 5);
    gui_find_in(gui_find("job"), "Ann is off shift");
    show_scene("a_job_that_nobody_can_serve_waits_until_it_expires", 5);
    gui_find_in(gui_find("job"), "Nothing in the scene serves “Sweep”");
    gui_picture("systems-board");

    const BkNode *sweep = find_node(project, BK_KIND_OBJECT, "broom", "interaction", NULL);
    ed_project_set(project, sweep, "when", "world.time > 100");
    ed_build_place(project, ed_session_get_scene(session), "broom", (BkVector){6, 0, 0});
    gui_find_in(gui_find("job"), "Ann cannot use Broom: *");
    gui_click_on("job");
    GUI_WAIT(gui_peek(NULL, "interaction.when") && ed_holds_focus(gui_peek(NULL, "interaction.when")));
}

static void test_signal_shows_its_reach(void) {
    open_scene("tests/cases/signals", "a_signal_reaches_others_within_its_radius", 2.5);
    const GArray *signals = ed_session_get_history(session)->signals;
    g_assert_cmpuint(signals->len, ==, 1);
    g_assert_cmpfloat(g_array_index(signals, EdSentSignal, 0).info.radius, ==, 6);
    g_assert_cmpuint(g_array_index(signals, EdSentSignal, 0).receivers[0], ==, object_named(session, "inside"));
    preview_show_page("Timeline");
    gui_find("Gong sends “Brawl”, which reaches 1");
    gui_picture("systems-signal");
}

static void assert_gathering_says(const char *expected) {
    g_autofree char *line = ed_gathering_line(session, object_named(session, "cards"));
    g_assert_cmpstr(line, ==, expected);
}

static void test_gathering_names_whom_it_waits_for(void) {
    open_scene("tests/cases/gatherings", "all_start_together_when_the_last_arrives", 1.5);
    assert_gathering_says("Waits for Dee, 14m");
    preview_show_page("Queue");
    gui_find_in(gui_find("note:Ann"), "host");
    gui_find_in(gui_find("note:Dee"), "on the way");
    gui_picture("systems-gathering");
    preview_show_page("Why");
    preview_click(preview_object("dee"));
    gui_find("The host of the gathering invited it*");
    show_scene("a_meet_waits_for_the_slowest_member", 4);
    assert_gathering_says("3 at it, waiting for Bob");
}

static void test_goods_are_carried_and_spoil(void) {
    open_scene("tests/cases/goods", "a_plate_is_carried_and_put_on_the_table", 1);
    preview_show_page("Queue");
    gui_find("note:Plate");
    g_assert_cmpint(ed_layout_find(ed_map_get_layout(ED_MAP(preview_map())), object_named(session, "dish"))->layer, ==,
                    ED_LAYER_HELD);
    g_assert_cmpfloat_with_epsilon(preview_object("dish").x, preview_object("ann").x, 10);
    gui_picture("systems-carried");

    show_scene("items_spoil_or_vanish_when_their_time_is_up", 12.5);
    preview_click(preview_object("pan"));
    gui_find_in(gui_find("note:Stew"), "the oldest spoils in 8m");
    gui_picture("systems-spoiling");
}

static void test_tracked_attribute_is_plotted(void) {
    open_scene("tests/cases/gatherings", "all_start_together_when_the_last_arrives", 0);
    ed_project_set(project, find_node(project, BK_KIND_AGENT, "guest", "attribute:party", NULL), "tracked", "true");
    gui_settle();
    GUI_WAIT(!preview_stage()->unoffered);
    go_to(session, ed_session_ticks_in(session, 9));
    preview_show_page("Needs");
    GUI_WAIT(g_str_equal(gtk_label_get_text(GTK_LABEL(gui_find("tracked:party"))), "4"));
    const GArray *samples =
        ed_plots_samples(ed_session_get_history(session)->plots, object_named(session, "ann"), "party");
    g_assert_cmpfloat(g_array_index(samples, EdSample, 0).value, ==, 0);
    g_assert_cmpfloat(g_array_index(samples, EdSample, samples->len - 1).value, ==, 4);
    gui_picture("systems-tracked");
}

static void test_failed_test_leads_to_the_cause(void) {
    open_scene("tests/packages/canteen", "rush", 0);
    ed_build_expectation(project, "rush", 5, "uses(diner_7, jukebox) == 9", 1);
    preview_show_page("Tests");
    gui_find("0 passed, 1 failed");
    gui_picture("systems-test");
    gui_click(gtk_widget_get_ancestor(gui_find("Prisoner finds no way to eat*"), GTK_TYPE_BUTTON));
    GUI_WAIT(ed_context_get_definition(gui_context()) == find_node(project, BK_KIND_OBJECT, "counter", NULL));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/systems/effects", test_effects_show_their_time_and_their_share);
    g_test_add_func("/systems/jobs", test_board_says_who_has_a_job_and_why_nobody_can);
    g_test_add_func("/systems/signals", test_signal_shows_its_reach);
    g_test_add_func("/systems/gatherings", test_gathering_names_whom_it_waits_for);
    g_test_add_func("/systems/goods", test_goods_are_carried_and_spoil);
    g_test_add_func("/systems/tracked", test_tracked_attribute_is_plotted);
    g_test_add_func("/systems/failed-test", test_failed_test_leads_to_the_cause);
    return gui_run();
}
