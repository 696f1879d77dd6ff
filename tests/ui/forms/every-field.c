/* Walks the table of kinds, and creates, changes and removes every element and attribute through the real widgets.
 *
 * There are over a thousand edits, so most widgets are worked by their own signals and not by the pointer. */
#include "ui/forms/support.h"

#include "ui/forms/fields/field.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/widgets.h"

static gboolean visited[BK_KIND_COUNT];
static guint fields_visited;

/* Two of everything that a field may name, so that each can be changed from one to the other. */
static void furnish(const char *id) {
    static const char *const definitions[][2] = {
        {"need", ""},
        {"item", ""},
        {"agent", "<attribute id='n' type='number'/><attribute id='m' type='number'/>"},
        {"reason", ""},
        {"effect", ""},
        {"signal", ""},
        {"scene", ""},
        {"graph", "<param id='p' type='number'/><param id='q' type='number'/>"},
        {"action", "<param id='p' type='number'/><param id='q' type='number'/>"},
        {"object", "<attribute id='n' type='number'/><attribute id='m' type='number'/><slot id='s'/><slot id='t'/>"
                   "<interaction id='i'><graph/></interaction><interaction id='j'><graph/></interaction>"}};
    for (guint i = 0; i < G_N_ELEMENTS(definitions); i++) {
        const char *element = definitions[i][0];
        g_autofree char *path = g_strdup_printf("%s_%s.xml", element, id);
        g_autofree char *xml =
            g_strdup_printf("<%s id='%s_%s'>%s</%s>", element, id, element, definitions[i][1], element);
        ed_project_set_document(project(), path, xml, strlen(xml));
    }
    g_autoptr(GBytes) bytes = g_bytes_new(id, strlen(id));
    ed_project_set_asset(project(), id, bytes);
}

/* The first widget with a name, or with one that starts so if it ends in ":", even where it is scrolled out of view. */
static GtkWidget *find(GtkWidget *widget, const char *name, const char *skipped) {
    const char *own = gtk_widget_get_name(widget);
    if (!gtk_widget_get_visible(widget))
        return NULL;
    if (g_str_has_suffix(name, ":") ? g_str_has_prefix(own, name) && g_strcmp0(own + strlen(name), skipped)
                                    : g_str_equal(own, name))
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find(child, name, skipped);
    return found;
}

/* The button with this name whose panel is about this node. */
static GtkWidget *find_button(GtkWidget *widget, const char *name, const BkNode *node, const BkNode *about) {
    if (!gtk_widget_get_visible(widget))
        return NULL;
    if (about == node && g_str_equal(gtk_widget_get_name(widget), name))
        return widget;
    if (ed_binding_of(widget) && ed_binding_of(widget)->node)
        about = ed_binding_of(widget)->node;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_button(child, name, node, about);
    return found;
}

static GtkWidget *button_for(const char *verb, const char *element, const BkNode *node) {
    g_autofree char *name = g_strdup_printf("%s-%s", verb, element);
    return find_button(GTK_WIDGET(gui_window()), name, node, NULL);
}

static void activate_row(GtkWidget *row) {
    g_signal_emit_by_name(gtk_widget_get_parent(row), "row-activated", row);
}

/* Takes a listed name other than `current`, or else has a new one made. */
static void pick_another(GtkWidget *picker, const char *current) {
    static guint made;
    gtk_menu_button_popup(GTK_MENU_BUTTON(picker));
    GtkWidget *list = gtk_popover_get_child(gtk_menu_button_get_popover(GTK_MENU_BUTTON(picker)));
    if (!find(list, "pick:", current)) {
        g_autofree char *name = g_strdup_printf("made_%u", ++made);
        gtk_editable_set_text(GTK_EDITABLE(find(list, "picker-search", NULL)), name);
    }
    GtkWidget *row = find(list, "pick:", current);
    activate_row(row ? row : find(list, "pick-new", NULL));
}

/* ---- Attributes ---- */

static const char *sample_text(const BkField *field, int which) {
    static const char *const samples[][2] = {
        [BK_FIELD_ID] = {"one", "two"},         [BK_FIELD_FORMER_IDS] = {"old", "old older"},
        [BK_FIELD_TEXT] = {"<b>&", "“Zwei”"},   [BK_FIELD_NUMBER] = {"2.5", "3"},
        [BK_FIELD_INTEGER] = {"2", "1"},        [BK_FIELD_CAPACITY] = {"2", "unlimited"},
        [BK_FIELD_DURATION] = {"30s", "1h30m"}, [BK_FIELD_CLOCK] = {"07:00", "19:30"},
        [BK_FIELD_VECTOR] = {"1 2", "3 4 5"},   [BK_FIELD_VECTORS] = {"1 2", "1 2, 3 4"},
        [BK_FIELD_SIZE] = {"2 1", "3 3"},       [BK_FIELD_EXPRESSION] = {"1 < 2", "3 + 4"},
        [BK_FIELD_LITERAL] = {"2", "3"},        [BK_FIELD_VERSION] = {"2.1", "2.2.3"},
        [BK_FIELD_LANGUAGE] = {"de", "pt-BR"},  [BK_FIELD_FILE] = {NULL, NULL}};
    return samples[field->type][which];
}

static void type_into(GtkWidget *control, const char *text) {
    if (GTK_IS_TEXT_VIEW(control)) {
        GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(control));
        gtk_text_buffer_begin_user_action(buffer);
        gtk_text_buffer_set_text(buffer, text, -1);
        gtk_text_buffer_end_user_action(buffer);
    } else {
        gtk_editable_set_text(GTK_EDITABLE(control), text);
        g_signal_emit_by_name(control, "activate");
    }
}

static void work_text(GtkWidget *control, const BkNode *node, const BkField *field) {
    g_autofree char *original = g_strdup(ed_field_read(node, field->name));
    for (int i = 0; i < 2; i++) {
        type_into(control, sample_text(field, i));
        g_autofree char *written = g_strstrip(g_strdup(ed_field_read(node, field->name)));
        g_assert_cmpstr(written, ==, sample_text(field, i));
    }
    if (field->type != BK_FIELD_ID || !(field->flags & BK_FIELD_REQUIRED)) { /* that goes only with its element */
        type_into(control, "");
        g_assert_null(ed_field_read(node, field->name));
    }
    if (original)
        type_into(control, original);
}

static void work_switch(GtkSwitch *control, const BkNode *node, const BkField *field) {
    gboolean was_on = gtk_switch_get_active(control);
    gtk_switch_set_active(control, !was_on);
    assert_attribute(node, field->name, was_on ? "false" : "true");
    gtk_switch_set_active(control, was_on);
    assert_attribute(node, field->name, NULL);
}

static void work_drop_down(GtkWidget *control, const BkNode *node, const BkField *field) {
    for (int i = 0; i < 2; i++) {
        g_autofree char *before = g_strdup(bk_node_get(node, field->name));
        pick_another(control, before);
        g_assert_nonnull(bk_node_get(node, field->name));
        g_assert_cmpstr(bk_node_get(node, field->name), !=, before);
    }
    if (field->flags & BK_FIELD_REQUIRED) {
        gui_key("Delete");
    } else {
        gtk_menu_button_popup(GTK_MENU_BUTTON(control));
        activate_row(
            find(gtk_popover_get_child(gtk_menu_button_get_popover(GTK_MENU_BUTTON(control))), "pick-nothing", NULL));
    }
    assert_attribute(node, field->name, NULL);
    if (field->flags & BK_FIELD_REQUIRED)
        pick_another(control, NULL);
}

static void work_chips(GtkWidget *control, const BkNode *node, const BkField *field) {
    pick_another(control, NULL);
    g_assert_nonnull(bk_node_get(node, field->name));
    pick_another(control, NULL);
    g_assert_nonnull(strchr(bk_node_get(node, field->name), ' '));
    for (GtkWidget *chip; (chip = find(gtk_widget_get_parent(control), "chip:", NULL));)
        g_signal_emit_by_name(chip, "clicked");
    assert_attribute(node, field->name, NULL);
}

/* Revealing an attribute must put the keyboard in its field, which is how the field is found. */
static void work_field(const BkNode *node, const BkField *field) {
    g_autofree char *name = g_strdup_printf("%s.%s", node->name, field->name);
    g_test_message("%s", name);
    ed_context_reveal(gui_context(), node, field->name);
    GtkWidget *control = gtk_window_get_focus(gui_window());
    while (control && !g_str_equal(gtk_widget_get_name(control), name))
        control = gtk_widget_get_parent(control);
    g_assert_nonnull(control);
    g_assert_true(gtk_widget_get_mapped(control));
    if (GTK_IS_SWITCH(control))
        work_switch(GTK_SWITCH(control), node, field);
    else if (field->type == BK_FIELD_REFERENCES)
        work_chips(control, node, field);
    else if (GTK_IS_MENU_BUTTON(control))
        work_drop_down(control, node, field);
    else
        work_text(control, node, field);
    fields_visited++;
}

/* ---- Elements ---- */

static void work_element(const BkNode *node);

/* What `next`, `owner` and `interaction` need in order to have two things to name. */
static void add_neighbours(const BkNode *node) {
    for (const char *const *id = (const char *const[]){"x", "y", NULL}; *id; id++)
        if (bk_kind(bk_kind_of(node))->holds_nodes)
            ed_project_add(project(), node, NULL, "wait", "id", *id, NULL);
        else if (bk_kind_of(node) == BK_KIND_OBJECT)
            ed_project_add(project(), node, NULL, "interaction", "id", *id, NULL);
        else if (bk_kind_of(node) == BK_KIND_SCENE)
            ed_project_add(project(), node, NULL, "place", "id", *id, "object", "a_agent", NULL);
}

static void remove_part(const BkNode *part) {
    ed_context_reveal(gui_context(), ed_words_contain("interaction hear", part->name) ? part->parent : part, NULL);
    g_signal_emit_by_name(button_for("remove", part->name, part), "clicked");
    g_assert_false(ed_project_contains(project(), part));
}

static const BkNode *add_part(const BkNode *parent, const char *element) {
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    BK_EACH_CHILD(child, parent, element) {
        g_ptr_array_add(before, child);
    }
    ed_context_reveal(gui_context(), parent, NULL);
    if (!button_for("add", element, parent))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button_for("unfold", parent->name, parent)), TRUE);
    GtkWidget *button = button_for("add", element, parent);
    ed_bring_into_view(gtk_widget_get_ancestor(button, GTK_TYPE_BOX), FALSE);
    if (GTK_IS_MENU_BUTTON(button))
        pick_another(button, NULL);
    else
        g_signal_emit_by_name(button, "clicked");
    BK_EACH_CHILD(child, parent, element) {
        if (!g_ptr_array_find(before, child, NULL))
            return child;
    }
    g_error("No <%s> was added to <%s>", element, parent->name);
}

static void work_parts(const BkNode *parent) {
    const BkKind *kind = bk_kind(bk_kind_of(parent));
    for (guint i = 0; i < kind->child_count; i++) {
        const char *element = bk_kind(kind->children[i].kind)->name;
        if (kind->children[i].occurs != BK_OCCURS_ANY && bk_node_first(parent, element))
            remove_part(bk_node_first(parent, element));
        const BkNode *part = add_part(parent, element);
        if (!visited[kind->children[i].kind]) /* its row is the same wherever it stands */
            work_element(part);
        remove_part(part);
    }
}

static void work_nodes(const BkNode *graph) {
    for (BkKindId kind = BK_KIND_GO; kind < BK_KIND_COUNT; kind++) {
        ed_context_reveal(gui_context(), graph, NULL);
        const BkNode *node = add_node(bk_kind(kind)->title);
        g_assert_cmpint(bk_kind_of(node), ==, kind);
        work_element(node);
        ed_context_reveal(gui_context(), node, NULL);
        gtk_widget_grab_focus(gui_find("graph-canvas"));
        gui_key("Delete");
        g_assert_false(ed_project_contains(project(), node));
    }
}

static void work_element(const BkNode *node) {
    const BkKind *kind = bk_kind(bk_kind_of(node));
    add_neighbours(node);
    for (guint i = 0; i < kind->field_count; i++)
        work_field(node, &kind->fields[i]);
    if (kind->holds_text)
        work_field(node, &(BkField){.name = ED_TEXT_CONTENT, .type = BK_FIELD_TEXT});
    work_parts(node);
    if (bk_kind_of(node) == BK_KIND_GRAPH)
        work_nodes(node);
    visited[bk_kind_of(node)] = TRUE;
}

static void test_reaches_all_of_the_format(void) {
    open_without_preview(ed_project_new("walk"));
    furnish("a");
    furnish("b");
    work_element(ed_project_get_package(project()));
    for (BkKindId kind = BK_KIND_NEED; bk_kind_is_definition(kind); kind++) {
        const BkNode *definition = create_definition(bk_kind(kind)->name, "Zebra");
        g_assert_cmpint(bk_kind_of(definition), ==, kind);
        work_element(definition);
        ed_context_reveal(gui_context(), definition, NULL);
        gtk_widget_activate_action(GTK_WIDGET(gui_window()), "win.delete", NULL);
        g_assert_false(ed_project_contains(project(), definition));
    }

    guint fields = 0;
    for (BkKindId kind = BK_KIND_PACKAGE; kind < BK_KIND_COUNT; kind++) {
        g_assert_true(visited[kind]);
        fields += bk_kind(kind)->field_count + bk_kind(kind)->holds_text;
    }
    g_assert_cmpuint(fields_visited, ==, fields);
    g_test_message("%d kinds of element, %u fields", BK_KIND_COUNT - 1, fields);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/forms/reach-all-of-the-format", test_reaches_all_of_the_format);
    return gui_run();
}
