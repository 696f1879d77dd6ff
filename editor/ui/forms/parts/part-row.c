/* One part as a row: a sentence with its main fields in it, and the rest folded below. */
#include "ui/forms/parts/part-private.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/forms/fields/field.h"
#include "ui/forms/fields/form.h"
#include "ui/forms/fields/offers.h"
#include "ui/forms/parts/advertisement.h"
#include "ui/widgets/flow.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/widgets.h"

typedef struct Row {
    EdBinding binding;
    const EdPartStyle *style;
    const BkNode *heir;                 /* of an inherited row: the definition whose page this is */
    GtkWidget *title, *summary, *badge; /* each may be null */
    GtkWidget *toggle, *form;
    GtkWidget *drawer; /* its own parts and its tools; made when it is first unfolded */
} Row;

static gboolean is_editable(const Row *self) {
    return ed_project_can_edit(self->binding.project, self->binding.node);
}

/* ---- Tools ---- */

static void remove_clicked(Row *self) {
    const BkNode *node = self->binding.node;
    const BkField *id = bk_kind_field(bk_kind_of(node), "id");
    if (id && id->type == BK_FIELD_ID && bk_node_get(node, "id")) /* something may name it */
        ed_context_command(self->binding.context, ED_COMMAND_DELETE, node);
    else
        ed_project_remove(self->binding.project, node);
}

static void move_up(Row *self) {
    const BkNode *node = self->binding.node;
    const BkNode *other = node->previous;
    while (other && g_strcmp0(other->name, node->name) != 0)
        other = other->previous;
    if (other)
        ed_project_move(self->binding.project, node, other);
}

static void move_down(Row *self) {
    const BkNode *other = bk_node_following(self->binding.node, self->binding.node->name);
    if (other)
        ed_project_move(self->binding.project, self->binding.node, other->next);
}

static void find_uses(Row *self) {
    ed_context_command(self->binding.context, ED_COMMAND_FIND_USES, self->binding.node);
}

static gboolean key_pressed(Row *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    if (!(state & GDK_ALT_MASK) || (key != GDK_KEY_Up && key != GDK_KEY_Down) ||
        (self->drawer && ed_holds_focus(self->drawer)))
        return FALSE;
    (key == GDK_KEY_Up ? move_up : move_down)(self);
    return TRUE;
}

static GtkWidget *remove_button_new(Row *self) {
    g_autofree char *tooltip = g_strdup_printf("Remove %s", bk_kind(bk_kind_of(self->binding.node))->title);
    GtkWidget *button = ed_icon_button("user-trash-symbolic", tooltip, self, G_CALLBACK(remove_clicked));
    gtk_widget_set_visible(button, is_editable(self));
    return ed_named(ed_styled(button, "ed-quiet"), "remove-%s", self->binding.node->name);
}

static GtkWidget *tools_new(Row *self) {
    GtkWidget *tools = ed_hbox(2, NULL);
    gtk_widget_set_halign(tools, GTK_ALIGN_END);
    if (bk_kind_space(bk_kind_of(self->binding.node)))
        ed_add(tools, ed_icon_button("edit-find-symbolic", "Find Uses", self, G_CALLBACK(find_uses)));
    if (is_editable(self)) {
        ed_add(tools, ed_icon_button("go-up-symbolic", "Move Up (Alt+Up)", self, G_CALLBACK(move_up)));
        ed_add(tools, ed_icon_button("go-down-symbolic", "Move Down (Alt+Down)", self, G_CALLBACK(move_down)));
    }
    return tools;
}

/* ---- What every row shows ---- */

/* What an attribute names, as the designer calls it; null if it is to be read as it is written. */
static char *titles_of(EdProject *project, const BkNode *node, const BkAttribute *attribute) {
    const BkField *field = bk_kind_field(bk_kind_of(node), attribute->name);
    if (!field || (field->type != BK_FIELD_REFERENCE && field->type != BK_FIELD_REFERENCES))
        return NULL;
    GString *titles = g_string_new(NULL);
    const char *cursor = attribute->value;
    const char *word;
    for (size_t length; bk_next_word(&cursor, &word, &length);) {
        g_autofree char *id = g_strndup(word, length);
        g_autofree char *title = ed_offers_title(project, node, field, id);
        g_string_append_printf(titles, "%s%s", titles->len ? ", " : "", title);
    }
    return g_string_free(titles, FALSE);
}

static char *part_sentence(EdProject *project, const BkNode *node) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    g_autofree BkAttribute *attributes = g_memdup2(node->attributes, node->attribute_count * sizeof *attributes);
    for (guint i = 0; i < node->attribute_count; i++) {
        g_ptr_array_add(titles, titles_of(project, node, &attributes[i]));
        attributes[i].value = titles->pdata[i] ? titles->pdata[i] : attributes[i].value;
    }
    BkNode worded = *node;
    worded.attributes = attributes;
    BkBuffer buffer = {0};
    bk_node_sentence(&worded, &buffer);
    if (bk_kind_of(node) == BK_KIND_TEXT && node->text) {
        bk_buffer_add_text(&buffer, ": ");
        bk_buffer_add_text(&buffer, node->text);
    }
    char *text = g_strdup(buffer.bytes ? buffer.bytes : "");
    bk_buffer_clear(&buffer);
    return text;
}

/* What it holds, in one line: "12 nodes", or its name, its note and its parts' sentences. */
static char *summarise(EdProject *project, const BkNode *node) {
    GString *text = g_string_new(NULL);
    guint nodes = 0;
    if (bk_kind_of(node) == BK_KIND_HEAR && bk_node_first(node, "graph"))
        node = bk_node_first(node, "graph");
    g_autofree char *id_in_words = bk_node_get(node, "id") ? ed_words_from_id(bk_node_get(node, "id")) : NULL;
    for (const char *const *name = (const char *const[]){"name", "note", NULL}; *name; name++) {
        const char *said = bk_node_get(node, *name);
        if (said && g_strcmp0(said, id_in_words) != 0 && ed_part_style(bk_kind_of(node))->line)
            g_string_append_printf(text, "%s%s", text->len ? "  ·  " : "", said);
    }
    BK_EACH_CHILD(child, node, NULL) {
        BkKindId kind = bk_kind_of(child);
        nodes += bk_kind_is_node(kind);
        if (!kind || bk_kind(bk_kind_of(node))->holds_nodes || kind == BK_KIND_GRAPH)
            continue;
        g_autofree char *sentence = part_sentence(project, child);
        g_string_append_printf(text, "%s%s", text->len ? "  ·  " : "", sentence);
    }
    if (bk_kind(bk_kind_of(node))->holds_nodes)
        g_string_printf(text, "%u node%s", nodes, nodes == 1 ? "" : "s");
    else if (!text->len && bk_kind_of(node) == BK_KIND_INTERACTION)
        g_string_assign(text, "Only by a direct order");
    return g_string_free(text, FALSE);
}

static void show_badge(Row *self) {
    const BkProblem *problem = ed_project_find_problem_within(self->binding.project, self->binding.node);
    gtk_widget_set_visible(self->badge, problem != NULL);
    if (!problem)
        return;
    gboolean is_error = problem->diagnostic.is_error;
    gtk_image_set_from_icon_name(GTK_IMAGE(self->badge),
                                 is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
    ed_set_class(self->badge, "error", is_error);
    ed_set_class(self->badge, "warning", !is_error);
    gtk_widget_set_tooltip_text(self->badge, problem->diagnostic.message);
}

static void refresh(Row *self) {
    const BkNode *node = self->binding.node;
    const char *key = self->style->known_by ? bk_node_get(node, self->style->known_by) : NULL;
    if (bk_kind_space(bk_kind_of(node)) && bk_node_get(node, "id"))
        key = bk_node_get(node, "id");
    ed_named(self->binding.widget, "%s:%s", node->name, key ? key : "");
    if (self->title) {
        gboolean is_graph = bk_kind(bk_kind_of(node))->holds_nodes;
        g_autofree char *title = self->style->line ? part_sentence(self->binding.project, node) : ed_node_title(node);
        gtk_label_set_text(GTK_LABEL(self->title), is_graph ? bk_kind(bk_kind_of(node))->title : title);
    }
    if (self->summary) {
        gboolean is_open = self->drawer && gtk_widget_get_visible(self->drawer);
        g_autofree char *summary = is_open ? NULL : summarise(self->binding.project, node);
        ed_label_show(self->summary, summary);
    }
    if (self->badge)
        show_badge(self);
}

static Row *row_new(EdContext *context, const BkNode *node, GtkWidget *widget) {
    Row *self = ed_bind(ed_styled(widget, "ed-row"), context, node, sizeof *self);
    self->style = ed_part_style(bk_kind_of(node));
    return self;
}

/* ---- A row that leads elsewhere: to its own page, or to where it is inherited from ---- */

static void open_clicked(Row *self) {
    ed_context_reveal(self->binding.context, self->binding.node, NULL);
}

static GtkWidget *opener_new(Row *self) {
    GtkWidget *texts = ed_vbox(1, NULL);
    g_object_set(texts, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    self->title = ed_add(texts, ed_label(NULL, NULL));
    GtkWidget *face = ed_hbox(10, NULL);
    if (!self->style->line) {
        self->summary = ed_add(texts, ed_label(NULL, "dim-label caption"));
        ed_add(face, gtk_image_new_from_icon_name(ed_kind_icon_name(bk_kind_of(self->binding.node))));
    }
    ed_add(face, texts);
    self->badge = ed_add(face, gtk_image_new());
    if (self->heir) {
        g_autofree char *origin = ed_node_title(ed_node_definition(self->binding.node));
        g_autofree char *text = g_strdup_printf("from %s", origin);
        ed_add(face, ed_label(text, "dim-label caption"));
    } else {
        ed_add(face, gtk_image_new_from_icon_name("go-next-symbolic"));
    }
    GtkWidget *button = ed_text_button("", "flat ed-opener", self, G_CALLBACK(open_clicked));
    gtk_button_set_child(GTK_BUTTON(button), face);
    return ed_named(button, "open-%s", self->binding.node->name);
}

static GtkWidget *page_row_new(EdContext *context, const BkNode *node) {
    Row *self = row_new(context, node, ed_hbox(2, "ed-leading"));
    ed_add(self->binding.widget, opener_new(self));
    ed_add(self->binding.widget, remove_button_new(self));
    ed_on_key(self->binding.widget, self, G_CALLBACK(key_pressed));
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}

/* A curve's points replace the inherited ones all together. */
static void override_clicked(Row *self) {
    g_autoptr(EdContext) context = g_object_ref(self->binding.context);
    EdProject *project = self->binding.project;
    const BkNode *node = self->binding.node;
    const BkNode *copy = NULL;
    ed_project_begin(project, "Override", NULL);
    BK_EACH_CHILD(sibling, node->parent, node->name) {
        if (sibling != node && bk_kind_of(node) != BK_KIND_POINT)
            continue;
        const BkNode *added =
            ed_project_add_copy(project, self->heir, ed_part_position(self->heir, bk_kind_of(node)), sibling);
        if (sibling == node)
            copy = added;
    }
    ed_project_end(project);
    if (copy)
        ed_context_reveal(context, copy, NULL);
}

GtkWidget *ed_part_row_new_inherited(EdContext *context, const BkNode *node, const BkNode *heir) {
    const BkKind *kind = bk_kind(bk_kind_of(node));
    Row *self = row_new(context, node, ed_hbox(2, "ed-leading ed-inherited"));
    self->heir = heir;
    ed_add(self->binding.widget, opener_new(self));
    gboolean can_replace =
        kind->key == BK_KEY_ELEMENT || (kind->key == BK_KEY_FIELD && bk_node_value(node, kind->key_field));
    if (can_replace && ed_project_can_edit(self->binding.project, heir)) {
        GtkWidget *button = ed_text_button("Override", "flat ed-link", self, G_CALLBACK(override_clicked));
        gtk_widget_set_tooltip_text(button, "Make a copy here that replaces the inherited one");
        ed_add(self->binding.widget, ed_named(button, "override-%s", node->name));
    }
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}

/* ---- A row that is edited in place ---- */

static void toggled(Row *self) {
    gboolean unfolded = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->toggle));
    gtk_button_set_icon_name(GTK_BUTTON(self->toggle), unfolded ? "pan-up-symbolic" : "pan-down-symbolic");
    ed_form_set_unfolded(self->form, unfolded);
    if (!self->drawer) {
        self->drawer = ed_add(self->binding.widget, ed_vbox(4, NULL));
        ed_parts_add_all(self->drawer, self->binding.context, self->binding.node);
        ed_add(self->drawer, tools_new(self));
    }
    gtk_widget_set_visible(self->drawer, unfolded);
    refresh(self);
}

static void uncover(EdBinding *binding, const BkNode *node, const char *attribute G_GNUC_UNUSED) {
    if (node != binding->node && ed_node_is_within(node, binding->node))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(((Row *)binding)->toggle), TRUE);
}

/* Fields take the width of their text, so those of one field are given one width, to read as a column. */
static void line_up(GtkWidget *field, GHashTable *columns) {
    const char *name = ed_binding_of(field)->attribute;
    if (!g_hash_table_contains(columns, name))
        g_hash_table_insert(columns, (gpointer)name, gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL));
    gtk_size_group_add_widget(g_hash_table_lookup(columns, name), field);
}

/* Fills `line` from the style's template. Returns the fields that it holds. */
static char *build_line(Row *self, GtkWidget *line, GtkWidget *messages, GHashTable *columns) {
    const BkNode *node = self->binding.node;
    g_auto(GStrv) words = g_strsplit(ed_part_line(node), " ", -1);
    GString *fields = g_string_new(NULL);
    GtkWidget *phrase_box = NULL; /* words stay on one line with the field that they lead to */
    for (char **word = words; *word; word++) {
        if (**word == '{') {
            g_autofree char *name = g_strndup(*word + 1, strcspn(*word + 1, "}"));
            GtkWidget *field = ed_add(phrase_box ? phrase_box : line, ed_field_new(self->binding.context, node, name));
            phrase_box = NULL;
            gtk_widget_set_hexpand(field, g_str_has_suffix(*word, "*"));
            ed_field_move_message(field, messages);
            if (!gtk_widget_get_hexpand(field) || GTK_IS_MENU_BUTTON(ed_binding_of(field)->focus))
                line_up(field, columns);
            g_string_append_printf(fields, "%s ", name);
        } else if (**word == '@') {
            ed_add(line, ed_part_extra_new(self->binding.context, node, *word + 1));
        } else {
            g_autoptr(GString) phrase = g_string_new(*word);
            while (word[1] && !strchr("{@", *word[1]))
                g_string_append_printf(phrase, " %s", *++word);
            phrase_box = ed_add(line, ed_hbox(6, NULL));
            gtk_label_set_ellipsize(GTK_LABEL(ed_add(phrase_box, ed_label(phrase->str, "ed-words"))),
                                    PANGO_ELLIPSIZE_NONE);
        }
    }
    return g_string_free(fields, FALSE);
}

static void selection_changed(Row *self) {
    gboolean is_selected = ed_context_get_selected(self->binding.context) == self->binding.node;
    ed_set_class(self->binding.widget, "ed-selected", is_selected);
}

static void focus_entered(Row *self) {
    ed_context_select(self->binding.context, self->binding.node);
}

/* These are also drawn somewhere, on a plot, a footprint or the map, and are selected in both places. */
static void share_selection(Row *self) {
    GtkEventController *focus = gtk_event_controller_focus_new();
    ed_binding_connect(self, focus, "enter", G_CALLBACK(focus_entered));
    gtk_widget_add_controller(self->binding.widget, focus);
    ed_binding_connect(self, self->binding.context, "selected", G_CALLBACK(selection_changed));
    selection_changed(self);
}

static GtkWidget *buttons_new(Row *self) {
    GtkWidget *buttons = ed_hbox(0, "ed-row-buttons");
    gtk_widget_set_valign(buttons, GTK_ALIGN_START);
    self->toggle =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "pan-down-symbolic", "valign", GTK_ALIGN_CENTER, NULL);
    ed_described(ed_styled(self->toggle, "flat ed-small ed-quiet"), "More Settings", "More Settings");
    ed_binding_connect(self, self->toggle, "toggled", G_CALLBACK(toggled));
    ed_add(buttons, ed_named(self->toggle, "unfold-%s", self->binding.node->name));
    gtk_widget_set_visible(self->toggle,
                           !ed_words_contain("map point", self->binding.node->name)); /* all in the line */
    ed_add(buttons, remove_button_new(self));
    return buttons;
}

GtkWidget *ed_part_row_new(EdContext *context, const BkNode *node, GHashTable *columns) {
    if (!ed_part_style(bk_kind_of(node))->line)
        return page_row_new(context, node);
    GtkWidget *box = ed_vbox(0, NULL);
    Row *self = row_new(context, node, box);
    self->binding.is_home = TRUE;
    self->binding.uncover = uncover;

    GtkWidget *head = ed_add(box, ed_hbox(4, NULL));
    GtkWidget *line = ed_add(head, bk_kind_of(node) == BK_KIND_MAP ? ed_vbox(6, NULL) : ed_flow_new());
    gtk_widget_set_hexpand(line, TRUE);
    g_autofree char *in_line = build_line(self, line, box, columns);
    ed_add(head, buttons_new(self));
    if (bk_kind_of(node) == BK_KIND_ADVERTISE)
        ed_add(box, ed_advertisement_cures_new(context, node));
    self->summary = ed_add(box, ed_paragraph(NULL, "dim-label caption ed-summary"));
    ed_add(box, ed_notice_new(context, node));
    self->form = ed_add(box, ed_form_new_folded(context, node, in_line));

    if (ed_words_contain("slot passage point place area", node->name))
        share_selection(self);
    ed_on_key(box, self, G_CALLBACK(key_pressed));
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return box;
}
