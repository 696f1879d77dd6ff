/* Renaming, finding uses, and making ids. */
#include "api/inspect.h"
#include "core/project/common.h"
#include "core/testing/scene_test.h"

#define REASONS "tests/cases/reasons"

static void rename_to(EdProject *project, const BkNode *node, const char *id) {
    g_autoptr(GError) error = NULL;
    ed_rename(project, node, id, &error);
    g_assert_no_error(error);
}

static guint count_problems(EdProject *project) {
    return ed_project_get_problems(project)->errors + ed_project_get_problems(project)->warnings;
}

/* A graph's nodes are alike, so a few will do. */
static void rename_everything(EdProject *project) {
    const BkSource *source = ed_project_get_source(project);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (uint32_t i = 0; i < source->documents.count; i++) {
        BkNode *root = source->documents.items[i]->root;
        for (BkNode *node = root; node; node = bk_node_walk(node, root)) {
            BkKindId kind = bk_kind_of(node);
            if (bk_kind_space(kind) != BK_SPACE_NONE && kind != BK_KIND_WITH && bk_node_get(node, "id") &&
                (!bk_kind_is_node(kind) || !node->next))
                g_ptr_array_add(nodes, node);
        }
    }
    for (guint i = 0; i < nodes->len; i++) {
        g_autofree char *id = g_strdup_printf("renamed_%u", i);
        if (!g_str_has_prefix(bk_node_get(nodes->pdata[i], "id"), "renamed_"))
            rename_to(project, nodes->pdata[i], id);
    }
}

static void assert_scenes_pass(EdProject *project) {
    BkLibrary *library = NULL;
    g_assert_cmpint(bk_library_from_model(NULL, ed_project_get_model(project), &library), ==, BK_OK);
    g_autoptr(GPtrArray) results = ed_scene_tests_run(library, NULL);
    g_assert_cmpuint(results->len, >, 0);
    for (guint i = 0; i < results->len; i++) {
        const EdSceneResult *result = results->pdata[i];
        g_assert_cmpstr(result->error, ==, NULL);
        for (guint j = 0; j < result->expectation_count; j++)
            g_assert_cmpstr(result->expectations[j].values, ==, NULL);
        g_assert_true(result->passed);
    }
    bk_library_destroy(library);
}

static void test_renaming_everything_changes_nothing(gconstpointer package) {
    g_autoptr(EdProject) project = open_shipped(package);
    guint problems = count_problems(project);
    rename_everything(project);
    assert_no_errors(project);
    g_assert_cmpuint(count_problems(project), ==, problems);
    assert_scenes_pass(project);
}

static EdProject *open_small(void) {
    write_text("p/package.xml", "<package id='p' format='1' version='1.0.0'/>");
    write_text("p/needs/fun.xml", "<need id='fun'/>");
    write_text("p/agents/kid.xml",
               "<agent id='kid' tags='human'><has need='fun'/><attribute id='funny' type='text'/></agent>");
    write_text("p/objects/toy.xml",
               "<object id='toy'><interaction id='play' when=\"me.fun &lt; me.fun + 1 and me.funny != 'fun' and not "
               "is(me, 'toy')\">"
               "<advertise need='fun' amount='5'/><graph><satisfy id='fun'/></graph></interaction></object>");
    return open_path("p");
}

static void test_reaches_into_expressions(void) {
    g_autoptr(EdProject) project = open_small();
    const BkNode *play = bk_node_first(find(project, BK_KIND_OBJECT, "toy"), "interaction");
    rename_to(project, find(project, BK_KIND_NEED, "fun"), "merriment");
    rename_to(project, find(project, BK_KIND_OBJECT, "toy"), "top");
    g_assert_cmpstr(bk_node_get(play, "when"), ==,
                    "me.merriment < me.merriment + 1 and me.funny != 'fun' and not is(me, 'top')");
    g_assert_nonnull(bk_node_find(bk_node_first(play, "graph"), "satisfy", "fun"));
    save(project);
    g_assert_true(g_file_test("p/needs/merriment.xml", G_FILE_TEST_EXISTS));
    g_assert_false(g_file_test("p/needs/fun.xml", G_FILE_TEST_EXISTS));
}

static void test_remembers_only_ids_that_were_saved(void) {
    g_autoptr(EdProject) project = open_small();
    const BkNode *need = find(project, BK_KIND_NEED, "fun");
    rename_to(project, need, "joy");
    rename_to(project, need, "glee");
    g_assert_cmpstr(bk_node_get(need, "was"), ==, "fun");
    save(project);
    rename_to(project, need, "fun");
    g_assert_cmpstr(bk_node_get(need, "was"), ==, "glee");

    const BkNode *fresh = ed_project_add_definition(project, "item", "bred");
    rename_to(project, fresh, "bread");
    g_assert_null(bk_node_get(fresh, "was"));
    assert_no_errors(project);
}

static void test_refuses_what_would_change_the_meaning(void) {
    g_autoptr(EdProject) project = open_small();
    g_autoptr(EdFiles) before = ed_project_copy_files(project);
    static const struct {
        BkKindId kind;
        const char *id, *wanted, *why;
    } refusals[] = {{BK_KIND_OBJECT, "toy", "kid", "exists already"},
                    {BK_KIND_OBJECT, "toy", "human", "exists already"},
                    {BK_KIND_OBJECT, "toy", "Toy 2", "small letter"},
                    {BK_KIND_OBJECT, "toy", "", "small letter"},
                    {BK_KIND_NEED, "fun", "funny", "funny"}};
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(ed_rename(project, find(project, refusals[i].kind, refusals[i].id), refusals[i].wanted, &error));
        assert_contains(error->message, refusals[i].why);
        assert_project_is(project, before);
        g_assert_null(ed_project_get_undo_label(project));
    }
}

/* Whatever can go without a word must go without harm. */
static void test_deleting_harms_only_the_listed(void) {
    g_autoptr(EdProject) project = open_shipped("samples/colony");
    const BkSource *source = ed_project_get_source(project);
    guint used = 0, unused = 0;
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkNode *root = source->documents.items[i]->root;
        if (bk_kind_of(root) == BK_KIND_PACKAGE)
            continue;
        g_autoptr(GArray) dependents = ed_find_dependents(project, root);
        if (dependents->len > 0) {
            used++;
            continue;
        }
        unused++;
        ed_project_remove(project, root);
        assert_no_errors(project);
        ed_project_undo(project);
    }
    g_assert_true(used > 0 && unused > 0);
}

static void test_ids_come_from_names(void) {
    static const char *const cases[][2] = {{"Coffee Table", "coffee_table"},
                                           {"  Child's bed!  ", "childs_bed"},
                                           {"Crème brûlée", "creme_brulee"},
                                           {"3 seats", "object_3_seats"},
                                           {"../../etc", "etc"},
                                           {"<&>", "object"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *id = ed_id_from_name(cases[i][0], "object");
        g_assert_cmpstr(id, ==, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    static const char *const packages[] = {
        "tests/cases/food",    "tests/cases/free_will", "tests/cases/guards", REASONS,
        "tests/cases/threads", "samples/house",         "samples/tavern"};
    for (gsize i = 0; i < G_N_ELEMENTS(packages); i++) {
        g_autofree char *name = g_strconcat("/rename/everything-changes-nothing", strrchr(packages[i], '/'), NULL);
        g_test_add_data_func(name, packages[i], test_renaming_everything_changes_nothing);
    }
    add_scratch_test("/rename/reaches-into-expressions", test_reaches_into_expressions);
    add_scratch_test("/rename/remembers-only-ids-that-were-saved", test_remembers_only_ids_that_were_saved);
    add_scratch_test("/rename/refuses-what-would-change-the-meaning", test_refuses_what_would_change_the_meaning);
    g_test_add_func("/uses/deleting-harms-only-the-listed", test_deleting_harms_only_the_listed);
    g_test_add_func("/ids/come-from-names", test_ids_come_from_names);
    return g_test_run();
}
