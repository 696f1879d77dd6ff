/* A large package is checked in the background, and says the same as if it were not. */
#include "core/project/project.h"

enum { OBJECTS = 1500 };

static EdProject *large_project(void) {
    EdProject *project = ed_project_new("large");
    ed_project_begin(project, "Fill", NULL);
    for (int i = 0; i < OBJECTS; i++) {
        g_autofree char *path = g_strdup_printf("o%d.xml", i);
        g_autofree char *xml =
            g_strdup_printf("<object id='o%d'><attribute id='wear' type='number'/>"
                            "<interaction id='use' when='object.wear > 1'><graph/></interaction></object>",
                            i);
        ed_project_set_document(project, path, xml, strlen(xml));
    }
    ed_project_end(project);
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);
    g_assert_true(ed_project_is_large(project));
    return project;
}

static const BkNode *first_interaction(EdProject *project) {
    return bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "o0"), "interaction");
}

static void note_errors(EdProject *project, guint *errors) {
    *errors = ed_project_get_problems(project)->errors;
}

static void await_check(EdProject *project) {
    while (ed_project_is_checking(project))
        g_main_context_iteration(NULL, TRUE);
}

/* Edits and questions come before the worker starts, while it runs and after it has ended. */
static void test_the_last_edit_is_what_is_announced(void) {
    g_autoptr(EdProject) project = large_project();
    const BkNode *use = first_interaction(project);
    guint announced = G_MAXUINT;
    g_signal_connect(project, "checked", G_CALLBACK(note_errors), &announced);
    for (guint round = 0; round < 24; round++) {
        guint errors = round % 2;
        ed_project_set(project, use, "when", errors ? "object.waer > 1" : "object.wear > 2");
        if (round % 5 > 0)
            g_main_context_iteration(NULL, TRUE);
        if (round % 4 == 1)
            g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, errors);
        if (round % 3 == 0) {
            await_check(project);
            g_assert_cmpuint(announced, ==, errors);
        }
    }
    g_main_context_iteration(NULL, TRUE); /* and the project goes while it is being checked */
}

static void test_a_peek_waits_only_for_a_new_shape(void) {
    g_autoptr(EdProject) project = large_project();
    const BkNode *use = first_interaction(project);
    uint32_t names = ed_project_get_model(project)->references.count;
    ed_project_set(project, use, "when", "true");
    g_assert_cmpuint(ed_project_peek_model(project)->references.count, ==, names);
    g_assert_cmpuint(ed_project_get_model(project)->references.count, ==, names - 1);
    ed_project_set(project, use->parent, "id", "renamed");
    g_assert_nonnull(bk_model_find(ed_project_peek_model(project), BK_KIND_OBJECT, "renamed"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checking/the-last-edit-is-what-is-announced", test_the_last_edit_is_what_is_announced);
    g_test_add_func("/checking/a-peek-waits-only-for-a-new-shape", test_a_peek_waits_only_for_a_new_shape);
    return g_test_run();
}
