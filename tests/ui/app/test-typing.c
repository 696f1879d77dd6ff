/* What is typed goes where the designer meant it to, and is never lost. All with animations on. */
#include "ui/harness/harness.h"

#include "cli/spawn.h"
#include "core/project/disk.h"
#include "core/project/names.h"
#include "ui/forms/support.h"
#include "ui/tuning/tuning.h"
#include "ui/widgets/reveal.h"

#include <glib/gstdio.h>

static const char *inside(const char *file) {
    g_autofree char *path = g_build_filename(ed_project_get_path(project()), file, NULL);
    return gui_temp_path(path);
}

static void assert_file_has(const char *path, const char *words) {
    g_autofree char *text = read_text(path);
    assert_contains(text, words);
}

static void save(void) {
    gui_key("ctrl+s");
    GUI_WAIT(!ed_project_is_modified(project()) && !ed_project_is_saving(project()));
}

/* As another program would, and until the editor has it. */
static void replace_on_disk(const char *file, const char *old, const char *new) {
    g_autofree char *text = read_text(inside(file));
    g_autoptr(GString) changed = g_string_new(text);
    g_assert_cmpuint(g_string_replace(changed, old, new, 1), ==, 1);
    const BkDocument *before = bk_source_document(ed_project_get_source(project()), file);
    write_text(inside(file), changed->str);
    GUI_WAIT(bk_source_document(ed_project_get_source(project()), file) != before);
    gui_settle();
}

static GtkWidget *focus(void) {
    return gtk_window_get_focus(gui_window());
}

static void assert_no_field_has_the_keys(void) {
    gui_settle();
    g_assert_false(GTK_IS_EDITABLE(focus()) || GTK_IS_TEXT_VIEW(focus()));
}

/* ---- The page keeps its place ---- */

static void test_source_stays_after_a_rename(void) {
    open_reasons();
    visit("object/sink");
    gui_fill(gui_find("object.id"), "basin\n");
    gui_key("ctrl+2");
    g_assert_true(focus() == gui_find("source_view"));
    gui_key("ctrl+End");
    gui_type("<!-- hi");
    GUI_WAIT(!ed_context_get_subject(gui_context()));
    gui_type(" there -->");
    save();
    assert_file_has(inside("objects/basin.xml"), "<!-- hi there -->");
    g_assert_true(ed_context_get_subject(gui_context()) == node_at("object/basin"));
    g_assert_cmpstr(bk_node_get(ed_project_get_package(project()), "id"), ==, "reasons");
}

static void test_an_interaction_outlasts_half_typed_source(void) {
    open_reasons();
    visit("object/toilet/use");
    gui_key("ctrl+2");
    gui_type("<");
    GUI_WAIT(!ed_context_get_subject(gui_context()));
    gui_key("BackSpace");
    GUI_WAIT(ed_context_get_subject(gui_context()));
    g_assert_true(ed_context_get_subject(gui_context()) == node_at("object/toilet/use"));
    save();
    replace_on_disk("objects/toilet.xml", "<interaction id=\"use\"", "<interaction id=\"visit\"");
    g_assert_true(ed_context_get_subject(gui_context()) == node_at("object/toilet/visit"));
}

static void test_a_field_outlasts_a_change_on_disk(void) {
    open_reasons();
    visit("object/sink");
    gui_fill(gui_find("object.id"), "bin");
    gui_key("Left Left");
    replace_on_disk("objects/sink.xml", "<object ", "<object note=\"theirs\" ");
    gui_type("as\n");
    g_assert_cmpstr(bk_node_get(node_at("object/basin"), "note"), ==, "theirs");

    save();
    gui_click_on("tab:footprint");
    g_assert_no_errno(g_rename(inside("objects/basin.xml"), inside("objects/washing.xml")));
    GUI_WAIT(bk_source_document(ed_project_get_source(project()), "objects/washing.xml"));
    g_assert_true(ed_context_get_subject(gui_context()) == node_at("object/basin"));
    g_assert_true(gtk_widget_has_css_class(gui_find("tab:footprint"), "ed-current"));
}

static void test_no_field_inherits_the_keys(void) {
    open_reasons();
    const BkNode *door = visit("object/toilet/door_open");
    gui_click_on("attribute.id");
    ed_project_remove(project(), door);
    assert_no_field_has_the_keys();

    const BkNode *sink = visit("object/sink");
    gui_key("ctrl+2");
    g_assert_true(GTK_IS_TEXT_VIEW(focus()));
    ed_project_remove(project(), sink);
    assert_no_field_has_the_keys();

    visit("need/energy");
    gui_key("ctrl+2 ctrl+1");
    assert_no_field_has_the_keys();
}

static void test_clicks_work_after_a_picker_is_taken_away(void) {
    open_reasons();
    visit("object/sink");
    gui_click_on("object.extends");
    gui_find_type(NULL, GTK_TYPE_POPOVER);
    replace_on_disk("objects/sink.xml", "<object ", "<object note=\"theirs\" ");
    gui_click_on("library-object-toilet");
    GUI_WAIT(ed_context_get_subject(gui_context()) == node_at("object/toilet"));

    visit("object/toilet/use/graph/close");
    gui_key("a");
    gui_find("chooser");
    replace_on_disk("objects/toilet.xml", "<object ", "<object note=\"theirs\" ");
    gui_click_on("library-object-sink");
    GUI_WAIT(ed_context_get_subject(gui_context()) == node_at("object/sink"));
}

static void test_the_page_may_turn_under_half_typed_source(void) {
    open_reasons();
    visit("object/sink");
    gui_key("ctrl+2");
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(gui_find("source_view")));
    gtk_text_buffer_set_text(buffer, "<object id='sink' note='mine'/>", -1);
    ed_context_set_view(gui_context(), ED_VIEW_FORM);
    gui_find("object.note");
    g_assert_cmpstr(bk_node_get(node_at("object/sink"), "note"), ==, "mine");
}

static void scroll_away_from(GtkWidget *widget) {
    GtkScrollable *viewport = GTK_SCROLLABLE(gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT));
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(viewport), G_MAXINT);
    gui_settle();
    g_assert_false(ed_is_in_sight(widget));
}

static void test_nothing_is_left_floating_or_typed_unseen(void) {
    gui_open("samples/tavern");
    const BkNode *cask = visit("scene/night/cask");
    GtkWidget *picker = gui_find("place.object");
    gui_click(picker);
    GtkWidget *list = gui_find_type(picker, GTK_TYPE_POPOVER);
    scroll_away_from(picker);
    g_assert_false(gtk_widget_get_visible(list));
    gui_key("space");
    g_assert_true(ed_is_in_sight(picker) && !gtk_widget_get_visible(list));

    gui_click_on("place.at");
    gui_key("End");
    scroll_away_from(focus());
    gui_type("0");
    g_assert_true(ed_is_in_sight(focus()));
    g_assert_cmpstr(bk_node_get(cask, "at"), ==, "4 1 -30");

    for (int i = 0; i < 40; i++)
        ed_project_add(project(), cask->parent, NULL, "expect", "that", "true", NULL);
    visit("scene/night/expect");
    gui_fill(gui_find("expect.that"), "wo");
    gui_find("completions");
    scroll_away_from(focus());
    g_assert_null(gui_peek(NULL, "completions"));
    gui_type("r");
    gui_type("l");
    gui_find("completions");
}

static void test_a_page_takes_the_keys_from_the_source(void) {
    open_reasons();
    gui_key("ctrl+2 ctrl+3");
    g_assert_true(focus() == gui_find("dependencies-canvas"));
    gui_key("ctrl+2 ctrl+4");
    g_assert_true(ED_IS_MATRIX(focus()));
}

/* A slider that cannot be painted is a warning, which ends the test. */
static void test_a_long_source_keeps_its_scrollbar(void) {
    gui_open("samples/colony");
    visit("scene/outpost/place");
    gui_key("ctrl+2 ctrl+1");
    gui_fill(gui_find("place.id"), "cot");
    gui_key("ctrl+2 ctrl+End ctrl+1 ctrl+2 ctrl+End");
    GtkWidget *text = gui_find("source_view");
    GtkAdjustment *scroll = gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(gui_find("scrollbar")));
    GUI_WAIT(gtk_adjustment_get_value(scroll) > gtk_widget_get_height(text));
    g_assert_cmpint(gtk_widget_get_height(text), >, gtk_widget_get_height(GTK_WIDGET(gui_window())) / 2);

    GtkWidget *bar = gui_find("scrollbar");
    double middle = gtk_widget_get_width(bar) / 2.0;
    gui_drag(bar, middle, gtk_widget_get_height(bar) - 15, bar, middle, 0);
    GUI_WAIT(gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(text))) == 0);
}

static void count_press(guint *presses) {
    ++*presses;
}

/* Clicks just beside each divider, and then drags it. Returns how many there are. */
static guint click_beside_dividers(GtkWidget *widget) {
    guint dividers = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        dividers += gtk_widget_get_mapped(child) ? click_beside_dividers(child) : 0;
    if (!GTK_IS_PANED(widget))
        return dividers;
    gboolean is_across = gtk_orientable_get_orientation(GTK_ORIENTABLE(widget)) == GTK_ORIENTATION_HORIZONTAL;
    GtkWidget *pane = gtk_paned_get_end_child(GTK_PANED(widget));
    guint presses = 0;
    GtkGesture *click = gtk_gesture_click_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(count_press), &presses);
    gtk_widget_add_controller(pane, GTK_EVENT_CONTROLLER(click));
    gui_click_at(pane, 3, is_across ? gtk_widget_get_height(pane) - 20 : 3);
    gui_key("Escape"); /* whatever that has opened */
    g_assert_cmpuint(presses, ==, 1);
    gtk_widget_remove_controller(pane, GTK_EVENT_CONTROLLER(click));

    int position = gtk_paned_get_position(GTK_PANED(widget));
    int step = position > gtk_widget_get_size(pane, is_across ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL)
                   ? -10
                   : 10;
    gui_drag(pane, is_across ? -2 : 20, is_across ? 20 : -2, pane, is_across ? step - 2 : 20,
             is_across ? 20 : step - 2);
    g_assert_cmpint(ABS(gtk_paned_get_position(GTK_PANED(widget)) - position - step), <=, 2); /* the grip's margin */
    return dividers + 1;
}

static void test_a_divider_leaves_the_clicks_to_its_panes(void) {
    gui_open("tests/cases/reasons");
    show_preview(TRUE);
    gui_resize(1600, 900);
    visit("object/toilet/use");
    g_assert_cmpuint(click_beside_dividers(GTK_WIDGET(gui_window())), ==, 5);
    gui_resize(1280, 720);
}

static void test_undo_can_be_held(void) {
    open_reasons();
    const BkNode *sink = visit("object/sink");
    gui_click_on("object.name");
    gui_type(" a b c d e f g h i j k l m n o p");
    gui_click_on("library-object-toilet");
    while (ed_project_get_undo_label(project()))
        gui_key("ctrl+z");
    for (int i = 0; i < 8; i++)
        g_action_group_activate_action(G_ACTION_GROUP(gui_window()), i < 4 ? "redo" : "undo", NULL);
    g_assert_null(bk_node_get(sink, "name"));
    gui_find("Undone: Change Name");
    gui_close();
}

/* ---- What is being typed is taken ---- */

static void type_into_tuning(const char *text) {
    gui_key("ctrl+4");
    GtkWidget *matrix = gui_find_type(NULL, ED_TYPE_MATRIX);
    graphene_rect_t cell;
    g_assert_true(ed_matrix_locate(ED_MATRIX(matrix), "toilet.use urinate", &cell));
    gui_click_at(matrix, cell.origin.x + 8, cell.origin.y + 8);
    gui_type(text);
}

static void test_saving_takes_what_is_typed(void) {
    open_reasons();
    visit("object/sink");
    gui_fill(gui_find("object.id"), "basin");
    save();
    assert_file_has(inside("objects/basin.xml"), "id=\"basin\"");

    visit("object/toilet/use/graph/close");
    gui_key("n");
    gui_find("prompt");
    gui_type("Mind the door");
    save();
    assert_file_has(inside("objects/toilet.xml"), "Mind the door");

    type_into_tuning("37");
    save();
    assert_file_has(inside("objects/toilet.xml"), "\"37\"");
}

static void test_quitting_asks_about_what_is_typed(void) {
    open_reasons();
    const char *file = inside("objects/toilet.xml");
    type_into_tuning("37");
    gui_key("ctrl+q");
    gui_click_on("Save");
    GUI_WAIT(!gui_window());
    assert_file_has(file, "\"37\"");

    open_reasons();
    visit("object/sink");
    gui_fill(gui_find("object.id"), "basin");
    gui_key("ctrl+q");
    gui_click_on("Discard");
    GUI_WAIT(!gui_window());
}

static void test_what_is_refused_is_not_dropped_unasked(void) {
    open_reasons();
    visit("object/sink");
    gui_fill(gui_find("object.id"), "toilet");
    gui_key("ctrl+s");
    gui_find("What you are typing is not valid yet*");
    gui_key("ctrl+shift+e");
    g_assert_true(gui_top_window() == gui_window());
    gui_key("ctrl+q");
    gui_find("Leave It Unfinished?");
    gui_picture("unfinished");
    gui_click_on("Cancel");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gui_find("object.id"))), ==, "toilet");
    gui_key("ctrl+q");
    gui_click_on("Leave It");
    GUI_WAIT(!gui_window());
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    gui_set_animations(TRUE);
    g_test_add_func("/place/source-stays-after-a-rename", test_source_stays_after_a_rename);
    g_test_add_func("/place/an-interaction-outlasts-half-typed-source", test_an_interaction_outlasts_half_typed_source);
    g_test_add_func("/place/a-field-outlasts-a-change-on-disk", test_a_field_outlasts_a_change_on_disk);
    g_test_add_func("/place/no-field-inherits-the-keys", test_no_field_inherits_the_keys);
    g_test_add_func("/place/clicks-work-after-a-picker-is-taken-away", test_clicks_work_after_a_picker_is_taken_away);
    g_test_add_func("/place/the-page-may-turn-under-half-typed-source", test_the_page_may_turn_under_half_typed_source);
    g_test_add_func("/place/nothing-is-left-floating-or-typed-unseen", test_nothing_is_left_floating_or_typed_unseen);
    g_test_add_func("/place/a-page-takes-the-keys-from-the-source", test_a_page_takes_the_keys_from_the_source);
    g_test_add_func("/place/a-long-source-keeps-its-scrollbar", test_a_long_source_keeps_its_scrollbar);
    g_test_add_func("/place/a-divider-leaves-the-clicks-to-its-panes", test_a_divider_leaves_the_clicks_to_its_panes);
    g_test_add_func("/undo/can-be-held", test_undo_can_be_held);
    g_test_add_func("/typed/saving-takes-it", test_saving_takes_what_is_typed);
    g_test_add_func("/typed/quitting-asks-about-it", test_quitting_asks_about_what_is_typed);
    g_test_add_func("/typed/what-is-refused-is-not-dropped-unasked", test_what_is_refused_is_not_dropped_unasked);
    return gui_run();
}
