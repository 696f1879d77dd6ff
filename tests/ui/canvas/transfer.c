/* Copying, pasting and extracting nodes. */
#include "ui/canvas/fixture.h"

#include "api/inspect.h"

static const char COUNTING[] = "<graph id='g'>\n"
                               "  <param id='limit' type='number' value='3'/>\n"
                               "  <local id='step' type='number'/>\n"
                               "  <wait id='a' next='b'/>\n"
                               "  <set id='b' variable='step' to='limit + 1' next='c' was='old'/>\n"
                               "  <test id='c' that='step > 2' next='d' else='a'/>\n"
                               "  <say id='d' text='done'/>\n"
                               "</graph>\n";

static char *copy(Fixture *fixture, const char *ids) {
    g_autoptr(GPtrArray) nodes = fixture_nodes(fixture, ids);
    return ed_graph_copy(fixture->project, fixture->graph, nodes);
}

static void test_paste_beside_originals(void) {
    g_autoptr(Fixture) fixture = fixture_new(COUNTING);
    g_autofree char *xml = copy(fixture, "b c");
    g_autoptr(GPtrArray) added = ed_graph_paste(fixture->project, fixture->graph, xml, &(EdPoint){400, 8});
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b b>c c>d!a d set>test test");
    g_assert_cmpuint(added->len, ==, 2);
    g_assert_cmpstr(bk_node_get(added->pdata[0], "x"), ==, "400");
    g_assert_null(bk_node_get(added->pdata[0], "was"));
    assert_no_errors(fixture->project);
    assert_one_step(fixture);
}

static void test_paste_into_another_package(void) {
    g_autoptr(Fixture) from = fixture_new(COUNTING);
    g_autoptr(Fixture) into = fixture_new("<object id='o'><main/></object>");
    ed_graph_set_mark(from->project, from->graph, ED_MARK_START, fixture_node(from, "c"));
    g_autofree char *xml = copy(from, "b c");
    g_ptr_array_unref(ed_graph_paste(into->project, into->graph, xml, NULL));
    g_assert_cmpstr(fixture_flow(into), ==, "*test set>test");
    g_assert_cmpstr(bk_node_get(bk_node_find(into->graph, "local", "limit"), "value"), ==, "3");
    assert_no_errors(into->project);
}

static void test_paste_other_text(void) {
    static const char *const texts[] = {
        "", "hello", "<wait", "<need id='x'/>", "<!DOCTYPE a><wait/>", "</graph><graph>"};
    g_autoptr(Fixture) fixture = fixture_new(COUNTING);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GPtrArray) added = ed_graph_paste(fixture->project, fixture->graph, texts[i], NULL);
        g_assert_cmpuint(added->len, ==, 0);
        g_assert_cmpstr(fixture_xml(fixture), ==, COUNTING);
    }
    const char *source = "<graph><mount id='a' next='b'/><dismount id='b' next='d'/></graph>";
    g_ptr_array_unref(ed_graph_paste(fixture->project, fixture->graph, source, NULL));
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b b>c c>d!a d mount>dismount dismount");
}

static BkNode *extract(Fixture *fixture, const char *ids, GError **error) {
    g_autoptr(GPtrArray) nodes = fixture_nodes(fixture, ids);
    return ed_graph_extract(fixture->project, fixture->graph, nodes, "part", error);
}

static void test_extract(void) {
    g_autoptr(Fixture) fixture = fixture_new(COUNTING);
    const BkNode *call = extract(fixture, "a b c", NULL);
    const BkNode *shared = ed_project_find(fixture->project, BK_KIND_SHARED_GRAPH, "part");
    g_autofree char *flow = flow_of(shared);
    g_assert_cmpstr(fixture_flow(fixture), ==, "*call>d d");
    g_assert_cmpstr(flow, ==, "*a>b b>c c!a");
    g_assert_nonnull(bk_node_find(shared, "local", "step"));
    g_assert_null(bk_node_find(fixture->graph, "local", "step"));
    g_assert_nonnull(bk_node_find(shared, "param", "limit"));
    g_assert_cmpstr(bk_node_get(bk_node_find(call, "with", "limit"), "value"), ==, "limit");
    assert_no_errors(fixture->project);
    assert_one_step(fixture);
    g_assert_null(ed_project_find(fixture->project, BK_KIND_SHARED_GRAPH, "part"));
}

static void test_extract_passes_placements(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("<scene id='s'><place id='wc' object='o'/><main><destroy id='a' what='wc'/></main></scene>");
    fixture_add(fixture, "o.xml", "<object id='o'/>");
    g_assert_nonnull(bk_node_find(extract(fixture, "a", NULL), "with", "wc"));
    assert_no_errors(fixture->project);
}

static void test_extract_refuses(void) {
    static const char *const cases[][2] = {{"b d", "more than one place"}, {"b", "“step”"}, {"b c", "“step”"}};
    g_autoptr(Fixture) fixture = fixture_new(COUNTING);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(extract(fixture, cases[i][0], &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
        g_assert_cmpstr(fixture_xml(fixture), ==, COUNTING);
    }
}

/* Runs the scene, which calls the graph and then notes how it ended. */
static double trail_of(EdProject *project) {
    BkLibrary *library;
    assert_no_errors(project);
    g_assert_cmpint(bk_library_from_model(NULL, ed_project_get_model(project), &library), ==, BK_OK);
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = "s";
    BkWorld *world;
    g_assert_cmpint(bk_world_create(library, &def, &world), ==, BK_OK);
    g_assert_cmpint(bk_world_step(world, 300), ==, BK_OK);
    BkValue trail;
    g_assert_cmpint(bk_world_evaluate(world, NULL, "world.trail", &trail, NULL, 0), ==, BK_OK);
    bk_world_destroy(world);
    bk_library_destroy(library);
    return trail.number;
}

static void test_extract_keeps_behaviour(void) {
    int extracted = 0;
    for (guint32 seed = 0; seed < 300; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *nodes = random_nodes(random, 9);
        /* The spare wire keeps the checker content if the call is left alone with nodes that are never reached. */
        g_autofree char *xml = g_strdup_printf("<graph id='g'>%s<wait id='spare' next='spare'/></graph>", nodes);
        g_autoptr(Fixture) fixture = fixture_new(xml);
        fixture_add(fixture, "package.xml",
                    "<package id='test' format='1' version='1.0.0'><attribute id='trail' type='number'/></package>");
        fixture_add(fixture, "s.xml",
                    "<scene id='s'><main><call id='a' graph='g' else='b'/>"
                    "<set id='b' variable='world.trail' to='-world.trail'/></main></scene>");
        double before = trail_of(fixture->project);
        int first = g_rand_int_range(random, 0, 7);
        g_autofree char *ids = g_strdup_printf(seed % 2 ? "n%d n%d n%d" : "n%d n%d", first, first + 1, first + 2);
        if (!extract(fixture, ids, NULL))
            continue;
        extracted++;
        g_test_message("seed %u", seed);
        g_assert_cmpfloat(before, !=, 0);
        g_assert_cmpfloat(trail_of(fixture->project), ==, before);
    }
    g_assert_cmpint(extracted, >, 100);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paste/shares-no-id-or-wire-with-the-originals", test_paste_beside_originals);
    g_test_add_func("/paste/brings-locals-and-the-start-along", test_paste_into_another_package);
    g_test_add_func("/paste/takes-source-text-and-nothing-else", test_paste_other_text);
    g_test_add_func("/extract/moves-locals-and-passes-parameters", test_extract);
    g_test_add_func("/extract/passes-a-scenes-placements", test_extract_passes_placements);
    g_test_add_func("/extract/refuses-what-no-call-could-do", test_extract_refuses);
    g_test_add_func("/extract/never-changes-what-a-graph-does", test_extract_keeps_behaviour);
    return g_test_run();
}
