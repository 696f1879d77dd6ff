/* What the tests of the definition pages share. */
#include "ui/forms/support.h"

#include "core/testing/scene_test.h"

EdProject *project(void) {
    return ed_context_get_project(gui_context());
}

void show_preview(gboolean shown) {
    g_action_group_change_action_state(G_ACTION_GROUP(gui_window()), "show-preview", g_variant_new_boolean(shown));
    gui_settle();
}

void open_without_preview(EdProject *opened) {
    gui_open_project(opened);
    show_preview(FALSE);
}

void open_reasons(void) {
    gui_open("tests/cases/reasons");
    show_preview(FALSE);
}

BkNode *node_at(const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    BkNode *node = ed_project_find(project(), bk_kind_named(steps[0], BK_KIND_NONE), steps[1]);
    for (char **step = steps + 2; node && *step; step++) {
        BkNode *by_id = bk_node_find(node, NULL, *step);
        node = by_id ? by_id : bk_node_first(node, *step);
    }
    if (!node)
        g_error("There is no %s", path);
    return node;
}

BkNode *visit(const char *path) {
    BkNode *node = node_at(path);
    ed_context_reveal(gui_context(), node, NULL);
    gui_settle();
    return node;
}

void assert_no_errors(void) {
    const BkProblems *problems = ed_project_get_problems(project());
    for (guint i = 0; i < problems->list.count; i++)
        if (problems->list.items[i].diagnostic.is_error)
            g_error("%s: %s", problems->list.items[i].diagnostic.file, problems->list.items[i].diagnostic.message);
}

BkNode *create_definition(const char *element, const char *name) {
    const BkNode *before = ed_context_get_definition(gui_context());
    g_autofree char *entry = g_strdup_printf("%c%s…", g_ascii_toupper(*element), element + 1);
    gui_click_on("Add to Library");
    gui_click_on(g_str_equal(element, "graph") ? "Shared Graph…" : entry);
    gui_fill(gui_find("name_entry"), name);
    gui_key("Return");
    GUI_WAIT(ed_context_get_definition(gui_context()) != before);
    return ed_context_get_definition(gui_context());
}

void pick(GtkWidget *picker, const char *typed) {
    gui_click(picker);
    gui_find_type(picker, GTK_TYPE_POPOVER);
    gui_type(typed);
    gui_key("Return");
}

BkNode *add_node(const char *typed) {
    const BkNode *before = ed_context_get_selected(gui_context());
    gtk_widget_grab_focus(gui_find("graph-canvas"));
    gui_key("a");
    gui_find("chooser");
    gui_type(typed);
    gui_key("Return");
    GUI_WAIT(ed_context_get_selected(gui_context()) != before);
    return ed_context_get_selected(gui_context());
}

void add_named(const char *element, const char *typed) {
    g_autofree char *button = g_strconcat("add-", element, NULL);
    pick(gui_find(button), typed);
}

void fill_field(const char *field, const char *text) {
    gui_fill(gui_find(field), text);
}

void add_expectation(const char *after, const char *that) {
    gui_click_on("add-expect");
    gui_type(that);
    gui_key("Escape shift+Tab");
    gui_type(after);
}

void assert_passes_its_scene(const char *path, const char *scene, guint expectations) {
    BkLibrary *library = bk_library_create(NULL);
    g_assert_cmpint(bk_library_add_file(library, path), ==, BK_OK);
    g_assert_cmpint(bk_library_link(library), ==, BK_OK);
    g_autoptr(EdSceneResult) result = ed_scene_test(library, scene, NULL);
    g_assert_cmpstr(result->error, ==, NULL);
    g_assert_cmpuint(result->expectation_count, ==, expectations);
    for (guint i = 0; i < result->expectation_count; i++)
        g_assert_cmpstr(result->expectations[i].values, ==, NULL);
    g_assert_true(result->passed);
    bk_library_destroy(library);
}
