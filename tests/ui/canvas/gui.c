/* The graph canvas and the Dependencies page under a real pointer and real keys. */
#include "ui/canvas/fixture.h"
#include "ui/canvas/view.h"
#include "ui/context/parts.h"
#include "ui/harness/harness.h"

static const char DOOR[] = "<graph id='g' cleanup='d'>\n"
                           "  <test id='a' that='world.hour > 6' next='b'/>\n"
                           "  <mount id='b' next='c'/>\n"
                           "  <wait id='c' for='2m' next='d'/>\n"
                           "  <dismount id='d'/>\n"
                           "</graph>\n";

static EdContext *context;
static EdDiagramView *view;

static void show_graph(const BkNode *graph) {
    ed_context_reveal(gui_context(), graph, NULL);
    gui_settle();
    context = gui_context();
    view = ED_DIAGRAM_VIEW(gui_find("graph-canvas"));
}

static Fixture *open_graph(const char *xml) {
    Fixture *fixture = fixture_new(xml);
    gui_open_project(g_object_ref(fixture->project));
    show_graph(fixture->graph);
    return fixture;
}

static const EdBox *box_of(const BkNode *node) {
    const EdDiagram *diagram = ed_diagram_view_get_diagram(view);
    g_assert_cmpint(ed_diagram_find(diagram, node), !=, ED_NO_BOX);
    return ed_diagram_box(diagram, ed_diagram_find(diagram, node));
}

static EdPoint centre_of(const BkNode *node) {
    return ed_rect_centre(box_of(node)->rect);
}

static EdPoint beside(EdPoint point, double dx, double dy) {
    return (EdPoint){point.x + dx, point.y + dy};
}

static void point_with(void (*input)(GtkWidget *widget, double x, double y), EdPoint point) {
    EdPoint at = ed_diagram_view_to_widget(view, point);
    input(GTK_WIDGET(view), at.x, at.y);
}

static void drag(EdPoint from, EdPoint to) {
    point_with(gui_move, from);
    gui_press(1);
    point_with(gui_glide, to);
    gui_release(1);
}

static void answer(const char *popover, const char *text) {
    gui_find(popover);
    gui_type(text);
    gui_key("Return");
}

static void choose(const char *keys, const char *text) {
    gui_key(keys);
    answer("chooser", text);
}

static guint selected_count(void) {
    g_autoptr(GPtrArray) nodes = ed_diagram_selection(ed_diagram_view_get_diagram(view));
    return nodes->len;
}

static void test_looking_changes_nothing(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    const BkNode *b = fixture_node(fixture, "b");
    point_with(gui_click_at, centre_of(b));
    g_assert_true(ed_context_get_selected(context) == b);
    gui_key("Down");
    g_assert_true(ed_context_get_selected(context) == fixture_node(fixture, "c"));

    EdPoint fitted = ed_diagram_view_to_widget(view, (EdPoint){0});
    gui_move(GTK_WIDGET(view), 20, 20);
    gui_press(2);
    gui_glide(GTK_WIDGET(view), 60, 50);
    gui_release(2);
    g_assert_cmpfloat_with_epsilon(ed_diagram_view_to_widget(view, (EdPoint){0}).x, fitted.x + 40, 1);
    EdPoint under_pointer = ed_diagram_view_from_widget(view, 60, 50), corner = ed_diagram_view_from_widget(view, 0, 0);
    gui_key_down("ctrl");
    gui_press(4);
    gui_release(4);
    gui_key_up("ctrl");
    g_assert_cmpfloat_with_epsilon(ed_diagram_view_from_widget(view, 60, 50).x, under_pointer.x, 1);
    g_assert_cmpfloat(ed_diagram_view_from_widget(view, 0, 0).x, >, corner.x);
    gui_key("f");
    g_assert_cmpfloat(ed_diagram_view_to_widget(view, (EdPoint){0}).x, ==, fitted.x);

    choose("l", "dism");
    g_assert_true(ed_context_get_selected(context) == fixture_node(fixture, "d"));
    g_assert_cmpstr(fixture_xml(fixture), ==, DOOR);
}

static void test_pointer(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    const BkNode *a = fixture_node(fixture, "a"), *b = fixture_node(fixture, "b"), *d = fixture_node(fixture, "d");
    drag(ed_box_port(box_of(a), ED_PORT_ELSE), centre_of(d));
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b!d b>c c>d ~d");
    drag(ed_rect_centre(ed_box_mark(box_of(d), ED_MARK_CLEANUP)), centre_of(b));
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b!d ~b>c c>d d");
    drag(centre_of(d), beside(ed_box_port(box_of(a), ED_PORT_NEXT), 0, 10));
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>d ~b>c c d>b");
    g_assert_true(ed_graph_is_automatic(fixture->graph));

    drag(centre_of(b), beside(centre_of(b), -34, 2));
    g_assert_cmpstr(bk_node_get(b, "x"), ==, "-32");
    gui_key("Delete");
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>d ~c d>c");
    gui_key("ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z");
    g_assert_cmpstr(fixture_xml(fixture), ==, DOOR);

    point_with(gui_click_at, beside(ed_box_port(box_of(b), ED_PORT_NEXT), 0, 14));
    gui_key("Delete");
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b b c>d ~d");
}

static void test_escape(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    EdPoint before = centre_of(fixture_node(fixture, "b"));
    point_with(gui_move, before);
    gui_press(1);
    point_with(gui_glide, beside(before, 40, 0));
    g_assert_cmpfloat(centre_of(fixture_node(fixture, "b")).x, ==, before.x + 40);
    gui_key("Escape");
    gui_release(1);
    g_assert_cmpfloat(centre_of(fixture_node(fixture, "b")).x, ==, before.x);
    g_assert_cmpstr(fixture_xml(fixture), ==, DOOR);
}

static void test_drop_and_type(void) {
    g_autoptr(Fixture) fixture = open_graph("<graph id='g'/>");
    gui_picture("canvas-empty");
    gui_double_click_at(GTK_WIDGET(view), 100, 60);
    gui_find("chooser");
    gui_picture("canvas-palette");
    gui_click_on("Mount");
    EdPoint port = ed_box_port(box_of(ed_graph_first_node(fixture->graph)), ED_PORT_NEXT);
    drag(port, beside(port, 10, 30));
    answer("chooser", "wait 5m");
    g_assert_cmpstr(fixture_flow(fixture), ==, "*mount>wait wait");
    g_assert_cmpstr(bk_node_get(ed_context_get_selected(context), "for"), ==, "5m");
    g_assert_true(ed_graph_is_automatic(fixture->graph));
}

static void test_keys(void) {
    g_autoptr(Fixture) fixture = open_graph("<graph id='g'/>");
    gtk_widget_grab_focus(GTK_WIDGET(view));
    choose("a", "if world.hour > 6");
    choose("a", "sit");
    choose("a", "dism");
    gui_key("c Home");
    choose("shift+a", "say Too early");
    choose("w", "dism");
    g_assert_cmpstr(fixture_flow(fixture), ==, "*test>mount!say mount>dismount ~dismount say>dismount");
    gui_key("n");
    answer("prompt", "Nobody sits before six");
    g_assert_nonnull(strstr(fixture_xml(fixture), "<!-- Nobody sits before six -->"));
    gui_picture("canvas-keys");
    gui_key("Home Down s ctrl+Left");
    g_assert_cmpstr(bk_node_get(ed_graph_marked(fixture->graph, ED_MARK_START), "x"), ==, "-8");
    gui_key("alt+Down");
    g_assert_cmpstr(fixture_flow(fixture), ==, "test>dismount!say mount *~dismount>mount say>dismount");
    gui_key("t");
    g_assert_true(ed_graph_is_automatic(fixture->graph));
    assert_no_errors(fixture->project);
}

static void test_fields_and_back(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    point_with(gui_double_click_at, centre_of(fixture_node(fixture, "c")));
    GUI_WAIT(!gtk_widget_is_focus(GTK_WIDGET(view)));
    gui_key("ctrl+a");
    gui_type("9m");
    gui_key("Escape");
    GUI_WAIT(gtk_widget_is_focus(GTK_WIDGET(view)));
    g_assert_cmpstr(box_of(fixture_node(fixture, "c"))->markup, ==, "<b>Wait</b> 9m");
}

static void test_copy_between_windows(void) {
    g_autoptr(Fixture) from = open_graph(DOOR);
    drag(beside(centre_of(fixture_node(from, "b")), -ED_BOX_WIDTH / 2.0 - 20, 0), centre_of(fixture_node(from, "c")));
    g_assert_cmpuint(selected_count(), ==, 2);
    gui_key("ctrl+c");
    g_autoptr(Fixture) into = open_graph("<graph id='other'/>");
    gui_right_click_at(GTK_WIDGET(view), 60, 40);
    gui_picture("canvas-menu");
    gui_click_on("Paste Here");
    GUI_WAIT(selected_count() == 2);
    g_assert_cmpstr(fixture_flow(into), ==, "*mount>wait wait");
}

static void test_extract_and_enter(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    point_with(gui_click_at, centre_of(fixture_node(fixture, "b")));
    gui_key("shift+Down ctrl+e");
    answer("prompt", "Sit a while");
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>call call>d ~d");
    point_with(gui_double_click_at, centre_of(bk_node_first(fixture->graph, "call")));
    g_assert_cmpstr(bk_node_get(ed_context_get_subject(context), "id"), ==, "sit_a_while");
}

static void test_debugger(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    const BkNode *b = fixture_node(fixture, "b"), *c = fixture_node(fixture, "c");
    point_with(gui_click_at, ed_box_breakpoint(box_of(b)));
    g_assert_cmpstr(ed_context_get_breakpoint(context, b), ==, "");
    point_with(gui_right_click_at, centre_of(c));
    gui_picture("canvas-node-menu");
    gui_click_on("Breakpoint Condition…");
    answer("prompt", "world.hour");
    gui_find("A condition is true or false*");
    gui_picture("canvas-condition");
    g_assert_null(ed_context_get_breakpoint(context, c));
    answer("prompt", " > 7");
    g_assert_cmpstr(ed_context_get_breakpoint(context, c), ==, "world.hour > 7");

    ed_context_set_trace(context, (EdTraceMark[]){{c, "Ann", FALSE}, {c, "Bob", FALSE}, {b, "Cy", TRUE}}, 3);
    g_assert_cmpstr(box_of(c)->agents, ==, "Ann +1");
    g_assert_true(box_of(b)->paused);
    gui_picture("canvas-trace");
    gui_key("b");
    g_assert_cmpint(box_of(c)->breakpoint, ==, ED_BREAK_NONE);
    g_assert_cmpstr(fixture_xml(fixture), ==, DOOR);
}

static void test_library_drag(void) {
    g_autoptr(Fixture) fixture = open_graph(DOOR);
    fixture_add(fixture, "flush.xml", "<graph id='flush'/>");
    gui_settle();
    EdPoint wire =
        ed_diagram_view_to_widget(view, beside(ed_box_port(box_of(fixture_node(fixture, "c")), ED_PORT_NEXT), 0, 12));
    gui_drag(gui_find("Flush"), 8, 8, GTK_WIDGET(view), wire.x, wire.y);
    GUI_WAIT(bk_node_first(fixture->graph, "call"));
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b b>c c>call call>d ~d");
}

static void test_required_package(void) {
    EdProject *project = ed_project_open(gui_source_path("samples/house_garden"), NULL, NULL);
    gui_open_project(project);
    const BkNode *bath = bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "bathtub"), "interaction");
    const BkNode *graph = bk_node_first(bath, "graph"), *start = ed_graph_marked(graph, ED_MARK_START);
    g_assert_false(ed_project_can_edit(project, graph));
    show_graph(graph);
    EdPoint before = centre_of(start);
    drag(before, beside(before, 40, 0));
    g_assert_cmpfloat(centre_of(start).x, ==, before.x);
    point_with(gui_click_at, before);
    gui_key("Delete a b");
    g_assert_cmpstr(ed_context_get_breakpoint(context, start), ==, "");
    g_assert_false(ed_project_is_modified(project));
}

static void test_large_graph(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autofree char *nodes = random_nodes(random, 120);
    g_autofree char *xml = g_strdup_printf("<graph id='g'>%s</graph>", nodes);
    g_autoptr(Fixture) fixture = open_graph(xml);
    GtkWidget *widget = GTK_WIDGET(view);
    gui_picture("canvas-large");
    EdRect bounds = ed_diagram_bounds(ed_diagram_view_get_diagram(view));
    gui_click_at(widget, gtk_widget_get_width(widget) - 14, gtk_widget_get_height(widget) - 14);
    g_assert_cmpfloat(ed_diagram_view_from_widget(view, 0, 0).x, >, ed_rect_centre(bounds).x);

    const BkNode *first = fixture_node(fixture, "n0");
    ed_context_reveal(context, first, NULL);
    g_assert_cmpint(box_of(first)->fault, ==, ED_FAULT_ERROR); /* there is no world.trail */
    point_with(gui_click_at, centre_of(first));
    g_assert_true(ed_context_get_selected(context) == first);
    gui_key("f");
    gui_picture("canvas-large-fitted");
}

static void test_dependencies(void) {
    g_autoptr(Fixture) fixture =
        open_graph("<object id='toilet'><interaction id='use'><graph><mount id='a'/></graph></interaction></object>");
    const BkNode *use = fixture->graph->parent, *wash = ed_project_add_definition(fixture->project, "reason", "wash");
    ed_context_set_view(context, ED_VIEW_DEPENDENCIES);
    view = ED_DIAGRAM_VIEW(gui_find("dependencies-canvas"));
    gui_settle();
    drag(ed_box_port(box_of(use), ED_PORT_LINK), centre_of(wash));
    answer("chooser", "then");
    g_assert_cmpstr(bk_node_get(bk_node_first(use, "then"), "reason"), ==, "wash");
    gui_find("1 gap");
    choose("a", "first wa");
    g_assert_nonnull(bk_node_first(use, "first"));
    gui_picture("dependencies-gap");
    choose("Delete", "then");
    g_assert_null(bk_node_first(use, "then"));
    point_with(gui_click_at, ed_wire_label(ed_diagram_wire(ed_diagram_view_get_diagram(view), 0)));
    gui_key("Delete");
    g_assert_cmpstr(fixture_xml(fixture), ==, fixture->original);
    point_with(gui_double_click_at, centre_of(wash));
    g_assert_true(ed_context_get_subject(context) == wash);
}

static const BkNode *largest_graph(EdProject *project) {
    const BkSource *source = ed_project_get_source(project);
    const BkNode *largest = NULL;
    int most = 0;
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkNode *root = source->documents.items[i]->root;
        for (const BkNode *node = root; node && bk_kind_of(root) != BK_KIND_SCENE; node = bk_node_walk(node, root)) {
            int count = 0;
            BK_EACH_CHILD(child, node, NULL) {
                count += bk_kind_is_node(bk_kind_of(child));
            }
            largest = count > most ? node : largest;
            most = MAX(most, count);
        }
    }
    return largest;
}

static void test_sample(gconstpointer name) {
    g_autofree char *path = g_build_filename("samples", name, NULL);
    g_autofree char *graph_picture = g_strconcat("canvas-", name, NULL);
    g_autofree char *links_picture = g_strconcat("dependencies-", name, NULL);
    EdProject *project = ed_context_get_project(gui_open(path));
    show_graph(largest_graph(project));
    gui_picture(graph_picture);
    point_with(gui_click_at, centre_of(ed_graph_marked(largest_graph(project), ED_MARK_START)));
    g_assert_cmpuint(selected_count(), ==, 1);
    ed_context_set_view(context, ED_VIEW_DEPENDENCIES);
    gui_find("dependencies-canvas");
    gui_picture(links_picture);
    g_assert_false(ed_project_is_modified(project));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/canvas/selecting-panning-and-zooming-change-nothing", test_looking_changes_nothing);
    g_test_add_func("/canvas/wires-splices-moves-deletes-and-undoes-by-pointer", test_pointer);
    g_test_add_func("/canvas/escape-calls-a-drag-off", test_escape);
    g_test_add_func("/canvas/a-wire-dropped-on-nothing-asks-for-a-node", test_drop_and_type);
    g_test_add_func("/canvas/builds-a-graph-by-keys-alone", test_keys);
    g_test_add_func("/canvas/goes-to-a-nodes-fields-and-back", test_fields_and_back);
    g_test_add_func("/canvas/copies-a-band-of-nodes-to-another-window", test_copy_between_windows);
    g_test_add_func("/canvas/extracts-a-selection-and-enters-the-call", test_extract_and_enter);
    g_test_add_func("/canvas/sets-breakpoints-and-shows-the-trace", test_debugger);
    g_test_add_func("/canvas/takes-a-shared-graph-from-the-library", test_library_drag);
    g_test_add_func("/canvas/a-required-packages-graph-takes-breakpoints-but-no-edits", test_required_package);
    g_test_add_func("/canvas/the-overview-and-problems-lead-round-a-large-graph", test_large_graph);
    g_test_add_func("/dependencies/adds-and-removes-links", test_dependencies);
    g_test_add_data_func("/canvas/opens-the-house-at-its-start-and-unchanged", "house", test_sample);
    g_test_add_data_func("/canvas/opens-the-colony-at-its-start-and-unchanged", "colony", test_sample);
    return gui_run();
}
