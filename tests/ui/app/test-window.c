/* The window: welcome, source, saving, closing, changes on disk, add-ons and shipping. */
#include "ui/harness/harness.h"

#include "cli/spawn.h"
#include "core/project/disk.h"
#include "core/project/names.h"
#include "ui/app/window.h"
#include "ui/tuning/tuning.h"

#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>

#define REASONS "tests/cases/reasons"

static EdProject *project(void) {
    return ed_context_get_project(gui_context());
}

static BkNode *need(const char *id) {
    return ed_project_find(project(), BK_KIND_NEED, id);
}

static const char *note_of(const char *id) {
    return need(id) ? bk_node_get(need(id), "note") : NULL;
}

static const char *inside(const char *file) {
    g_autofree char *path = g_build_filename(ed_project_get_path(project()), file, NULL);
    return gui_temp_path(path);
}

static void assert_file_has(const char *path, const char *words) {
    g_autofree char *text = read_text(path);
    assert_contains(text, words);
}

static void wait_until_saved(void) {
    GUI_WAIT(!ed_project_is_modified(project()) && !ed_project_is_saving(project()));
}

/* ---- Welcome ---- */

static void test_a_sample_opens_as_a_copy(void) {
    gui_open_welcome();
    gui_find("Colony");
    gui_picture("welcome");
    gui_click_on("House");
    GUI_WAIT(gui_context());
    g_assert_null(ed_project_get_path(project()));
    gui_find("library-object-armchair");

    gui_expect_chooser();
    gui_key("ctrl+s");
    gui_choose_file(gui_temp_path("my house"));
    GUI_WAIT(ed_project_get_path(project()));
    g_assert_cmpstr(ed_project_get_path(project()), ==, gui_temp_path("my house.beckon"));

    gui_key("ctrl+w");
    gui_click_on("my house.beckon");
    GUI_WAIT(gui_context());
    g_assert_cmpstr(ed_project_get_path(project()), ==, gui_temp_path("my house.beckon"));
}

static void test_an_installed_sample_is_never_written(void) {
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "beckon", "samples", "house_garden", NULL);
    ed_window_open(ED_WINDOW(gui_open_welcome()), path, NULL);
    GUI_WAIT(gui_context());
    g_assert_null(ed_project_get_path(project()));
    g_assert_cmpuint(ed_project_get_problems(project())->errors, ==, 0);
}

static void test_a_bad_file_says_why(void) {
    write_text(gui_temp_path("junk.beckon"), "This is no package.");
    ed_window_open(ED_WINDOW(gui_open_welcome()), gui_temp_path("junk.beckon"), NULL);
    gui_find("Could Not Open the Package");
    gui_picture("bad-file");
    gui_click_on("Close");
    gui_find("Samples");
    assert_file_has(gui_temp_path("junk.beckon"), "This is no package.");
}

static void test_shortcuts_and_about_open(void) {
    gui_resize(1920, 1080);
    gui_open_welcome();
    gui_key("ctrl+question");
    gui_find("Go to anything");
    gui_picture("shortcuts");
    gui_key("Escape");
    gui_click_on("Main Menu");
    gui_click_on("About Beckon");
    gui_find(BECKON_VERSION);
    gui_close();
    gui_resize(1280, 720);
}

static void test_every_page_fits_a_small_screen(void) {
    gui_open("samples/house");
    gui_key("ctrl+shift+m");
    for (BkKindId kind = BK_KIND_PACKAGE; kind <= BK_KIND_SCENE; kind++) {
        const BkModel *model = ed_project_get_model(project());
        uint32_t i = 0;
        while (i < model->definitions.count && model->definitions.items[i]->kind != kind)
            i++;
        if (i < model->definitions.count)
            ed_context_reveal(gui_context(), model->definitions.items[i]->node, NULL);
        gui_resize(1280, 720);
    }
    ed_context_reveal(gui_context(), bk_node_first(ed_project_find(project(), BK_KIND_OBJECT, "toilet"), "interaction"),
                      NULL);
    for (EdView view = ED_VIEW_FORM; view <= ED_VIEW_TUNING; view++) {
        ed_context_set_view(gui_context(), view);
        gui_resize(1280, 720);
        g_autofree char *name = g_strdup_printf("view-%d", view);
        gui_picture(name);
    }
}

/* Slanted text is left out. */
static void list_text_boxes(GskRenderNode *node, float x, float y, GArray *boxes) {
    GskRenderNodeType type = gsk_render_node_get_node_type(node);
    GskTransform *transform = type == GSK_TRANSFORM_NODE ? gsk_transform_node_get_transform(node) : NULL;
    if (type == GSK_TEXT_NODE) {
        graphene_rect_t box;
        gsk_render_node_get_bounds(node, &box);
        graphene_rect_inset(graphene_rect_offset(&box, x, y), 2, 2);
        g_array_append_val(boxes, box);
    } else if (type == GSK_CLIP_NODE) {
        list_text_boxes(gsk_clip_node_get_child(node), x, y, boxes);
    } else if (type == GSK_CONTAINER_NODE) {
        for (guint i = 0; i < gsk_container_node_get_n_children(node); i++)
            list_text_boxes(gsk_container_node_get_child(node, i), x, y, boxes);
    } else if (transform && gsk_transform_get_category(transform) >= GSK_TRANSFORM_CATEGORY_2D_TRANSLATE) {
        float dx, dy;
        gsk_transform_to_translate(transform, &dx, &dy);
        list_text_boxes(gsk_transform_node_get_child(node), x + dx, y + dy, boxes);
    }
}

static void test_right_to_left_names_do_not_overprint(void) {
    gui_open(REASONS);
    const BkNode *toilet = ed_project_find(project(), BK_KIND_OBJECT, "toilet");
    ed_project_set(project(), toilet, "name", "אסלה");
    ed_project_set(project(), bk_node_first(toilet, "interaction"), "name", "Use it and then wash");
    gui_key("ctrl+4");
    GtkWidget *matrix = gui_find_type(NULL, ED_TYPE_MATRIX);
    gui_picture("right-to-left");
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(matrix)->snapshot(matrix, snapshot);
    GskRenderNode *picture = gtk_snapshot_free_to_node(snapshot);
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
    list_text_boxes(picture, 0, 0, boxes);
    gsk_render_node_unref(picture);
    g_assert_cmpuint(boxes->len, >, 20);
    for (guint i = 0; i < boxes->len; i++)
        for (guint j = 0; j < i; j++)
            g_assert_false(graphene_rect_intersection(&g_array_index(boxes, graphene_rect_t, i),
                                                      &g_array_index(boxes, graphene_rect_t, j), NULL));
}

static void test_the_preview_hides_and_grows(void) {
    gui_open(REASONS);
    int width = gtk_widget_get_width(gui_find("preview-pane"));
    gui_click_on("Show Preview");
    g_assert_null(gui_peek(NULL, "preview-pane"));
    gui_click_on("Enlarge Preview");
    g_assert_cmpint(gtk_widget_get_width(gui_find("preview-pane")), >, 1000);
    gui_click_on("library-object-sink");
    gui_find("page");
    GUI_WAIT(gtk_widget_get_width(gui_find("preview-pane")) == width);
}

/* ---- Source ---- */

static char *source_text(void) {
    char *text;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(gui_find("source_view"))), "text", &text, NULL);
    return text;
}

static void assert_source_has(const char *words) {
    g_autofree char *text = source_text();
    assert_contains(text, words);
}

static void test_source_keeps_in_step(void) {
    gui_open(REASONS);
    ed_context_reveal(gui_context(), need("energy"), NULL);
    gui_click_on("Source");
    ed_project_set(project(), need("energy"), "name", "Pep");
    assert_source_has("name=\"Pep\"");

    gui_click_on("source_view");
    gui_key("ctrl+Home End Left Left");
    gui_type(" note=\"half");
    GUI_WAIT(!need("energy"));
    gui_find("Line *");
    gui_picture("source-broken");
    gui_type("\"");
    GUI_WAIT(g_strcmp0(note_of("energy"), "half") == 0);
    g_assert_true(ed_context_get_subject(gui_context()) == need("energy"));

    gui_type(" max=\"90\"");
    gui_key("ctrl+s");
    wait_until_saved();
    assert_file_has(inside("needs/energy.xml"), "note=\"half\" max=\"90\"");
    gui_key("ctrl+z");
    g_assert_null(bk_node_get(need("energy"), "max"));
    g_autofree char *shown = source_text();
    g_autofree char *held = ed_document_text(need("energy")->document);
    g_assert_cmpstr(shown, ==, held);
}

static void test_source_opens_at_the_selection(void) {
    gui_open(REASONS);
    const BkNode *toilet = ed_project_find(project(), BK_KIND_OBJECT, "toilet");
    const BkNode *slot = bk_node_first(toilet, "slot");
    ed_context_reveal(gui_context(), slot, NULL);
    gui_key("ctrl+2");
    GtkTextView *view = GTK_TEXT_VIEW(gui_find("source_view"));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(gtk_text_view_get_buffer(view), &cursor,
                                     gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)));
    g_assert_cmpint(gtk_text_iter_get_line(&cursor) + 1, ==, (int)slot->line);
    gui_settle();
    gui_picture("source");
    g_assert_cmpfloat(gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view))), <, 10);
}

static void test_a_broken_file_opens_as_source(void) {
    gui_open(REASONS);
    ed_project_set_document(project(), "objects/sink.xml", "<object id=\"sink\">\n<slot>\n</object>", 35);
    gui_click_on("sink.xml");
    assert_source_has("<slot>");
    gui_find("Line 3: *");
}

/* ---- Closing ---- */

static void test_closing_asks_about_changes(void) {
    gui_open(REASONS);
    const char *file = inside("needs/energy.xml");
    ed_project_set(project(), need("energy"), "note", "precious");
    g_assert_true(g_str_has_prefix(gtk_window_get_title(gui_window()), "•"));
    gui_key("ctrl+q");
    gui_click_on("Cancel");
    g_assert_cmpstr(note_of("energy"), ==, "precious");
    gui_key("ctrl+q");
    gui_click_on("Save");
    GUI_WAIT(!gui_window());
    assert_file_has(file, "precious");
}

static void test_discarding_leaves_no_draft(void) {
    gui_open(REASONS);
    ed_project_set(project(), need("energy"), "note", "worthless");
    ed_window_write_draft(ED_WINDOW(gui_window()));
    gui_key("ctrl+w");
    gui_click_on("Discard");
    gui_find("Samples");
    g_assert_null(gui_peek(NULL, "Unsaved Work"));
}

/* ---- Changes on disk ---- */

static void test_a_change_on_disk_is_loaded_once_whole(void) {
    gui_open(REASONS);
    write_text(inside("needs/energy.xml"), "<need id=\"energy\" note=\"the");
    gui_find("needs/energy.xml was changed on disk, and*");
    g_assert_nonnull(need("energy"));
    write_text(inside("needs/energy.xml"), "<need id=\"energy\" note=\"theirs\"/>");
    GUI_WAIT(g_strcmp0(note_of("energy"), "theirs") == 0);
    g_assert_false(ed_project_is_modified(project()));
    g_assert_null(gui_peek(NULL, "Keep Mine"));
}

static void test_a_conflict_is_never_overwritten_unasked(void) {
    gui_open(REASONS);
    ed_project_set(project(), need("energy"), "note", "mine");
    write_text(inside("needs/energy.xml"), "<need id=\"energy\" note=\"theirs\"/>");
    gui_find("needs/energy.xml was changed both here and on disk.");
    gui_key("ctrl+s");
    gui_find("The package was not saved");
    gui_picture("conflict");
    assert_file_has(inside("needs/energy.xml"), "theirs");
    gui_click_on("Keep Mine");
    GUI_WAIT(!gui_peek(NULL, "Keep Mine"));
    gui_key("ctrl+s");
    wait_until_saved();
    assert_file_has(inside("needs/energy.xml"), "mine");
}

static void test_a_conflict_says_who_deleted(void) {
    gui_open(REASONS);
    ed_project_set(project(), need("energy"), "note", "mine");
    g_assert_no_errno(g_remove(inside("needs/energy.xml")));
    gui_find("needs/energy.xml was changed here, and deleted on disk.");
    write_text(inside("needs/energy.xml"), "<need id=\"energy\" note=\"theirs\"/>");
    ed_project_remove(project(), need("energy"));
    gui_find("needs/energy.xml was deleted or renamed here, and changed on disk.");
}

/* ---- Add-ons ---- */

static void test_an_add_on_amends_what_it_requires(void) {
    g_autoptr(EdProject) original = ed_project_open(gui_source_path("tests/cases/addon"), NULL, NULL);
    g_assert_true(ed_project_save_as(original, gui_temp_path("lonely.beckon"), NULL));
    gui_open_project(ed_project_open(gui_temp_path("lonely.beckon"), NULL, NULL));
    gui_expect_chooser();
    gui_click_on("Locate…");
    gui_choose_file(gui_source_path(REASONS "/package.xml"));
    gui_click_on("library-object-sink");
    g_assert_cmpuint(ed_project_get_problems(project())->errors, ==, 0);
    gui_picture("add-on");
    gui_click_on("Amend It Here");
    g_assert_cmpstr(bk_node_get(ed_context_get_subject(gui_context()), "amends"), ==, "true");
    g_assert_null(gui_peek(NULL, "Amend It Here"));
}

/* ---- Shipping ---- */

static void test_ship_writes_a_package_that_passed(void) {
    gui_open(REASONS);
    ed_project_set(project(), need("energy"), "note", "unsaved");
    gui_click_on("Ship…");
    gui_find("18 passed, 0 failed");
    gui_picture("ship");
    gui_click_on("Write Package");
    gui_find("Shipped to *");
    g_autoptr(EdProject) shipped = ed_project_open(inside("../reasons.beckon"), NULL, NULL);
    g_assert_cmpstr(bk_node_get(ed_project_find(shipped, BK_KIND_NEED, "energy"), "note"), ==, "unsaved");
}

static void test_ship_stops_at_errors_and_failures(void) {
    gui_open(REASONS);
    const BkNode *scene = ed_project_find(project(), BK_KIND_SCENE, "walled_in");
    const BkNode *expect = ed_project_add(project(), scene, NULL, "expect", "that", "world.dya > 5", NULL);
    gui_click_on("Ship…");
    gui_find("1 error*");
    g_assert_false(gtk_widget_is_sensitive(gui_find("write_button")));
    gui_click_on("Cancel");

    ed_project_set(project(), expect, "that", "world.day > 5");
    gui_click_on("Ship…");
    gui_find("17 passed, 1 failed");
    gui_picture("ship-failed");
    g_assert_false(gtk_widget_is_sensitive(gui_find("write_button")));
    gui_click_on("world.day > 5*");
    g_assert_true(ed_context_get_selected(gui_context()) == expect);
    g_assert_false(g_file_test(inside("../reasons.beckon"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/welcome/a-sample-opens-as-a-copy", test_a_sample_opens_as_a_copy);
    g_test_add_func("/welcome/an-installed-sample-is-never-written", test_an_installed_sample_is_never_written);
    g_test_add_func("/welcome/a-bad-file-says-why", test_a_bad_file_says_why);
    g_test_add_func("/welcome/shortcuts-and-about-open", test_shortcuts_and_about_open);
    g_test_add_func("/window/every-page-fits-a-small-screen", test_every_page_fits_a_small_screen);
    g_test_add_func("/window/right-to-left-names-do-not-overprint", test_right_to_left_names_do_not_overprint);
    g_test_add_func("/window/the-preview-hides-and-grows", test_the_preview_hides_and_grows);
    g_test_add_func("/source/keeps-in-step", test_source_keeps_in_step);
    g_test_add_func("/source/opens-at-the-selection", test_source_opens_at_the_selection);
    g_test_add_func("/source/a-broken-file-opens-as-source", test_a_broken_file_opens_as_source);
    g_test_add_func("/closing/asks-about-changes", test_closing_asks_about_changes);
    g_test_add_func("/closing/discarding-leaves-no-draft", test_discarding_leaves_no_draft);
    g_test_add_func("/disk/a-change-is-loaded-once-whole", test_a_change_on_disk_is_loaded_once_whole);
    g_test_add_func("/disk/a-conflict-is-never-overwritten-unasked", test_a_conflict_is_never_overwritten_unasked);
    g_test_add_func("/disk/a-conflict-says-who-deleted", test_a_conflict_says_who_deleted);
    g_test_add_func("/add-ons/amend-what-they-require", test_an_add_on_amends_what_it_requires);
    g_test_add_func("/ship/writes-a-package-that-passed", test_ship_writes_a_package_that_passed);
    g_test_add_func("/ship/stops-at-errors-and-failures", test_ship_stops_at_errors_and_failures);
    return gui_run();
}
