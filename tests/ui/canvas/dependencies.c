/* The diagram of links, its gaps and cycles, and adding and removing links. */
#include "ui/canvas/fixture.h"

#include "ui/canvas/dependencies.h"

static const char TABLE[] = "<object id='table'>\n"
                            "  <interaction id='dine'>\n"
                            "    <serve reason='eat' priority='10'/>\n"
                            "    <first reason='cook'/>\n"
                            "    <graph><call id='a' graph='meal'/></graph>\n"
                            "  </interaction>\n"
                            "</object>\n";

static Fixture *kitchen(void) {
    Fixture *fixture = fixture_new(TABLE);
    for (const char *const *id = (const char *const[]){"eat", "cook", "sit", "idle", NULL}; *id; id++)
        ed_project_add_definition(fixture->project, "reason", *id);
    fixture_add(fixture, "meal.xml",
                "<graph id='meal'><use id='a' reason='sit' next='b'/><call id='b' graph='meal'/></graph>");
    fixture_add(fixture, "big.xml", "<object id='big_table' extends='table'/>");
    fixture_add(fixture, "stove.xml",
                "<object id='stove'><interaction id='fry'><serve reason='cook' priority='1'/><then reason='eat'/>"
                "</interaction></object>");
    return fixture;
}

/* "dine first cook", in the order of the wires; one on a cycle ends in "!". */
static void assert_links(Fixture *fixture, const char *expected, int gaps) {
    EdDependencyCounts counts;
    g_autoptr(EdDiagram) diagram = ed_dependencies_draw(ed_project_get_model(fixture->project), false, &counts);
    g_autoptr(GString) text = g_string_new(NULL);
    ED_EACH_WIRE (wire, diagram)
        g_string_append_printf(text, "%s%s %s %s%s", text->len ? ", " : "",
                               bk_node_get(ed_diagram_box(diagram, wire->from)->node, "id"), wire->label,
                               bk_node_get(wire->node, "reason"), wire->faulty ? "!" : "");
    g_assert_cmpstr(text->str, ==, expected);
    g_assert_cmpint(counts.gaps, ==, gaps);
    ED_EACH_BOX (box, diagram) {
        gaps -= box->family == ED_FAMILY_REASON && box->fault != ED_FAULT_NONE;
        ED_EACH_BOX (other, diagram)
            g_assert_true(other == box || !ed_rect_overlaps(box->rect, other->rect));
    }
    g_assert_cmpint(gaps, ==, 0);
}

static const BkNode *fry(const Fixture *fixture) {
    return bk_node_first(ed_project_find(fixture->project, BK_KIND_OBJECT, "stove"), "interaction");
}

static void assert_labels(Fixture *fixture, const char *expected, int gaps) {
    EdDependencyCounts counts;
    g_autoptr(EdDiagram) diagram = ed_dependencies_draw(ed_project_get_model(fixture->project), false, &counts);
    g_autoptr(GString) text = g_string_new(NULL);
    ED_EACH_WIRE (wire, diagram)
        g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", wire->label,
                               bk_node_get(ed_diagram_box(diagram, wire->to)->node, "id"));
    g_assert_cmpstr(text->str, ==, expected);
    g_assert_cmpint(counts.gaps, ==, gaps);
}

static void test_jobs_signals_and_effects(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("<object id='bar'><interaction id='order'><serve reason='pour' priority='1'/>"
                    "<graph><post id='a' reason='pour'/></graph></interaction></object>");
    fixture_add(fixture, "pour.xml", "<reason id='pour'/>");
    fixture_add(fixture, "brawl.xml", "<signal id='brawl'/>");
    fixture_add(fixture, "drunk.xml", "<effect id='drunk' then='sore'/>");
    fixture_add(fixture, "sore.xml", "<effect id='sore'/>");
    const BkNode *order = bk_node_first(ed_project_find(fixture->project, BK_KIND_OBJECT, "bar"), "interaction");
    ed_dependencies_link(fixture->project, order, BK_KIND_SEND, "brawl");
    ed_dependencies_link(fixture->project, order, BK_KIND_APPLY, "drunk");
    assert_labels(fixture, "then sore, post pour, send brawl, apply drunk", 2);

    fixture_add(fixture, "waiter.xml", "<agent id='waiter'><works reason='pour'/></agent>");
    fixture_add(fixture, "zeal.xml", "<reason id='pour' amends='true'><trigger signal='brawl'/></reason>");
    ed_dependencies_unlink(fixture->project, ed_project_find(fixture->project, BK_KIND_EFFECT, "drunk"));
    assert_labels(fixture, "trigger pour, post pour, send brawl, apply drunk", 0);
}

static void test_links_and_gaps(void) {
    g_autoptr(Fixture) fixture = kitchen();
    assert_links(fixture, "fry then eat, dine first cook, dine use sit", 1);
    ed_dependencies_link(fixture->project, fry(fixture), BK_KIND_FIRST, "unheard_of");
    assert_links(fixture, "fry first unheard_of, fry then eat, dine first cook, dine use sit", 2);
}

static void test_cycles(void) {
    g_autoptr(Fixture) fixture = kitchen();
    const BkNode *link = ed_dependencies_link(fixture->project, fry(fixture), BK_KIND_USE, "eat");
    assert_links(fixture, "fry use eat!, fry then eat, dine first cook!, dine use sit", 1);
    ed_dependencies_unlink(fixture->project, link);
    ed_dependencies_link(fixture->project, fixture->graph->parent, BK_KIND_THEN, "eat");
    assert_links(fixture, "fry then eat, dine first cook, dine use sit, dine then eat!", 1);
}

static void test_everything(void) {
    g_autoptr(Fixture) fixture = kitchen();
    const BkNode *idle = ed_project_find(fixture->project, BK_KIND_REASON, "idle");
    for (int everything = 0; everything <= 1; everything++) {
        EdDependencyCounts counts;
        g_autoptr(EdDiagram) diagram =
            ed_dependencies_draw(ed_project_get_model(fixture->project), everything, &counts);
        g_assert_cmpint(ed_diagram_find(diagram, idle) != ED_NO_BOX, ==, everything);
    }
}

static void test_use_joins_the_flow(void) {
    g_autoptr(Fixture) fixture = kitchen();
    const BkNode *dine = fixture->graph->parent;
    const BkNode *link = ed_dependencies_link(fixture->project, dine, BK_KIND_USE, "idle");
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>use use");
    g_assert_true(ed_dependencies_link(fixture->project, dine, BK_KIND_USE, "idle") == link);
    assert_one_step(fixture);
    ed_graph_connect(fixture->project, fixture_node(fixture, "a"), ED_PORT_NEXT, fixture_node(fixture, "a"));
    link = ed_dependencies_link(fixture->project, dine, BK_KIND_USE, "idle");
    g_assert_cmpstr(fixture_flow(fixture), ==, "a>a *use>a");
    ed_dependencies_unlink(fixture->project, link);
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>a");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dependencies/follow-calls-and-mark-gaps", test_links_and_gaps);
    g_test_add_func("/dependencies/mark-cycles-but-not-a-round-of-first-and-then", test_cycles);
    g_test_add_func("/dependencies/hide-what-has-no-links", test_everything);
    g_test_add_func("/dependencies/a-new-use-is-always-reached", test_use_joins_the_flow);
    g_test_add_func("/dependencies/jobs-signals-and-effects", test_jobs_signals_and_effects);
    return g_test_run();
}
