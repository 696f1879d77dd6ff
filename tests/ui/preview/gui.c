/* The preview under a real pointer and real keys. */
#include "cli/spawn.h"
#include "core/building/building.h"
#include "core/project/names.h"
#include "core/session/support.h"
#include "ui/canvas/view.h"
#include "ui/preview/handle.h"

#include <glib/gstdio.h>

static const char FLAT[] = "tests/packages/flat";
enum { MINUTE = 30, HOUR = 60 * MINUTE };

static EdProject *project;
static EdSession *session;

static void open_paused(const char *package, uint64_t tick) {
    project = preview_open_paused(package, tick);
    session = preview_session();
}

static BkObjectInfo info_of(const char *name) {
    return ed_object_info(ed_session_get_world(session), object_named(session, name));
}

static void order(const char *object, const char *row) {
    BkVector at = preview_object(object);
    gui_right_click_at(preview_map(), at.x, at.y);
    gui_find(row);
    gui_picture("preview-orders");
    gui_click_on(row);
}

static void drag_slider(GtkWidget *scale, double share) {
    int start = 0, end = 0;
    gui_scroll_into_view(scale);
    gtk_range_get_slider_range(GTK_RANGE(scale), &start, &end);
    double y = gtk_widget_get_height(scale) / 2.0;
    gui_drag(scale, (start + end) / 2.0, y, scale, gtk_widget_get_width(scale) * share, y);
}

/* Ends on a plain button: on a slow machine, a drag that comes straight after a menu has closed can be lost. */
static void play_slowly(void) {
    preview_play("×1");
    preview_pause();
    gui_click_on("preview-play");
    GUI_WAIT(ed_session_is_playing(session));
}

static void wait_for_edit(void) {
    GUI_WAIT(!preview_stage()->unoffered);
}

static void ask(const char *question) {
    gui_click_on("why-question");
    gui_click_on(question);
}

/* The first that Ann decided on after `tick`, for a reason or (null) by free will. */
static const EdSpan *decision_after(uint64_t tick, const char *reason) {
    const GArray *spans = ed_history_lane(ed_session_get_history(session), object_named(session, "ann"))->spans;
    for (guint i = 0; i < spans->len; i++) {
        const EdSpan *span = &g_array_index(spans, EdSpan, i);
        if (span->decided > tick && g_strcmp0(span->deed.reason, reason) == 0)
            return span;
    }
    return NULL;
}

/* ---- Edits reach the running world ---- */

static void test_dragged_advertisement_changes_next_decision(void) {
    open_paused(FLAT, (uint64_t)2 * MINUTE);
    BkObjectId ann = object_named(session, "ann");
    BkVector at = info_of("ann").position;
    const BkNode *interaction = find_node(project, BK_KIND_OBJECT, "radio", "interaction", NULL);
    ed_context_reveal(gui_context(), interaction, NULL);
    ask("Free will, now");
    play_slowly();
    drag_slider(gui_find("slider:fun"), 0.95);
    wait_for_edit();
    gui_picture("preview-edit");
    g_assert_cmpfloat(ed_node_number(bk_node_first(interaction, "advertise"), "amount", 0), >, 30);

    g_assert_true(ed_session_is_playing(session));
    g_assert_cmpuint(ed_session_get_tick(session), >=, (uint64_t)2 * MINUTE);
    g_assert_cmpuint(object_named(session, "ann"), ==, ann);
    g_assert_cmpstr(info_of("ann").interaction, ==, "watch");
    g_assert_cmpfloat(info_of("ann").position.x, ==, at.x);
    g_assert_cmpfloat(number_of(session, "ann.fun"), >, 21);
    preview_play("×600");
    GUI_WAIT(decision_after(1, NULL));
    g_assert_cmpstr(decision_after(1, NULL)->deed.interaction, ==, "listen");
}

static void test_reordered_ladder_changes_next_decision(void) {
    open_paused(FLAT, (uint64_t)50 * MINUTE);
    ed_context_reveal(gui_context(), find_node(project, BK_KIND_REASON, "urinate", NULL), NULL);
    ask("Urinate, now");
    play_slowly();
    GtkWidget *plant = gui_find("rung:plant.water"), *toilet = gui_find("rung:toilet.use");
    gui_drag(plant, 12, gtk_widget_get_height(plant) / 2.0, toilet, 12, 1);
    wait_for_edit();
    gui_picture("preview-ladder");
    g_assert_cmpfloat(number_of(session, "ann.bladder"), <, 41);
    preview_play("×600");
    GUI_WAIT(decision_after(0, "urinate"));
    g_assert_cmpuint(decision_after(0, "urinate")->deed.object, ==, object_named(session, "fern"));
}

static void test_furniture_moves_with_undo_and_errors_are_announced(void) {
    open_paused(FLAT, MINUTE);
    preview_drag(preview_object("radio"), preview_tile(7, 4));
    GUI_WAIT(info_of("radio").position.x == 7);
    const BkNode *place = find_node(project, BK_KIND_SCENE, "evening", "place:radio", NULL);
    g_assert_cmpstr(bk_node_get(place, "at"), ==, "7 4");
    gui_key("ctrl+z");
    GUI_WAIT(info_of("radio").position.x == 5);

    preview_click(preview_object("radio"));
    gui_key("r");
    GUI_WAIT(info_of("radio").facing.x < 0);
    gui_key("Delete");
    GUI_WAIT(!object_named(session, "radio"));
    GtkWidget *row = gui_find("library-object-toilet");
    gui_scroll_into_view(row);
    gui_drag(row, 40, 10, preview_map(), preview_tile(7, 3).x, preview_tile(7, 3).y);
    GUI_WAIT(info_of("toilet").position.x == 7);
    g_assert_cmpuint(ed_session_get_tick(session), ==, MINUTE);

    ed_project_set(project, find_node(project, BK_KIND_OBJECT, "radio", "interaction", NULL), "when", "me.");
    gui_find("The package has errors. This is its last good version.");
    gui_picture("preview-stale");
    gui_key("period");
    GUI_WAIT(ed_session_get_tick(session) == MINUTE + 1);
}

static void test_new_object_is_placed_and_renamed(void) {
    open_paused(FLAT, MINUTE);
    ed_context_reveal(gui_context(), ed_project_add_definition(project, "object", "lamp"), NULL);
    gui_click_on("Place It");
    gui_picture("preview-place-it");
    preview_click(preview_tile(7, 3));
    GUI_WAIT(info_of("lamp").position.x == 7 && !gui_peek(NULL, "Place It"));
    gui_fill(gui_find("place.id"), "reading_lamp");
    gui_key("Return");
    GUI_WAIT(object_named(session, "reading_lamp") && preview_stage()->picked == object_named(session, "reading_lamp"));
    g_assert_cmpuint(object_named(session, "lamp"), ==, 0);

    gui_click_on("preview-scene");
    gui_click_on("Two");
    g_assert_true(ed_rename(project, ed_project_find(project, BK_KIND_SCENE, "two"), "pair", NULL));
    GUI_WAIT(g_strcmp0(ed_session_get_scene(session), "pair") == 0);
}

/* ---- Why ---- */

static void assert_row_says(const char *row, const char *text) {
    gui_find_in(gui_find(row), text);
}

static void test_why_agrees_with_the_command_line(void) {
    open_paused("samples/house", (uint64_t)45 * MINUTE);
    gui_click_on("preview-agent");
    gui_click_on("Pip");
    ask("Free will, now");
    gui_picture("preview-why-now");
    g_autofree char *json = output_of(beckon("explain", ed_project_get_path(project), "--scene", "home", "--agent",
                                             "pip", "--after", "45m", "--json"));
    g_autofree char *table = query_json(json, ".[0].candidates[:10][] | [\"why:\" + .object + \".\" + .interaction, "
                                              ".score, .distance, .gains[]] | join(\" \")");
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >=, 3);
    for (guint i = 0; lines[i]; i++) {
        g_auto(GStrv) cells = g_strsplit(lines[i], " ", -1);
        g_autofree char *score = g_strdup_printf("%.1f", g_ascii_strtod(cells[1], NULL));
        if (!gui_peek(NULL, cells[0])) { /* it is folded under the best of its kind */
            g_autofree char *kind = g_strdup_printf("button:why:%.3s*", cells[0] + strlen("why:"));
            gui_click_on(kind);
        }
        assert_row_says(cells[0], score);
        const BkVerdict *shown = &preview_stage()->why->rows[i].verdict;
        g_assert_cmpfloat_with_epsilon(shown->option.score, g_ascii_strtod(cells[1], NULL), 1e-9);
        g_assert_cmpfloat_with_epsilon(shown->option.distance, g_ascii_strtod(cells[2], NULL), 1e-9);
        for (guint g = 0; g < shown->gain_count; g++)
            g_assert_cmpfloat_with_epsilon(shown->gains[g].gain, g_ascii_strtod(cells[3 + g], NULL), 1e-9);
    }
    g_autofree char *rejected =
        g_strdup_printf("%u", preview_stage()->why->row_count - preview_stage()->why->candidate_count);
    assert_json(json, ".[0].rejected | length", rejected);
}

static bool has_focus(const char *field) {
    GtkWidget *widget = gui_peek(NULL, field);
    return widget && ed_holds_focus(widget);
}

static void test_why_and_why_not_take_one_click(void) {
    open_paused(FLAT, (uint64_t)61 * MINUTE);
    preview_show_page("Timeline");
    preview_click(preview_object("ann"));
    gui_find("19:00: chose “Use”, to urinate.");
    assert_row_says("why-origin", "Bladder fell below 30");
    assert_row_says("why:wc.use", "priority 30");
    assert_row_says("why:fern.water", "priority 10");
    gui_picture("preview-why");

    preview_click(preview_object("arcade"));
    assert_row_says("why:arcade.play", "Its condition is not met");
    gui_picture("preview-why-not");
    gui_click_on("why:arcade.play");
    GUI_WAIT(has_focus("interaction.when"));
    g_assert_cmpstr(bk_node_get(ed_context_get_definition(gui_context()), "id"), ==, "arcade");

    preview_click(preview_object("old_radio"));
    assert_row_says("why:old_radio.listen", "Refuses it");
    gui_click_on("why:old_radio.listen");
    GUI_WAIT(has_focus("accept.when"));
    preview_click(preview_object("radio"));
    assert_row_says("why:radio.listen", "2nd, behind Watch");
    preview_click(preview_object("bank"));
    gui_find("Only on an order*");

    preview_show_page("Timeline");
    gui_click_at(gui_find("preview-lanes"), 88, 26);
    gui_find("18:00: chose “Watch” by free will.");
    g_assert_cmpuint(ed_session_get_tick(session), ==, (uint64_t)61 * MINUTE);
}

/* ---- The tracer ---- */

static bool canvas_is_stopped_at(const BkNode *node) {
    guint count = 0;
    const EdTraceMark *marks = ed_context_get_trace(gui_context(), &count);
    for (guint i = 0; i < count; i++)
        if (marks[i].node == node && marks[i].stopped)
            return true;
    return false;
}

static void test_breakpoint_step_and_changed_local(void) {
    open_paused(FLAT, MINUTE);
    const BkNode *call = find_node(project, BK_KIND_OBJECT, "cash_machine", "interaction", "graph", "call", NULL);
    ed_context_reveal(gui_context(), call, NULL);
    EdDiagramView *view = ED_DIAGRAM_VIEW(gui_find("graph-canvas"));
    gui_settle();
    const EdDiagram *diagram = ed_diagram_view_get_diagram(view);
    EdPoint at =
        ed_diagram_view_to_widget(view, ed_rect_centre(ed_diagram_box(diagram, ed_diagram_find(diagram, call))->rect));
    gui_click_at(GTK_WIDGET(view), at.x, at.y);
    gui_key("b");
    order("bank", "order:withdraw");
    preview_show_page("Queue");
    gui_find("queued");
    gui_picture("preview-queue");
    preview_play("×600");
    GUI_WAIT(canvas_is_stopped_at(call));
    gui_find("Ann: stopped");

    gui_click_on("Into");
    GUI_WAIT(canvas_is_stopped_at(find_node(project, BK_KIND_SHARED_GRAPH, "pay", "set:count", NULL)));
    gui_find("frame:pay");
    gui_key("F6");
    gui_find("frame:pocket");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gui_find("variable:sum"))), ==, "5");
    gui_fill(gui_find("variable:sum"), "1234");
    gui_key("Return");
    gui_picture("preview-trace");
    gui_click_on("Out");
    gui_find("frame:thank");
    g_assert_cmpfloat(number_of(session, "ann.coins"), ==, 1234);
    gui_key("F5");
    GUI_WAIT(number_of(session, "uses(ann, arcade)") > 0);
}

static const char *text_of(const char *entry) {
    return gtk_editable_get_text(GTK_EDITABLE(gui_find(entry)));
}

static void test_rename_at_a_stop_is_followed_and_announced(void) {
    open_paused(FLAT, MINUTE);
    const BkNode *machine = find_node(project, BK_KIND_OBJECT, "cash_machine", NULL);
    const BkNode *graph = find_node(project, BK_KIND_OBJECT, "cash_machine", "interaction", "graph", NULL);
    const BkNode *call = bk_node_first(graph, "call");
    ed_project_add(project, machine, graph->parent, "attribute", "id", "pause", "type", "number", "value", "6h", NULL);
    ed_context_set_breakpoint(gui_context(), call, "");
    gui_settle();
    wait_for_edit();
    order("bank", "order:withdraw");
    preview_play("×600");
    gui_find("Ann: stopped");
    uint64_t stop = ed_session_get_tick(session);
    g_assert_cmpstr(text_of("variable:object.pause"), ==, "6h");
    g_assert_cmpstr(text_of("variable:object"), ==, "bank");
    g_assert_cmpstr(text_of("variable:target"), ==, "none");

    g_assert_true(ed_rename(project, machine, "till", NULL));
    g_assert_true(ed_rename(project, call, "charge", NULL));
    gui_find("Your edit shows when this tick ends.");
    GUI_WAIT(canvas_is_stopped_at(call));
    g_assert_null(gui_peek(NULL, "Place It"));
    gui_picture("preview-waiting");
    gui_click_on("End the Tick");
    GUI_WAIT(g_strcmp0(info_of("bank").definition, "till") == 0 && !gui_peek(NULL, "preview-banner"));

    go_to(session, stop - 1);
    gui_find("This moment is from before your last edit.");
    g_assert_cmpstr(info_of("bank").definition, ==, "cash_machine");
    g_assert_cmpstr(ed_stage_definition_now(preview_stage(), "cash_machine"), ==, "till");
    g_assert_null(gui_peek(NULL, "Place It"));
    gui_click_on("preview-play");
    GUI_WAIT(canvas_is_stopped_at(call));
}

static void test_hidden_preview_replays_a_seed_to_a_tick(void) {
    open_paused(FLAT, 0);
    gui_key("ctrl+shift+p");
    GUI_WAIT(!gui_peek(NULL, "preview-pane"));
    ed_context_replay(gui_context(), "two", 7, HOUR, "bob");
    gui_find("preview-lanes");
    GUI_WAIT(ed_session_get_tick(session) == HOUR && !ed_session_is_busy(session));
    g_assert_cmpstr(ed_session_get_scene(session), ==, "two");
    g_assert_cmpuint(ed_session_get_seed(session), ==, 7);
    g_assert_cmpuint(ed_session_get_agent(session), ==, object_named(session, "bob"));
}

/* ---- Going back ---- */

static void step_and_note(GArray *hashes, guint ticks) {
    for (guint i = 0; i < ticks; i++) {
        uint64_t hash = hash_of(session);
        g_array_append_val(hashes, hash);
        play_to(session, hashes->len);
    }
    gui_settle();
}

static void assert_as_noted(const GArray *hashes) {
    GUI_WAIT(!ed_session_is_busy(session));
    g_assert_cmphex(hash_of(session), ==, g_array_index(hashes, uint64_t, ed_session_get_tick(session)));
}

static void test_going_back_repeats_or_branches(void) {
    open_paused(FLAT, 0);
    g_autoptr(GArray) hashes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    step_and_note(hashes, 20 * MINUTE);
    order("bank", "order:withdraw");
    step_and_note(hashes, 5 * MINUTE);
    preview_show_page("Needs");
    drag_slider(gui_find("need-bar:bladder"), 0.1);
    g_assert_cmpfloat(number_of(session, "ann.bladder"), <, 20);
    step_and_note(hashes, 25 * MINUTE);
    uint64_t end = ed_session_get_tick(session), last = hash_of(session);
    g_assert_true(number_of(session, "ann.coins == 5 and uses(ann, wc) == 1"));
    gui_picture("preview-needs");

    drag_slider(gui_find("preview-time"), 0.7);
    assert_as_noted(hashes);
    g_assert_true(number_of(session, "ann.coins == 5 and world.time < 45"));
    preview_show_page("Timeline");
    gui_drag(gui_find("preview-lanes"), 148, 8, gui_find("preview-lanes"), 100, 8);
    assert_as_noted(hashes);
    g_assert_true(number_of(session, "ann.coins == 0 and world.time > 0"));
    gui_picture("preview-timeline");
    ed_project_set(project, find_node(project, BK_KIND_SHARED_GRAPH, "pay", "set", NULL), "x", "40");
    gui_settle();
    wait_for_edit();
    g_assert_cmpuint(ed_session_get_last_tick(session), ==, end);

    preview_play("×600");
    GUI_WAIT(ed_session_get_tick(session) > end);
    preview_pause();
    g_assert_true(number_of(session, "ann.coins == 5"));
    go_to(session, end);
    g_assert_cmphex(hash_of(session), ==, last);

    gui_drag(gui_find("preview-lanes"), 148, 8, gui_find("preview-lanes"), 100, 8);
    assert_as_noted(hashes);
    preview_drag(preview_object("fern"), preview_tile(8, 4));
    GUI_WAIT(ed_session_get_last_tick(session) < end);
    go_to(session, end);
    g_assert_true(number_of(session, "ann.coins == 0 and uses(ann, wc) == 0"));
}

/* ---- Building ---- */

static void place(const char *swatch, double x, double y) {
    gui_click_on(swatch);
    preview_click(preview_tile(x, y));
    gui_find("build-picked");
}

static void test_scene_built_from_nothing_passes_its_test(void) {
    open_paused(FLAT, 0);
    ed_project_set(project, ed_project_get_package(project), "scene", NULL);
    ed_project_remove(project, ed_project_find(project, BK_KIND_SCENE, "evening"));
    ed_project_remove(project, ed_project_find(project, BK_KIND_SCENE, "two"));
    gui_find("Make a Scene");
    gui_picture("preview-empty");
    gui_click_on("Make a Scene");
    gui_click_on("Wall");
    preview_drag(preview_tile(8, 0), preview_tile(13, 4));
    gui_click_on("Floor");
    preview_click(preview_tile(10, 4));
    gui_click_on("Area");
    preview_drag(preview_tile(9, 1), preview_tile(12, 3));
    gui_fill(gui_find("area.name"), "Den");
    place("swatch:tenant", 2, 7);
    gui_drag(gui_find("swatch:television"), 20, 20, preview_map(), preview_tile(11, 1).x, preview_tile(11, 1).y);
    GUI_WAIT(object_named(session, "television"));
    gui_click(gui_find_in(gui_find("build-picked"), "place.owner"));
    gui_click_on("pick:tenant");
    GUI_WAIT(info_of("television").owner);
    gui_picture("preview-build");

    gui_click_on("mode-play");
    preview_play("×600");
    GUI_WAIT(number_of(session, "uses(tenant, television)") > 0);
    preview_show_page("Tests");
    gui_click_on("Expect This");
    gui_find("uses(tenant, television) == *");
    gui_picture("preview-expect");
    gui_click_on("uses(tenant, television) == *");
    gui_click_on("Expect This");
    gui_fill(gui_find("Or type a condition"), "owner(television) == tenant and area(television) == 'room'");
    gui_key("Return");
    gui_find("1 passed, 0 failed");
    gui_key("ctrl+s");
    GUI_WAIT(!ed_project_is_modified(project));
    g_autofree char *report = output_of(beckon("test", ed_project_get_path(project)));
    assert_contains(report, "1 passed, 0 failed");
    assert_contains(find_node(project, BK_KIND_SCENE, "sandbox", "map", NULL)->text, "#.......##.###");
}

static void test_failed_expectation_opens_at_its_tick(void) {
    open_paused(FLAT, 0);
    ed_build_expectation(project, "two", 7, "uses(bob, tv) == 3", 1);
    preview_show_page("Tests");
    gui_find("1 passed, 1 failed");
    gui_click_on("failed-expectation");
    GUI_WAIT(ed_session_get_tick(session) == (uint64_t)7 * MINUTE);
    g_assert_cmpstr(ed_session_get_scene(session), ==, "two");
    gui_picture("preview-tests");
}

/* ---- Watching ---- */

static void test_map_pans_zooms_and_shows_a_line(void) {
    open_paused("samples/colony", 0);
    const GArray *figures = ed_map_get_layout(ED_MAP(preview_map()))->figures;
    BkObjectId waiting = 0;
    for (uint64_t tick = 0; !waiting; tick += 10) {
        g_assert_cmpuint(tick, <, (uint64_t)24 * HOUR);
        go_to(session, tick);
        for (guint i = 0; i < figures->len; i++)
            if (g_array_index(figures, EdFigure, i).place_in_line == 2)
                waiting = g_array_index(figures, EdFigure, i).id;
    }
    ed_stage_pick(preview_stage(), waiting);
    gui_find("In line for *");
    gui_picture("preview-colony");
    const char *name = ed_object_info(ed_session_get_world(session), waiting).name;
    BkVector fitted = preview_object(name), corner = preview_tile(0, 0);
    gui_move(preview_map(), fitted.x, fitted.y);
    for (int notch = 0; notch < 4; notch++) {
        gui_press(4);
        gui_release(4);
    }
    g_assert_cmpfloat(preview_tile(0, 0).x, <, corner.x - 10);
    g_assert_cmpfloat_with_epsilon(preview_object(name).x, fitted.x, 4);
    gui_press(2);
    gui_glide(preview_map(), fitted.x + 60, fitted.y - 40);
    gui_release(2);
    g_assert_cmpfloat_with_epsilon(preview_object(name).x, fitted.x + 60, 4);
    gui_picture("preview-line");
    gui_key("0");
    g_assert_cmpfloat(preview_object(name).x, ==, fitted.x);
}

static void watch_for(uint64_t ticks) {
    uint64_t until = ed_session_get_tick(session) + ticks;
    GUI_WAIT(ed_session_get_tick(session) >= until);
}

static void test_watching_changes_nothing(void) {
    static const char *const PAGES[] = {"Why", "Needs", "Queue", "Trace", "Timeline", "Tests"};
    open_paused("samples/house", 0);
    const BkNode *node = find_node(project, BK_KIND_OBJECT, "toilet", "interaction", "graph", "satisfy", NULL);
    ed_context_reveal(gui_context(), node, NULL);
    ed_context_set_breakpoint(gui_context(), node, "me.bladder > 1000");
    preview_play("×600");
    preview_click(preview_object("fridge"));
    watch_for((uint64_t)10 * MINUTE);
    gui_key("Escape");
    for (size_t i = 0; i < G_N_ELEMENTS(PAGES); i++) {
        preview_show_page(PAGES[i]);
        watch_for((uint64_t)10 * MINUTE);
        g_autofree char *picture = g_strconcat("preview-house-", PAGES[i], NULL);
        gui_picture(picture);
    }
    gui_click_on("mode-build");
    gui_picture("preview-house-Build");
    gui_click_on("mode-play");
    preview_show_page("Why");
    gui_click_on("Enlarge Preview");
    watch_for((uint64_t)10 * MINUTE);
    preview_pause();
    gui_picture("preview-enlarged");

    g_autofree char *length = g_strdup_printf("%" G_GUINT64_FORMAT "s", ed_session_get_tick(session) * 60 / MINUTE);
    g_autofree char *json = output_of(beckon("run", ed_project_get_path(project), "--for", length, "--json"));
    g_autofree char *hash = query_json(json, ".[0].hash");
    g_assert_cmphex(hash_of(session), ==, g_ascii_strtoull(hash, NULL, 16));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_assert_no_errno(g_chdir(gui_temp_path("."))); /* for the files that jq reads */
    g_test_add_func("/preview/dragged-advertisement", test_dragged_advertisement_changes_next_decision);
    g_test_add_func("/preview/reordered-ladder", test_reordered_ladder_changes_next_decision);
    g_test_add_func("/preview/furniture", test_furniture_moves_with_undo_and_errors_are_announced);
    g_test_add_func("/preview/new-object", test_new_object_is_placed_and_renamed);
    g_test_add_func("/preview/why-agrees-with-the-command-line", test_why_agrees_with_the_command_line);
    g_test_add_func("/preview/why-and-why-not-take-one-click", test_why_and_why_not_take_one_click);
    g_test_add_func("/preview/breakpoint-step-and-changed-local", test_breakpoint_step_and_changed_local);
    g_test_add_func("/preview/rename-at-a-stop", test_rename_at_a_stop_is_followed_and_announced);
    g_test_add_func("/preview/replay", test_hidden_preview_replays_a_seed_to_a_tick);
    g_test_add_func("/preview/going-back-repeats-or-branches", test_going_back_repeats_or_branches);
    g_test_add_func("/preview/scene-built-from-nothing", test_scene_built_from_nothing_passes_its_test);
    g_test_add_func("/preview/failed-expectation-opens-at-its-tick", test_failed_expectation_opens_at_its_tick);
    g_test_add_func("/preview/map", test_map_pans_zooms_and_shows_a_line);
    g_test_add_func("/preview/watching-changes-nothing", test_watching_changes_nothing);
    return gui_run();
}
