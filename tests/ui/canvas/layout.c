/* The automatic layout, the routes of wires and hit-testing. */
#include "ui/canvas/fixture.h"

#include <math.h>

static const char BRANCHING[] = "<graph id='g' cleanup='d'>"
                                "<test id='a' that='true' next='b' else='c'/><mount id='b' next='d'/>"
                                "<say id='c' text='&lt;b&gt; &amp;' next='d'/><dismount id='d'/></graph>";

static EdBox *box_of(const Fixture *fixture, const EdDiagram *diagram, const char *id) {
    return ed_diagram_box(diagram, ed_diagram_find(diagram, fixture_node(fixture, id)));
}

static void assert_boxes_apart(const EdDiagram *diagram) {
    ED_EACH_BOX (box, diagram)
        for (const EdBox *other = ed_diagram_next_box(diagram, box); other; other = ed_diagram_next_box(diagram, other))
            g_assert_false(ed_rect_overlaps(box->rect, other->rect));
}

/* Returns how many wires pass through a box. */
static int check_wires(const EdDiagram *diagram) {
    int blocked = 0;
    ED_EACH_WIRE (wire, diagram) {
        EdPoint port = ed_box_port(ed_diagram_box(diagram, wire->from), wire->port);
        g_assert_cmpfloat(wire->points[0].x, ==, port.x);
        g_assert_cmpfloat(wire->points[0].y, ==, port.y + wire->offset);
        g_assert_true(ed_rect_contains(ed_diagram_box(diagram, wire->to)->rect, wire->points[wire->point_count - 1]));
        bool passes_through = false;
        for (int i = 1; i < wire->point_count; i++) {
            EdRect line = ed_rect_between(wire->points[i - 1], wire->points[i]);
            g_assert_true(line.width == 0 || line.height == 0);
            ED_EACH_BOX (box, diagram)
                passes_through |= ed_rect_overlaps(line, box->rect);
        }
        blocked += passes_through;
    }
    return blocked;
}

static void test_success_down_failure_right(void) {
    g_autoptr(Fixture) fixture = fixture_new(BRANCHING);
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    EdRect a = box_of(fixture, diagram, "a")->rect, b = box_of(fixture, diagram, "b")->rect;
    EdRect c = box_of(fixture, diagram, "c")->rect, d = box_of(fixture, diagram, "d")->rect;
    g_assert_true(a.x == b.x && b.x == d.x && a.y < b.y && b.y < d.y);
    g_assert_true(c.y == a.y && c.x > a.x + a.width);
    g_assert_cmpint(check_wires(diagram), ==, 0);
    g_assert_true(box_of(fixture, diagram, "a")->has_mark[ED_MARK_START]);
    g_assert_true(box_of(fixture, diagram, "d")->has_mark[ED_MARK_CLEANUP]);
}

static void test_text_stays_text(void) {
    g_autoptr(Fixture) fixture = fixture_new(BRANCHING);
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    g_assert_cmpstr(box_of(fixture, diagram, "c")->markup, ==, "<b>Say</b> “&lt;b&gt; &amp;”");
}

static void check_small_graph(const BkNode *graph) {
    g_autoptr(EdDiagram) diagram = ed_graph_draw(graph, NULL);
    EdRect bounds = ed_diagram_bounds(diagram);
    g_test_message("%s:%u", graph->document->path, graph->line);
    assert_boxes_apart(diagram);
    g_assert_cmpint(check_wires(diagram), ==, 0);
    if (ed_diagram_box_count(diagram) <= 6)
        g_assert_cmpfloat(fmin(500 / bounds.width, 300 / bounds.height), >=, 0.65);
}

static void test_samples_read_well(void) {
    for (const char *const *name = (const char *const[]){"house", "colony", "guards", "tavern", NULL}; *name; name++) {
        g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "samples", *name, NULL);
        g_autoptr(EdProject) project = ed_project_open(path, NULL, NULL);
        const BkSource *source = ed_project_get_source(project);
        for (uint32_t i = 0; i < source->documents.count; i++) {
            const BkDocument *document = source->documents.items[i];
            for (const BkNode *node = document->root; node; node = bk_node_walk(node, document->root))
                if (bk_kind(bk_kind_of(node))->holds_nodes)
                    check_small_graph(node);
            g_assert_cmpuint(document->changes, ==, 0);
        }
    }
}

static void test_random_graphs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int wires = 0, blocked = 0;
    for (int round = 0; round < 100; round++) {
        g_autofree char *nodes = random_nodes(random, 2 + round / 2);
        g_autofree char *xml = g_strdup_printf("<graph id='g'>%s</graph>", nodes);
        g_autoptr(Fixture) fixture = fixture_new(xml);
        g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
        assert_boxes_apart(diagram);
        blocked += check_wires(diagram);
        wires += ed_diagram_wire_count(diagram);
    }
    g_test_message("%d of %d wires pass through a box", blocked, wires);
    g_assert_cmpint(blocked, <, wires / 100);
}

static void test_long_chain_wraps(void) {
    g_autoptr(GString) xml = g_string_new("<graph id='g'>");
    for (int i = 0; i < 2000; i++)
        g_string_append_printf(xml, "<wait id='n%d' next='n%d'/>", i, i + 1);
    g_autoptr(Fixture) fixture = fixture_new(g_string_append(xml, "</graph>")->str);
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    EdRect bounds = ed_diagram_bounds(diagram);
    g_assert_cmpfloat(bounds.width / bounds.height, >, 1);
    g_assert_cmpfloat(bounds.width / bounds.height, <, 2);
}

static void test_some_positions(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "<graph id='g'><wait id='a' x='100' y='-40.5' next='b'/><wait id='b' next='c'/><wait id='c' x='100' y='20'/>"
        "<wait id='d' x='NaN' y='1'/><wait id='e' x='1e300' y='0' next='a'/><nonsense/><!--@,--></graph>");
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    g_assert_cmpint(ed_diagram_box_count(diagram), ==, 7);
    g_assert_cmpfloat(box_of(fixture, diagram, "a")->rect.y, ==, -40.5);
    g_assert_cmpfloat(box_of(fixture, diagram, "b")->rect.x, ==, 100);
    assert_boxes_apart(diagram);
}

static void test_routes_follow_edits(void) {
    g_autoptr(Fixture) fixture = fixture_new(BRANCHING);
    g_autoptr(EdDiagram) earlier = ed_graph_draw(fixture->graph, NULL);
    const char *const edits[][3] = {{"c", "text", "other"}, {"c", "next", "b"}, {"b", "note", "taller"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        ed_project_set(fixture->project, fixture_node(fixture, edits[i][0]), edits[i][1], edits[i][2]);
        g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, earlier);
        g_assert_cmpint(check_wires(diagram), ==, 0);
    }
}

static void test_hits(void) {
    g_autoptr(Fixture) fixture = fixture_new(BRANCHING);
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    const EdBox *a = box_of(fixture, diagram, "a"), *b = box_of(fixture, diagram, "b");
    EdPoint failure = ed_box_port(a, ED_PORT_ELSE);
    const struct {
        EdPoint point;
        EdHit hit;
    } cases[] = {
        {ed_rect_centre(b->rect), {ED_PART_BOX, 1, 0}},
        {ed_box_port(a, ED_PORT_NEXT), {ED_PART_PORT, 0, ED_PORT_NEXT}},
        {failure, {ED_PART_PORT, 0, ED_PORT_ELSE}},
        {ed_box_port(b, ED_PORT_ELSE), {ED_PART_BOX, 1, 0}}, /* a mount has none */
        {ed_rect_centre(ed_box_mark(a, ED_MARK_START)), {ED_PART_MARK, 0, ED_MARK_START}},
        {ed_box_breakpoint(b), {ED_PART_BREAKPOINT, 1, 0}},
        {{failure.x + 24, failure.y + 3}, {ED_PART_WIRE, 1, 0}},
        {{-100, -100}, {ED_PART_NONE, -1, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        EdHit hit = ed_diagram_hit(diagram, cases[i].point, 8);
        g_assert_cmpint(hit.part, ==, cases[i].hit.part);
        g_assert_cmpint(hit.index, ==, cases[i].hit.index);
        g_assert_cmpint(hit.detail, ==, cases[i].hit.detail);
    }
    g_assert_cmpint(ed_diagram_neighbour(diagram, 0, (EdPoint){0, 1}), ==, 1);
    g_assert_cmpint(ed_diagram_neighbour(diagram, 0, (EdPoint){1, 0}), ==, 2);
    g_assert_cmpint(ed_diagram_neighbour(diagram, 0, (EdPoint){-1, 0}), ==, ED_NO_BOX);
}

static void test_problems(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("<graph id='g'><wait id='a' next='b'/><call id='b' graph='g'><with id='x' value='1'/></call>"
                    "<wait id='c'/></graph>");
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    ed_diagram_show_problems(diagram, ed_project_get_problems(fixture->project));
    g_assert_cmpint(box_of(fixture, diagram, "a")->fault, ==, ED_FAULT_NONE);
    g_assert_cmpint(box_of(fixture, diagram, "b")->fault, ==, ED_FAULT_ERROR);
    g_assert_cmpint(box_of(fixture, diagram, "c")->fault, ==, ED_FAULT_WARNING);
}

static void test_agents(void) {
    EdBox box = {0};
    ed_box_add_agent(&box, "Mary Ann", false);
    ed_box_add_agent(&box, "Bob", false);
    ed_box_add_agent(&box, "Cy", false);
    g_assert_cmpstr(box.agents, ==, "Mary Ann +2");
    ed_box_add_agent(&box, "Di", true);
    g_assert_cmpstr(box.agents, ==, "Di +3");
    ed_box_clear_agents(&box);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/success-runs-down-and-failure-branches-right", test_success_down_failure_right);
    g_test_add_func("/layout/samples-read-well-in-a-small-pane-and-stay-unchanged", test_samples_read_well);
    g_test_add_func("/layout/tangled-graphs-keep-boxes-apart-and-wires-clear", test_random_graphs);
    g_test_add_func("/layout/a-long-chain-wraps-into-columns", test_long_chain_wraps);
    g_test_add_func("/layout/keeps-positions-and-fits-the-rest-in", test_some_positions);
    g_test_add_func("/layout/routes-are-kept-only-while-they-fit", test_routes_follow_edits);
    g_test_add_func("/diagram/text-stays-text", test_text_stays_text);
    g_test_add_func("/diagram/hits-what-it-draws", test_hits);
    g_test_add_func("/diagram/problems-land-on-their-nodes", test_problems);
    g_test_add_func("/diagram/names-the-paused-agent-first", test_agents);
    return g_test_run();
}
