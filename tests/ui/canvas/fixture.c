/* Builds and describes the graphs that the canvas's tests work on. */
#include "ui/canvas/fixture.h"

#include "xml/xml.h"

void fixture_add(Fixture *fixture, const char *path, const char *xml) {
    g_assert_nonnull(ed_project_set_document(fixture->project, path, xml, strlen(xml))->root);
}

Fixture *fixture_new(const char *xml) {
    Fixture *fixture = g_new0(Fixture, 1);
    fixture->project = ed_project_new("test");
    fixture->original = g_strdup(xml);
    fixture_add(fixture, "subject.xml", xml);
    BkNode *root = bk_source_document(ed_project_get_source(fixture->project), "subject.xml")->root;
    for (fixture->graph = root; !bk_kind(bk_kind_of(fixture->graph))->holds_nodes;)
        fixture->graph = bk_node_walk(fixture->graph, root);
    return fixture;
}

void fixture_free(Fixture *fixture) {
    g_object_unref(fixture->project);
    g_free(fixture->original);
    g_free(fixture->text);
    g_free(fixture);
}

BkNode *fixture_node(const Fixture *fixture, const char *id) {
    BkNode *node = ed_graph_find(fixture->graph, id);
    g_assert_nonnull(node);
    return node;
}

GPtrArray *fixture_nodes(const Fixture *fixture, const char *ids) {
    g_auto(GStrv) words = g_strsplit(ids, " ", -1);
    GPtrArray *nodes = g_ptr_array_new();
    for (char **id = words; *id; id++)
        g_ptr_array_add(nodes, fixture_node(fixture, *id));
    return nodes;
}

const char *fixture_xml(Fixture *fixture) {
    BkBuffer buffer = {0};
    bk_xml_write(fixture->graph->document, &buffer);
    g_free(fixture->text);
    fixture->text = g_strdup(buffer.bytes);
    bk_buffer_clear(&buffer);
    return fixture->text;
}

static void add_id(GString *text, const char *before, const char *id) {
    if (id)
        g_string_append_printf(text, "%s%.*s", before, (int)strcspn(id, "_"), id);
}

char *flow_of(const BkNode *graph) {
    GString *text = g_string_new(NULL);
    BK_EACH_CHILD(node, graph, NULL) {
        if (!ed_graph_is_node(node))
            continue;
        g_string_append_printf(text, "%s%s%s", text->len ? " " : "",
                               node == ed_graph_marked(graph, ED_MARK_START) ? "*" : "",
                               node == ed_graph_marked(graph, ED_MARK_CLEANUP) ? "~" : "");
        add_id(text, "", bk_node_get(node, "id"));
        add_id(text, ">", bk_node_get(node, "next"));
        add_id(text, "!", bk_node_get(node, "else"));
    }
    return g_string_free(text, FALSE);
}

const char *fixture_flow(Fixture *fixture) {
    g_free(fixture->text);
    fixture->text = flow_of(fixture->graph);
    return fixture->text;
}

void assert_one_step(Fixture *fixture) {
    g_assert_cmpstr(fixture_xml(fixture), !=, fixture->original);
    g_assert_true(ed_project_undo(fixture->project));
    g_assert_cmpstr(fixture_xml(fixture), ==, fixture->original);
}

void assert_no_errors(EdProject *project) {
    const BkProblems *problems = ed_project_get_problems(project);
    for (uint32_t i = 0; i < problems->list.count; i++)
        if (problems->list.items[i].diagnostic.is_error)
            g_error("%s: %s", problems->list.items[i].diagnostic.file, problems->list.items[i].diagnostic.message);
}

static void add_edge(GString *xml, const char *port, int to, int count) {
    if (to < count)
        g_string_append_printf(xml, " %s='n%d'", port, to);
}

char *random_nodes(GRand *random, int count) {
    GString *xml = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        int kind = i == 0 ? 0 : g_rand_int_range(random, 0, 10), ahead = i + g_rand_int_range(random, 2, 6);
        if (kind < 6) {
            g_string_append_printf(xml, "<set id='n%d' variable='world.trail' to='world.trail * 2 + %d'", i, i + 1);
        } else if (kind < 8) {
            g_string_append_printf(xml, "<test id='n%d' that='world.trail %% 3 != %d'", i, i % 3);
            add_edge(xml, "else", ahead, count);
        } else if (kind < 9) {
            g_string_append_printf(xml, "<wait id='n%d' for='4s' until='world.trail %% 2 == 0'", i);
            add_edge(xml, "else", ahead, count);
        } else {
            g_string_append_printf(xml, "<test id='n%d' that='world.trail > 500' else='n0'", i);
        }
        add_edge(xml, "next", i == 0 || g_rand_int_range(random, 0, 6) ? i + 1 : ahead, count);
        g_string_append(xml, "/>\n");
    }
    return g_string_free(xml, FALSE);
}
