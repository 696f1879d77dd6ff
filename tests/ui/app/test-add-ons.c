/* The window and other packages: the one that an add-on requires, and the one that Ship replaces. */
#include "cli/spawn.h"
#include "core/project/names.h"
#include "ui/harness/harness.h"

static EdProject *copy_of(const char *package, const char *name) {
    g_autoptr(EdProject) project = ed_project_open(gui_source_path(package), NULL, NULL);
    g_assert_true(ed_project_save_as(project, gui_temp_path(name), NULL));
    return ed_project_open(gui_temp_path(name), NULL, NULL);
}

static void test_add_on_follows_its_base(void) {
    g_autoptr(EdProject) base = copy_of("tests/cases/reasons", "base");
    EdProject *project = ed_context_get_project(gui_open_project(copy_of("tests/cases/addon", "add-on")));
    gui_click_on("library-object-sink");
    ed_project_set(base, ed_project_find(base, BK_KIND_OBJECT, "sink"), "name", "Marble basin");
    g_assert_true(ed_rename(base, ed_project_find(base, BK_KIND_REASON, "urinate"), "pee", NULL));
    g_assert_true(ed_project_save(base, NULL));

    gui_find("A required package has renamed “urinate” to “pee”.");
    gui_find("Marble basin");
    g_assert_true(ed_context_get_subject(gui_context()) == ed_project_find(project, BK_KIND_OBJECT, "sink"));
    g_assert_cmpuint(ed_project_get_problems(project)->errors, >, 0);
    gui_picture("follow");
    gui_click_on("Follow");
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);
    g_assert_null(gui_peek(NULL, "Follow"));
    gui_key("ctrl+z");
    gui_find("Follow");
}

static void test_ship_names_vanished_ids(void) {
    g_autoptr(EdProject) shipped = copy_of("tests/packages/diner", "diner.beckon");
    EdProject *project = ed_context_get_project(gui_open_project(copy_of("tests/packages/diner", "diner")));
    const BkNode *counter = ed_project_find(project, BK_KIND_OBJECT, "counter");
    ed_project_set(project, bk_node_find(counter, "attribute", "price"), "id", "cost");
    gui_click_on("Ship…");
    gui_find("1 passed, 0 failed");
    gui_find("Saves lose the attribute 'counter.price'");
    g_assert_null(gui_peek(NULL, "Nothing stands in the way"));
    gui_picture("ship-vanished");
    gui_click_on("Write Package");
    gui_find("Shipped to *");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/add-ons/follow-their-base", test_add_on_follows_its_base);
    g_test_add_func("/ship/names-vanished-ids", test_ship_names_vanished_ids);
    return gui_run();
}
