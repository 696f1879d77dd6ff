/* The palette, the list of nodes and breakpoint conditions. */
#include "ui/canvas/fixture.h"

#include "ui/canvas/choices.h"
#include "ui/canvas/condition.h"

static const char DOZE[] = "<graph id='doze' cleanup='b'><local id='naps' type='number'/>"
                           "<test id='a' that='naps > 1' else='b'/><dismount id='b'/></graph>";

static void test_offers_every_node(void) {
    g_autoptr(Fixture) fixture = fixture_new(DOZE);
    g_autoptr(GPtrArray) choices = ed_palette_choices(ed_project_get_model(fixture->project));
    g_autoptr(GPtrArray) all = ed_choices_search(choices, "");
    g_assert_cmpint((int)all->len, ==, BK_KIND_COUNT - BK_KIND_GO);
    for (BkKindId kind = BK_KIND_GO; kind < BK_KIND_COUNT; kind++) {
        g_autoptr(GPtrArray) found = ed_choices_search(choices, bk_kind(kind)->name);
        g_assert_cmpint(((const EdChoice *)found->pdata[0])->kind, ==, kind);
    }
}

static void test_search(void) {
    static const char *const cases[][2] = {{"WA", "Wait"}, {"sit", "Mount"}, {"if", "Test"}, {"doze", "Call doze"}};
    g_autoptr(Fixture) fixture = fixture_new(DOZE);
    g_autoptr(GPtrArray) choices = ed_palette_choices(ed_project_get_model(fixture->project));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) found = ed_choices_search(choices, cases[i][0]);
        g_assert_cmpstr(((const EdChoice *)found->pdata[0])->title, ==, cases[i][1]);
    }
}

/* Enter takes the first. */
static void test_spelled(void) {
    static const char *const cases[][2] = {
        {"Go to object", "Go to object"}, {"call do", "Call doze"}, {"set do", "Set down"}, {"wait 5m", "Wait 5m"}};
    g_autoptr(Fixture) fixture = fixture_new(DOZE);
    g_autoptr(GPtrArray) choices = ed_palette_choices(ed_project_get_model(fixture->project));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) found = ed_choices_search(choices, cases[i][0]);
        g_autoptr(GPtrArray) spelled = ed_choices_new();
        ed_palette_add_spelled(spelled, cases[i][0]);
        ed_choices_insert(found, spelled, cases[i][0]);
        g_assert_cmpstr(((const EdChoice *)found->pdata[0])->title, ==, cases[i][1]);
    }
}

static void test_list(void) {
    g_autoptr(Fixture) fixture = fixture_new(DOZE);
    g_autoptr(EdDiagram) diagram = ed_graph_draw(fixture->graph, NULL);
    g_autoptr(GPtrArray) choices = ed_graph_choices(diagram);
    const EdChoice *first = choices->pdata[0], *second = choices->pdata[1];
    g_assert_cmpstr(first->title, ==, "Test if naps > 1");
    g_assert_cmpstr(first->detail, ==, "Start. Then: the graph succeeds. On failure: Dismount.");
    g_assert_true(g_str_has_prefix(second->detail, "Cleanup."));
}

static void test_conditions(void) {
    g_autoptr(Fixture) fixture = fixture_new(DOZE);
    fixture_add(fixture, "o.xml", "<object id='o'><attribute id='shy' type='flag'/></object>");
    fixture_add(fixture, "s.xml", "<scene id='s'><place id='ann' object='o'/></scene>");
    const BkNode *node = fixture_node(fixture, "a");
    g_assert_true(ed_graph_check_condition(fixture->project, node, "me == ann and me.shy and naps > world.hour", NULL));
    for (const char *const *text = (const char *const[]){"naps", "me == bob", "naps >", "random(0, 1) > 0", NULL};
         *text; text++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(ed_graph_check_condition(fixture->project, node, *text, &error));
        g_assert_nonnull(error);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/palette/offers-every-kind-of-node", test_offers_every_node);
    g_test_add_func("/palette/finds-by-start-synonym-and-definition", test_search);
    g_test_add_func("/palette/reads-a-typed-sentence", test_spelled);
    g_test_add_func("/list/says-all-that-the-canvas-shows", test_list);
    g_test_add_func("/breakpoints/conditions-are-checked", test_conditions);
    return g_test_run();
}
