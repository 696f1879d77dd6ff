/* The library, and the dialogs that add, rename, copy and delete. */
#include "ui/harness/harness.h"

#include "core/project/names.h"
#include "ui/app/library.h"
#include "ui/widgets/widgets.h"

#define REASONS "tests/cases/reasons"

static const char *subject_id(void) {
    return bk_node_get(ed_context_get_subject(gui_context()), "id");
}

static EdProject *open_reasons(void) {
    return ed_context_get_project(gui_open(REASONS));
}

static void go_to(const char *text) {
    gui_key("ctrl+p");
    gui_find("Go to anything");
    gui_type(text);
    gui_picture("go-to");
    gui_key("Return");
}

static void test_click_opens_and_history_returns(void) {
    gui_open("samples/house");
    gui_click_on("library-object-armchair");
    g_assert_cmpstr(subject_id(), ==, "armchair");
    gui_picture("library");
    gui_key("Down");
    g_assert_cmpstr(subject_id(), !=, "armchair");
    gui_key("alt+Left");
    g_assert_cmpstr(subject_id(), ==, "armchair");
    gui_click_on("Tuning");
    g_assert_cmpint(ed_context_get_view(gui_context()), ==, ED_VIEW_TUNING);
    gui_click_on("Back");
    g_assert_cmpint(ed_context_get_view(gui_context()), ==, ED_VIEW_FORM);
    gui_key("alt+Right");
    g_assert_cmpint(ed_context_get_view(gui_context()), ==, ED_VIEW_TUNING);
}

static void test_headings_fold_and_filter_narrows(void) {
    open_reasons();
    gui_click_on("Objects");
    g_assert_null(gui_peek(NULL, "library-object-toilet"));
    gui_fill(gui_find("Filter"), "BLAD");
    gui_find("library-need-bladder");
    g_assert_null(gui_peek(NULL, "library-need-energy"));
    gui_key("Return");
    g_assert_cmpstr(subject_id(), ==, "bladder");
    gui_fill(gui_find("Filter"), "zzz");
    gui_find("Nothing matches");
}

static void test_go_to_finds_parts(void) {
    open_reasons();
    go_to("wash h");
    g_assert_cmpstr(subject_id(), ==, "wash_hands");
    go_to("door_open");
    g_assert_cmpstr(subject_id(), ==, "toilet");
    g_assert_cmpstr(bk_node_get(ed_context_get_selected(gui_context()), "id"), ==, "door_open");
}

static void test_go_to_is_as_in_a_code_editor(void) {
    EdProject *project = open_reasons();
    go_to("toilet nap");
    g_assert_cmpstr(subject_id(), ==, "nap");
    g_assert_true(ed_holds_focus(gui_find("page")));

    gui_key("ctrl+p");
    gui_type("zzz");
    gui_find("Nothing matches");
    gui_key("Escape");
    g_assert_true(ed_holds_focus(gui_find("page")));

    gui_key("ctrl+p");
    gui_type("bed");
    gui_glide(gui_find("Red bed"), 5, 5);
    gui_key("Return");
    g_assert_true(ed_context_get_subject(gui_context()) == ed_project_find(project, BK_KIND_OBJECT, "bed"));
    gui_key("ctrl+p");
    gui_type("bed");
    gui_click_on("Red bed");
    g_assert_cmpstr(subject_id(), ==, "red_bed");
    go_to("package");
    g_assert_true(ed_context_get_subject(gui_context()) == ed_project_get_package(project));
}

static void test_duplicating_nothing_opens_nothing(void) {
    open_reasons();
    guint windows = g_list_model_get_n_items(gtk_window_get_toplevels());
    gui_key("ctrl+shift+d");
    g_assert_cmpuint(g_list_model_get_n_items(gtk_window_get_toplevels()), ==, windows);
}

static void test_numbers_sort_by_value(void) {
    EdProject *project = ed_context_get_project(gui_open_project(ed_project_new("test")));
    static const char *const names[] = {"thing 1999", "Thing 2", "Thing 10", "Urn"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *id = ed_id_from_name(names[i], NULL);
        ed_project_set(project, ed_project_add_definition(project, "object", id), "name", names[i]);
    }
    gui_click_on("library-object-thing_2");
    for (const char *const *id = (const char *const[]){"thing_10", "thing_1999", "urn", NULL}; *id; id++) {
        gui_key("Down");
        g_assert_cmpstr(subject_id(), ==, *id);
    }
    gui_click_on("object.extends");
    g_assert_true(gtk_widget_get_next_sibling(gui_find("pick:thing_2")) == gui_find("pick:thing_10"));
}

static gboolean shows_backtick(GtkWidget *widget) {
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_mapped(child) && shows_backtick(child))
            return TRUE;
    return GTK_IS_LABEL(widget) && strchr(gtk_label_get_text(GTK_LABEL(widget)), '`');
}

static void test_problems_show_code_without_backticks(void) {
    EdProject *project = open_reasons();
    const BkNode *toilet = ed_project_find(project, BK_KIND_OBJECT, "toilet");
    const BkNode *node = ed_project_add(project, bk_node_first(bk_node_first(toilet, "interaction"), "graph"), NULL,
                                        "satisfy", "id", "more", "amount", "5", NULL);
    g_assert_nonnull(strchr(ed_project_find_problem_within(project, toilet)->diagnostic.message, '`'));
    ed_context_reveal(gui_context(), node, NULL);
    for (const char *const *keys = (const char *const[]){"ctrl+1", "ctrl+shift+m", "ctrl+2", NULL}; *keys; keys++) {
        gui_key(*keys);
        g_assert_false(shows_backtick(GTK_WIDGET(gui_window())));
    }
}

static void test_adds_from_a_template(void) {
    EdProject *project = ed_context_get_project(gui_open_project(ed_project_new("test")));
    gui_key("ctrl+n");
    gui_click_on("Dispenser");
    gui_type("Snack <&> Bar");
    gui_find("Its id will be “snack_bar”");
    gui_picture("new-object");
    gui_key("Return");
    g_assert_cmpstr(subject_id(), ==, "snack_bar");
    gui_find_in(gui_find_type(NULL, ED_TYPE_LIBRARY), "Snack <&> Bar");
    g_assert_nonnull(ed_project_find(project, BK_KIND_NEED, "hunger"));
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);

    gui_click_on("New Object");
    gui_find("name_entry");
    gui_type("snack bar\n");
    gui_find("The object “snack_bar” exists already");
    gui_key("Escape");
    gui_key("ctrl+z");
    g_assert_cmpuint(ed_project_get_source(project)->documents.count, ==, 1);
    g_assert_cmpstr(subject_id(), ==, "test");
}

static void test_renames_everywhere(void) {
    EdProject *project = open_reasons();
    go_to("bladder");
    gui_key("F2");
    gui_find("name_entry");
    gui_type("Energy");
    gui_find("The need “energy” exists already");
    gui_fill(gui_find("name_entry"), "Full bladder");
    gui_picture("rename");
    gui_key("Return");
    g_assert_cmpstr(subject_id(), ==, "full_bladder");
    gui_find("library-need-full_bladder");
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);
}

static void test_duplicates(void) {
    EdProject *project = open_reasons();
    gui_right_click(gui_find("library-object-toilet"));
    gui_picture("row-menu");
    gui_click_on("Duplicate…");
    gui_find("name_entry");
    gui_type("Outhouse\n");
    g_assert_cmpstr(subject_id(), ==, "outhouse");
    g_assert_nonnull(bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "outhouse"), "interaction"));
    g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);

    gui_click_on("library-object-outhouse");
    gui_key("Delete");
    g_assert_null(ed_project_find(project, BK_KIND_OBJECT, "outhouse"));
    gui_click_on("Undo");
    g_assert_nonnull(ed_project_find(project, BK_KIND_OBJECT, "outhouse"));
}

static void test_deleting_lists_the_users_first(void) {
    EdProject *project = open_reasons();
    go_to("wash_hands");
    gui_click_on("Rename, Duplicate or Delete");
    gui_click_on("Delete");
    gui_find("Toilet › *");
    gui_find("Sink › *");
    gui_picture("delete");
    gui_click_on("Cancel");
    g_assert_nonnull(ed_project_find(project, BK_KIND_REASON, "wash_hands"));

    gui_click_on("library-reason-wash_hands");
    gui_key("Delete");
    gui_click_on("Delete Anyway");
    g_assert_null(ed_project_find(project, BK_KIND_REASON, "wash_hands"));
    gui_find_in(gui_find("library-object-sink"), "Has errors");
}

static void test_problem_leads_to_its_place(void) {
    EdProject *project = open_reasons();
    const BkNode *serve =
        bk_node_first(bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "sink"), "interaction"), "serve");
    ed_project_set(project, serve, "reason", "wash_feet");
    gui_click_on("1 error, *");
    gui_picture("problems");
    gui_click(gui_find_in(gui_find("panel"), "Sink › *"));
    g_assert_true(ed_context_get_subject(gui_context()) == serve->parent);
    g_assert_true(ed_context_get_selected(gui_context()) == serve);
}

static void test_lists_uses(void) {
    open_reasons();
    go_to("wash_hands");
    gui_key("shift+F12");
    gui_picture("uses");
    gui_click(gui_find_in(gui_find("panel"), "Toilet › *"));
    g_assert_cmpstr(ed_context_get_selected(gui_context())->name, ==, "then");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/library/click-opens-and-history-returns", test_click_opens_and_history_returns);
    g_test_add_func("/library/headings-fold-and-filter-narrows", test_headings_fold_and_filter_narrows);
    g_test_add_func("/library/go-to-finds-parts", test_go_to_finds_parts);
    g_test_add_func("/library/go-to-is-as-in-a-code-editor", test_go_to_is_as_in_a_code_editor);
    g_test_add_func("/library/duplicating-nothing-opens-nothing", test_duplicating_nothing_opens_nothing);
    g_test_add_func("/library/numbers-sort-by-value", test_numbers_sort_by_value);
    g_test_add_func("/library/problems-show-code-without-backticks", test_problems_show_code_without_backticks);
    g_test_add_func("/library/adds-from-a-template", test_adds_from_a_template);
    g_test_add_func("/library/renames-everywhere", test_renames_everywhere);
    g_test_add_func("/library/duplicates", test_duplicates);
    g_test_add_func("/library/deleting-lists-the-users-first", test_deleting_lists_the_users_first);
    g_test_add_func("/library/problem-leads-to-its-place", test_problem_leads_to_its_place);
    g_test_add_func("/library/lists-uses", test_lists_uses);
    return gui_run();
}
