/* Adding, wiring, moving, splicing and deleting nodes, and notes. */
#include "ui/canvas/fixture.h"

#include "core/project/names.h"

static const char CHAIN[] = "<graph id='g' cleanup='c'>\n"
                            "  <test id='a' that='true' next='b' else='c'/>\n"
                            "  <mount id='b' next='c'/>\n"
                            "  <dismount id='c' next='d'/>\n"
                            "  <wait id='d'/>\n"
                            "</graph>\n";

static EdPoint position_of(const BkNode *node) {
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(node->parent);
    EdRect rect = ed_diagram_box(diagram, ed_diagram_find(diagram, node))->rect;
    return (EdPoint){rect.x, rect.y};
}

static BkNode *add_say(Fixture *fixture, EdPlacement placement) {
    return ed_graph_add(fixture->project, fixture->graph, BK_KIND_SAY, (const char *[]){"text", "Hi", NULL}, placement);
}

static void test_add_into_wire(void) {
    g_autoptr(Fixture) fixture = fixture_new(CHAIN);
    const BkNode *node = add_say(fixture, (EdPlacement){.from = fixture_node(fixture, "b")});
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b!c b>say say>c ~c>d d");
    g_assert_true(ed_id_is_valid(bk_node_get(node, "id")));
    g_assert_true(ed_graph_is_automatic(fixture->graph));
    assert_no_errors(fixture->project);
    assert_one_step(fixture);
}

static void test_add_elsewhere(void) {
    g_autoptr(Fixture) fixture = fixture_new(CHAIN);
    EdPoint before = position_of(fixture_node(fixture, "d"));
    const BkNode *node = add_say(fixture, (EdPlacement){fixture_node(fixture, "a"), ED_PORT_ELSE, true, {-400, 16}});
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>b!say b>c ~c>d d say>c");
    g_assert_cmpstr(bk_node_get(node, "x"), ==, "-400");
    g_assert_cmpfloat(position_of(fixture_node(fixture, "d")).y, ==, before.y);
    g_assert_nonnull(bk_node_get(fixture_node(fixture, "d"), "y"));
    assert_one_step(fixture);
}

static void test_makes_room(void) {
    g_autoptr(Fixture) fixture = fixture_new("<graph id='g'><wait id='a' next='b' x='0' y='0'/>"
                                             "<wait id='b' x='0' y='56'/><wait id='c' x='300' y='56'/></graph>");
    g_assert_cmpfloat(position_of(add_say(fixture, (EdPlacement){.from = fixture_node(fixture, "a")})).y, ==, 56);
    g_assert_cmpfloat(position_of(fixture_node(fixture, "b")).y, ==, 112);
    g_assert_cmpfloat(position_of(fixture_node(fixture, "c")).y, ==, 56);
}

static void test_ids_differ_between_branches(void) {
    g_autoptr(Fixture) ours = fixture_new(CHAIN);
    g_autoptr(Fixture) theirs = fixture_new(CHAIN);
    for (int i = 0; i < 3; i++) {
        add_say(ours, (EdPlacement){0});
        add_say(theirs, (EdPlacement){0});
    }
    BK_EACH_CHILD(node, theirs->graph, "say") {
        g_assert_null(ed_graph_find(ours->graph, bk_node_get(node, "id")));
    }
}

static void test_connect_to_nameless(void) {
    g_autoptr(Fixture) fixture = fixture_new("<graph id='g'><wait id='a'/><mount/><dismount id='a'/></graph>");
    BkNode *mount = bk_node_first(fixture->graph, "mount");
    ed_graph_connect(fixture->project, fixture_node(fixture, "a"), ED_PORT_NEXT, mount);
    ed_graph_connect(fixture->project, mount, ED_PORT_NEXT, bk_node_first(fixture->graph, "dismount"));
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a>mount mount>dismount dismount");
}

static void test_marks(void) {
    g_autoptr(Fixture) fixture = fixture_new(CHAIN);
    ed_graph_set_mark(fixture->project, fixture->graph, ED_MARK_START, fixture_node(fixture, "b"));
    ed_graph_set_mark(fixture->project, fixture->graph, ED_MARK_CLEANUP, NULL);
    g_assert_cmpstr(fixture_flow(fixture), ==, "a>b!c *b>c c>d d");
    ed_graph_set_mark(fixture->project, fixture->graph, ED_MARK_START, fixture_node(fixture, "a"));
    g_assert_null(bk_node_get(fixture->graph, "start"));
}

static void test_delete(void) {
    static const char *const cases[][2] = {
        {"b", "*a>c!c ~c>d d"}, {"b c", "*a>d!d ~d"}, {"a", "*b>c ~c>d d"}, {"c d", "*a>b b"}, {"a b c d", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Fixture) fixture = fixture_new(CHAIN);
        g_autoptr(GPtrArray) nodes = fixture_nodes(fixture, cases[i][0]);
        ed_graph_delete(fixture->project, fixture->graph, nodes);
        g_assert_cmpstr(fixture_flow(fixture), ==, cases[i][1]);
        assert_no_errors(fixture->project);
        assert_one_step(fixture);
    }
}

static void test_delete_in_loop(void) {
    g_autoptr(Fixture) fixture = fixture_new("<graph id='g'><wait id='a' next='b' else='c'/><wait id='b' next='a'/>"
                                             "<wait id='c' next='d'/><wait id='d' next='c'/></graph>");
    g_autoptr(GPtrArray) nodes = fixture_nodes(fixture, "b c d");
    ed_graph_delete(fixture->project, fixture->graph, nodes);
    g_assert_cmpstr(fixture_flow(fixture), ==, "*a");
}

static void test_splice(void) {
    static const char *const cases[][3] = {
        {"d", "a", "*a>d!c b>c ~c d>b"}, {"b", "c", "*a>c!c b>d ~c>b d"}, {"a", "c", "a>d!c *b>c ~c>a d"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Fixture) fixture = fixture_new(CHAIN);
        ed_graph_splice(fixture->project, fixture_node(fixture, cases[i][0]),
                        (EdPlacement){fixture_node(fixture, cases[i][1]), ED_PORT_NEXT, true, {900, 900}});
        g_assert_cmpstr(fixture_flow(fixture), ==, cases[i][2]);
        g_assert_true(ed_graph_is_automatic(fixture->graph));
        assert_one_step(fixture);
    }
}

static void test_swap(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("<graph id='g'><wait id='a' next='b' x='0' y='0'/><wait id='b' next='c' x='0' y='56'/>"
                    "<wait id='c' x='0' y='112'/></graph>");
    ed_graph_swap(fixture->project, fixture_node(fixture, "a"), fixture_node(fixture, "b"));
    g_assert_cmpstr(fixture_flow(fixture), ==, "a>c *b>a c");
    g_assert_cmpfloat(position_of(fixture_node(fixture, "a")).y, ==, 56);
    g_assert_cmpfloat(position_of(fixture_node(fixture, "c")).y, ==, 112);
    assert_one_step(fixture);
}

static void test_move_and_tidy(void) {
    g_autoptr(Fixture) fixture = fixture_new(CHAIN);
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(fixture->graph);
    ed_diagram_box(diagram, 1)->rect.x = -64;
    ed_graph_store_positions(fixture->project, diagram);
    g_assert_nonnull(strstr(fixture_xml(fixture), "<mount id='b' next='c' x="));
    g_assert_cmpfloat(position_of(fixture_node(fixture, "b")).x, ==, -64);
    ed_graph_tidy(fixture->project, fixture->graph);
    g_assert_cmpstr(fixture_xml(fixture), ==, CHAIN);
}

static void test_notes(void) {
    g_autoptr(Fixture) fixture = fixture_new(CHAIN);
    const BkNode *b = fixture_node(fixture, "b");
    const BkNode *note = ed_graph_add_note(fixture->project, fixture->graph, "Why <sit>?", (EdPlacement){.from = b});
    g_assert_nonnull(strstr(fixture_xml(fixture), "<!-- Why <sit>? -->\n  <mount"));
    g_assert_cmpfloat(position_of(note).y, ==, position_of(b).y);
    ed_graph_set_position(fixture->project, note, &(EdPoint){-8, 400});
    ed_graph_set_note(fixture->project, note, "Meet @5,6");
    g_assert_cmpfloat(position_of(note).y, ==, 400);
    ed_graph_tidy(fixture->project, fixture->graph);
    g_assert_true(ed_graph_is_automatic(fixture->graph));
    g_autofree char *text = ed_note_text(note);
    g_assert_true(g_str_has_prefix(text, "Meet @5,6"));
}

static void edit_at_random(Fixture *fixture, GRand *random) {
    g_autoptr(EdDiagram) diagram = ed_graph_arrange(fixture->graph);
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    ED_EACH_BOX (box, diagram)
        if (ed_graph_is_node(box->node) && g_rand_int_range(random, 0, 4) == 0)
            g_ptr_array_add(some, box->node);
    EdPlacement place = {some->len ? some->pdata[0] : NULL,
                         (EdPort)g_rand_int_range(random, 0, 2),
                         g_rand_boolean(random),
                         {g_rand_int_range(random, -300, 300), g_rand_int_range(random, 0, 600)}};
    const BkNode *other = some->len > 1 ? some->pdata[some->len - 1] : NULL;
    g_autofree char *copied = ed_graph_copy(fixture->project, fixture->graph, some);
    int edit = g_rand_int_range(random, 0, 9);
    if (edit < 2 || !place.from)
        add_say(fixture, place);
    else if (edit == 2)
        ed_graph_connect(fixture->project, place.from, place.port, other);
    else if (edit == 3)
        ed_graph_delete(fixture->project, fixture->graph, some);
    else if (edit == 4 && other)
        ed_graph_splice(fixture->project, other, place);
    else if (edit == 5)
        ed_graph_set_mark(fixture->project, fixture->graph, (EdMark)place.port, place.from);
    else if (edit == 6)
        g_ptr_array_unref(ed_graph_paste(fixture->project, fixture->graph, copied, &place.position));
    else if (edit == 7)
        ed_graph_add_note(fixture->project, fixture->graph, "a -- b-", place);
    else
        ed_graph_tidy(fixture->project, fixture->graph);
}

static void assert_nothing_dangles(const BkNode *graph) {
    for (const BkNode *node = graph; node; node = bk_node_walk(node, graph))
        for (const char *const *name = (const char *const[]){"start", "cleanup", "next", "else", NULL}; *name; name++)
            g_assert_true(!bk_node_get(node, *name) || ed_graph_find(graph, bk_node_get(node, *name)));
}

static void test_random_edits(void) {
    for (guint32 seed = 0; seed < 20; seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fixture) fixture = fixture_new(CHAIN);
        int steps = 0;
        for (int i = 0; i < 60; i++) {
            edit_at_random(fixture, random);
            assert_nothing_dangles(fixture->graph);
        }
        g_autofree char *result = g_strdup(fixture_xml(fixture));
        while (ed_project_undo(fixture->project) && ed_project_contains(fixture->project, fixture->graph))
            steps++;
        g_assert_cmpint(steps, <=, 60);
        g_assert_cmpstr(fixture_xml(fixture), ==, CHAIN);
        while (ed_project_redo(fixture->project))
            continue;
        g_assert_cmpstr(fixture_xml(fixture), ==, result);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/a-new-node-joins-the-flow-and-writes-no-position", test_add_into_wire);
    g_test_add_func("/edits/a-node-put-elsewhere-leaves-the-rest-where-they-were", test_add_elsewhere);
    g_test_add_func("/edits/a-new-node-pushes-down-what-is-in-its-way", test_makes_room);
    g_test_add_func("/edits/ids-made-on-two-branches-differ", test_ids_differ_between_branches);
    g_test_add_func("/edits/a-wire-gives-its-target-an-id-of-its-own", test_connect_to_nameless);
    g_test_add_func("/edits/start-and-cleanup-move", test_marks);
    g_test_add_func("/edits/deleting-closes-the-gap", test_delete);
    g_test_add_func("/edits/deleting-opens-a-loop-that-would-spin", test_delete_in_loop);
    g_test_add_func("/edits/splicing-reorders", test_splice);
    g_test_add_func("/edits/swapping-exchanges-places-too", test_swap);
    g_test_add_func("/edits/tidying-takes-back-every-position", test_move_and_tidy);
    g_test_add_func("/edits/notes-are-comments", test_notes);
    g_test_add_func("/edits/random-edits-leave-nothing-dangling-and-undo-exactly", test_random_edits);
    return g_test_run();
}
