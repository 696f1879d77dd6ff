/* Fields and lists of parts under real input: typing, picking, errors, inheritance and revealing. */
#include "ui/forms/support.h"

static const char *entry_text(const char *name) {
    return gtk_editable_get_text(GTK_EDITABLE(gui_find(name)));
}

static gboolean has_focus(GtkWidget *widget) {
    GtkWidget *focus = gtk_window_get_focus(gui_window());
    return focus && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

static void add_document(const char *path, const char *xml) {
    ed_project_set_document(project(), path, xml, strlen(xml));
}

static void test_a_typed_word_is_one_step(void) {
    open_reasons();
    const BkNode *sink = visit("object/sink");
    gui_fill(gui_find("object.name"), "Big stone sink");
    assert_attribute(sink, "name", "Big stone sink");
    gui_key("ctrl+z");
    assert_attribute(sink, "name", "Big stone");
    g_assert_cmpstr(entry_text("object.name"), ==, "Big stone");
    gui_key("ctrl+z ctrl+z");
    assert_attribute(sink, "name", NULL);
    g_assert_false(ed_project_is_modified(project()));
}

static void test_the_cursor_survives_the_refresh(void) {
    open_reasons();
    const BkNode *sink = visit("object/sink");
    gui_fill(gui_find("object.name"), "Sk");
    gui_key("Left");
    gui_type("i");
    gui_type("n");
    assert_attribute(sink, "name", "Sink");

    const BkNode *wait = visit("object/sink/wash/graph/scrub");
    gui_fill(gui_find("wait.for"), "1m");
    gui_key("Left");
    gui_type("2");
    gui_type("3");
    assert_attribute(wait, "for", "123m");
}

static void test_arrow_keys_step_from_the_default(void) {
    open_reasons();
    const BkNode *reason = visit("reason/wash_hands");
    gui_click_on("reason.line_cost");
    gui_key("Up shift+Up");
    assert_attribute(reason, "line_cost", "21");
    gui_fill(gui_find("reason.patience"), "59m");
    gui_key("Up Up");
    assert_attribute(reason, "patience", "1h1m");
}

static void test_an_expression_completes_names(void) {
    open_reasons();
    const BkNode *use = visit("object/toilet/use");
    gui_click_on("tab:conditions");
    gui_fill(gui_find("interaction.when"), "obj");
    gui_key("Tab");
    gui_type(".d");
    gui_picture("completion");
    gui_key("Return");
    gui_type(" and is(me, 'hu");
    gui_find("complete:human");
    gui_key("Tab");
    gui_type(")");
    assert_attribute(use, "when", "object.door_open and is(me, 'human')");
    assert_no_errors();
}

static char *underlined_text(GtkWidget *view) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "error");
    GString *text = g_string_new(NULL);
    GtkTextIter at;
    for (gtk_text_buffer_get_start_iter(buffer, &at); !gtk_text_iter_is_end(&at); gtk_text_iter_forward_char(&at))
        if (gtk_text_iter_has_tag(&at, tag))
            g_string_append_unichar(text, gtk_text_iter_get_char(&at));
    return g_string_free(text, FALSE);
}

static void test_an_error_shows_at_its_field(void) {
    open_reasons();
    const BkNode *use = node_at("object/toilet/use");
    ed_project_set(project(), use, "when", "'größe' != '' and me.bladdr < 5");
    ed_context_reveal(gui_context(), use, "when");
    GtkWidget *message = gui_find("interaction.when-message");
    g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(message)), "bladder"));
    g_autofree char *underlined = underlined_text(gui_find("interaction.when"));
    g_assert_cmpstr(underlined, ==, "bladdr");
    gui_picture("error");

    gui_type("energy");
    g_assert_null(gui_peek(NULL, "interaction.when-message"));
    assert_attribute(use, "when", "'größe' != '' and me.energy < 5");
}

static void test_a_missing_name_is_created_in_the_same_step(void) {
    open_reasons();
    const BkNode *wash = visit("object/sink/wash");
    gui_click_on("add-advertise");
    gui_type("Clean & Fresh");
    gui_picture("picker");
    gui_key("Return");
    assert_attribute(bk_node_first(wash, "advertise"), "need", "clean_fresh");
    assert_attribute(node_at("need/clean_fresh"), "name", "Clean & Fresh");
    g_assert_true(has_focus(gui_find("advertise.amount")));
    gui_key("ctrl+z");
    g_assert_null(ed_project_find(project(), BK_KIND_NEED, "clean_fresh"));
    g_assert_false(ed_project_is_modified(project()));
}

static void test_a_missing_variable_is_declared(void) {
    open_reasons();
    const BkNode *close = visit("object/toilet/use/graph/close");
    pick(gui_find("set.variable"), "object.occupied");
    assert_attribute(close, "variable", "object.occupied");
    assert_attribute(node_at("object/toilet/occupied"), "type", "flag");
    pick(gui_find("set.variable"), "Shy");
    assert_attribute(node_at("object/toilet/use/graph/shy"), "type", "flag");
    assert_no_errors();
}

static void test_an_id_is_renamed_everywhere_or_refused(void) {
    open_reasons();
    const BkNode *door = visit("object/toilet/door_open");
    gui_fill(gui_find("attribute.id"), "Is ajar");
    assert_attribute(door, "id", "door_open");
    gui_key("Tab");
    assert_attribute(node_at("object/toilet/use/graph/close"), "variable", "object.is_ajar");

    const BkNode *sink = visit("object/sink");
    gui_fill(gui_find("object.id"), "toilet");
    gui_key("Return");
    ed_project_set(project(), sink, "name", "Basin"); /* the refusal outlasts a check */
    gui_settle();
    g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(gui_find("object.id-message"))), "toilet"));
    gui_key("Escape");
    assert_attribute(sink, "id", "sink");
    g_assert_cmpstr(entry_text("object.id"), ==, "sink");
    assert_no_errors();
}

static void test_what_is_inherited_shows_and_can_be_overridden(void) {
    open_reasons();
    add_document("outhouse.xml", "<object id='outhouse' extends='toilet'/>");
    const BkNode *outhouse = visit("object/outhouse");
    gui_click_on("tab:footprint");
    gui_find("Solid · from Toilet");
    g_assert_true(gtk_switch_get_active(GTK_SWITCH(gui_find("object.solid"))));
    gui_click_on("object.solid");
    assert_attribute(outhouse, "solid", "false");
    gui_click_on("object.solid");
    assert_attribute(outhouse, "solid", NULL);

    gui_click_on("override-slot");
    gui_fill(gui_find("slot.capacity"), "2");
    assert_attribute(node_at("object/outhouse/seat"), "access", "0 1");
    assert_attribute(node_at("object/toilet/seat"), "capacity", NULL);
    g_assert_null(gui_peek(NULL, "override-slot"));
    gui_click_on("remove-slot");
    gui_find("override-slot");
}

static void test_a_required_package_is_amended_not_changed(void) {
    g_autoptr(GError) error = NULL;
    const char *with[] = {gui_source_path("tests/cases/reasons"), NULL};
    open_without_preview(ed_project_open(gui_source_path("tests/cases/addon"), with, &error));
    const BkNode *wash = visit("object/sink/wash");
    g_assert_false(gtk_widget_is_sensitive(gui_find("serve.priority")));
    gui_picture("required");
    gui_click_on("Amend It Here");
    gui_fill(gui_find("serve.priority"), "77");
    assert_attribute(bk_node_first(wash, "serve"), "priority", "10");
    assert_attribute(node_at("object/sink/wash/serve"), "priority", "77");

    visit("reason/urinate");
    gui_click_at(gui_find("rung:plant.water"), 120, 16);
    gui_key("alt+Up");
    assert_attribute(node_at("object/plant"), "amends", "true");
    assert_attribute(node_at("object/plant/water/serve"), "priority", "40");
    assert_no_errors();
}

static void test_revealing_scrolls_to_a_folded_field_far_down(void) {
    open_reasons();
    g_autoptr(GString) xml = g_string_new("<scene id='crowd'>");
    for (int i = 0; i < 500; i++)
        g_string_append_printf(xml, "<place id='p%d' object='colonist'><value of='energy' is='1'/></place>", i);
    add_document("crowd.xml", g_string_append(xml, "</scene>")->str);
    ed_context_reveal(gui_context(), node_at("scene/crowd/p400/value"), "is");
    GtkWidget *entry = gui_find_in(gui_find("place:p400"), "value.is");
    graphene_rect_t bounds;
    GUI_WAIT(gtk_widget_compute_bounds(entry, gui_find("page"), &bounds) && bounds.origin.y > 0 &&
             bounds.origin.y + bounds.size.height < (float)gtk_widget_get_height(gui_find("page")));
    gui_picture("reveal");
    gui_type("55");
    assert_attribute(node_at("scene/crowd/p400/value"), "is", "55");
}

static void test_what_the_format_does_not_know_can_be_removed(void) {
    open_reasons();
    add_document("odd.xml", "<object id='odd' colour='red'><gadget/></object>");
    visit("object/odd");
    gui_picture("unknown");
    gui_click(gui_find_in(gui_find("page"), "Remove"));
    gui_click(gui_find_in(gui_find("page"), "Remove"));
    assert_no_errors();
}

static void test_rows_move_by_keyboard(void) {
    open_reasons();
    const BkNode *first = visit("agent/colonist/prefer");
    gui_click_on("prefer.priority");
    gui_key("alt+Down");
    g_assert_true(bk_node_following(node_at("agent/colonist/prefer"), "prefer") == first);
    gui_key("alt+Up");
    g_assert_true(node_at("agent/colonist/prefer") == first);
}

static void test_a_hidden_divider_takes_no_clicks(void) {
    gui_open("tests/cases/reasons");
    show_preview(TRUE);
    ed_context_reveal(gui_context(), node_at("object/sink/wash"), "when");
    GtkWidget *page = gui_find("page");
    int divider = gtk_widget_get_width(page);
    show_preview(FALSE);
    gtk_window_set_focus(gui_window(), NULL);
    graphene_rect_t field;
    g_assert_true(gtk_widget_compute_bounds(gui_find("interaction.when"), page, &field));
    gui_click_at(page, divider, field.origin.y + field.size.height / 2);
    g_assert_true(has_focus(gui_find("interaction.when")));
}

static void test_a_scene_keeps_its_layout_and_picks_placements(void) {
    open_reasons();
    add_document("pet.xml", "<object id='pet'><attribute id='friend' type='object'/></object>");
    add_document("yard.xml", "<scene id='yard'>\n  <map>\n    ###\n    #.#\n  </map>\n"
                             "  <place id='rex' object='pet'/><place id='ann' object='colonist'/></scene>");
    const BkNode *map = node_at("scene/yard/map");
    ed_context_reveal(gui_context(), map, "content");
    gui_key("ctrl+End BackSpace period");
    g_assert_cmpstr(map->text, ==, "\n    ###\n    #..\n  ");

    visit("scene/yard/rex");
    gui_click_on("unfold-place");
    pick(gui_find("add-value"), "friend");
    pick(gui_find("value.is"), "ann");
    assert_attribute(node_at("scene/yard/rex/value"), "is", "ann");
    assert_no_errors();
}

/* As a drop, since the file chooser of GTK 4.8 leaks and would fail the sanitized run. */
static void import_icon(const char *folder, const char *svg) {
    g_autofree char *path = g_build_filename(gui_temp_path(folder), "my sink.svg", NULL);
    g_assert_cmpint(g_mkdir_with_parents(gui_temp_path(folder), 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, svg, -1, NULL));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(gui_find("choose-icon"));
    g_auto(GValue) file = G_VALUE_INIT;
    g_value_take_object(g_value_init(&file, G_TYPE_FILE), g_file_new_for_path(path));
    gboolean is_taken = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &file, 0.0, 0.0, &is_taken);
    }
    g_assert_true(is_taken);
    gui_settle();
}

static void test_an_imported_file_never_replaces_another(void) {
    open_reasons();
    visit("object/sink");
    import_icon("one", "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle r='8'/></svg>");
    assert_attribute(node_at("object/sink/icon"), "file", "my sink.svg");
    import_icon("two", "not an image at all");
    assert_attribute(node_at("object/sink/icon"), "file", "my sink_2.svg");
    assert_no_errors();
    gui_key("ctrl+z ctrl+z");
    g_assert_false(ed_project_is_modified(project()));
}

/* Warnings are fatal, so a name that reached Pango as markup would end the test. */
static void test_every_page_copes_with_odd_content(void) {
    open_without_preview(ed_project_new("odd"));
    add_document("a.xml", "<need id='n' name='&lt;b &amp;' min='9' max='x'><point at='5'/><point at='1' value='1e300'/>"
                          "<point at='-1e308' value='-1e308'/></need>");
    add_document("b.xml", "<reason name='&lt;i'><trigger/><trigger need='n' below='?'/></reason>");
    add_document("c.xml", "<agent id='o' name='&lt;u' extends='o' size='1e9 -1' solid='maybe' tags='&lt;'><has/>"
                          "<slot access=',,x' seat='1e300 0' facing='0 0'/><asset/><text/><prefer reason='r'/>"
                          "<interaction id='i'><advertise need='n' amount='1e300'/><advertise/><serve/>"
                          "<serve reason='r' priority='-1'/></interaction><main><call><with/></call></main></agent>");
    add_document("d.xml", "<scene id='s'><map/><place><value/></place><area/><expect/></scene>");
    add_document("e.xml", "<reason id='r'/>");
    const BkSource *source = ed_project_get_source(project());
    for (guint i = 0; i < source->documents.count; i++) {
        const BkNode *root = source->documents.items[i]->root;
        for (const BkNode *node = root; node; node = bk_node_walk(node, root)) {
            ed_context_reveal(gui_context(), node, NULL);
            gui_find("page");
            gui_settle();
        }
    }
    ed_context_reveal(gui_context(), node_at("agent/o"), "name");
    g_assert_cmpstr(entry_text("agent.name"), ==, "<u");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/fields/a-typed-word-is-one-step", test_a_typed_word_is_one_step);
    g_test_add_func("/fields/the-cursor-survives-the-refresh", test_the_cursor_survives_the_refresh);
    g_test_add_func("/fields/arrow-keys-step-from-the-default", test_arrow_keys_step_from_the_default);
    g_test_add_func("/fields/an-expression-completes-names", test_an_expression_completes_names);
    g_test_add_func("/fields/an-error-shows-at-its-field", test_an_error_shows_at_its_field);
    g_test_add_func("/fields/a-missing-name-is-created-in-the-same-step",
                    test_a_missing_name_is_created_in_the_same_step);
    g_test_add_func("/fields/a-missing-variable-is-declared", test_a_missing_variable_is_declared);
    g_test_add_func("/fields/an-id-is-renamed-everywhere-or-refused", test_an_id_is_renamed_everywhere_or_refused);
    g_test_add_func("/pages/what-is-inherited-shows-and-can-be-overridden",
                    test_what_is_inherited_shows_and_can_be_overridden);
    g_test_add_func("/pages/a-required-package-is-amended-not-changed", test_a_required_package_is_amended_not_changed);
    g_test_add_func("/pages/revealing-scrolls-to-a-folded-field-far-down",
                    test_revealing_scrolls_to_a_folded_field_far_down);
    g_test_add_func("/pages/what-the-format-does-not-know-can-be-removed",
                    test_what_the_format_does_not_know_can_be_removed);
    g_test_add_func("/pages/a-hidden-divider-takes-no-clicks", test_a_hidden_divider_takes_no_clicks);
    g_test_add_func("/pages/a-scene-keeps-its-layout-and-picks-placements",
                    test_a_scene_keeps_its_layout_and_picks_placements);
    g_test_add_func("/pages/rows-move-by-keyboard", test_rows_move_by_keyboard);
    g_test_add_func("/pages/every-page-copes-with-odd-content", test_every_page_copes_with_odd_content);
    g_test_add_func("/pages/an-imported-file-never-replaces-another", test_an_imported_file_never_replaces_another);
    return gui_run();
}
