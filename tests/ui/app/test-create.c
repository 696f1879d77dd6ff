/* New packages and definitions work as they come. This needs the editor's resources, but no display. */
#include "core/project/common.h"
#include "ui/app/create.h"

static BkNode *create(EdProject *project, BkKindId kind, const char *template, const char *name) {
    g_autofree char *id = ed_id_for_new(project, kind, NULL, name, NULL);
    g_assert_nonnull(id);
    return ed_create_definition(project, kind, template, id, name);
}

static void test_templates_work_in_an_empty_package(void) {
    g_autoptr(GArray) templates = ed_templates_list();
    g_assert_cmpuint(templates->len, ==, 14);
    for (guint i = 0; i < templates->len; i++) {
        const EdTemplate *template = &g_array_index(templates, EdTemplate, i);
        g_autoptr(EdProject) project = ed_create_package("Empty", FALSE);
        g_autoptr(EdFiles) before = ed_project_copy_files(project);
        g_assert_cmpuint(g_hash_table_size(before), ==, 1);
        create(project, template->kind, template->id, "First");
        assert_no_errors(project);
        create(project, template->kind, template->id, "Second");
        assert_no_errors(project);
        ed_project_undo(project);
        ed_project_undo(project);
        assert_project_is(project, before);
    }
}

static void test_blank_definitions_have_no_errors(void) {
    g_autoptr(EdProject) project = ed_create_package("Empty", FALSE);
    for (BkKindId kind = BK_KIND_NEED; kind <= BK_KIND_SCENE; kind++) {
        g_autofree char *name = g_strconcat("My ", bk_kind(kind)->title, NULL);
        g_assert_cmpint(bk_kind_of(create(project, kind, NULL, name)), ==, kind);
        assert_no_errors(project);
    }
}

/* Two designers who add different things must never be handed the same id, whatever script they write in. */
static void test_different_names_get_different_ids(void) {
    g_autoptr(EdProject) project = ed_create_package("Empty", FALSE);
    g_autofree char *chair = ed_id_for_new(project, BK_KIND_OBJECT, NULL, "椅子", NULL);
    g_autofree char *table = ed_id_for_new(project, BK_KIND_OBJECT, NULL, "机", NULL);
    g_assert_true(ed_id_is_valid(chair) && ed_id_is_valid(table));
    g_assert_cmpstr(chair, !=, table);
}

static void test_a_copy_has_its_own_past(void) {
    g_autoptr(EdProject) project = open_shipped("samples/house_garden");
    const BkNode *copy = ed_create_copy(project, find(project, BK_KIND_OBJECT, "armchair"), "deck_chair", "Deck chair");
    g_assert_true(ed_project_can_edit(project, copy));
    assert_no_errors(project);
    ed_project_set(project, copy, "was", "old_chair");
    g_assert_null(bk_node_get(ed_create_copy(project, copy, "stool", "Stool"), "was"));
    assert_no_errors(project);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/create/templates-work-in-an-empty-package", test_templates_work_in_an_empty_package);
    g_test_add_func("/create/blank-definitions-have-no-errors", test_blank_definitions_have_no_errors);
    g_test_add_func("/create/different-names-get-different-ids", test_different_names_get_different_ids);
    g_test_add_func("/create/a-copy-has-its-own-past", test_a_copy_has_its_own_past);
    return g_test_run();
}
