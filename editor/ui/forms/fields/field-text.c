/* The editors of fields that are typed on one line: a plain value, and an id. */
#include "ui/forms/fields/field-private.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/widgets.h"

static char *typed_text(EdField *self) {
    return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->input))));
}

static void seal(EdField *self) {
    ed_project_seal(self->binding.project);
}

/* ---- One line ---- */

static void entry_changed(EdField *self) {
    if (self->is_showing)
        return;
    g_autofree char *text = typed_text(self);
    ed_field_write_typed(self, *text ? text : NULL);
}

static gboolean is_stepped(const EdField *self) {
    BkFieldType type = self->spec->type;
    return type == BK_FIELD_NUMBER || type == BK_FIELD_INTEGER || type == BK_FIELD_CAPACITY ||
           type == BK_FIELD_DURATION || (type == BK_FIELD_LITERAL && self->value_type == BK_NUMBER);
}

static void step_number(EdField *self, double steps) {
    const BkField *spec = self->spec;
    const char *text = self->shown ? self->shown : ed_field_default(self);
    gboolean is_time = spec->type == BK_FIELD_DURATION;
    double number = 0;
    if (text && !(is_time ? bk_parse_duration(text, &number) : bk_parse_number(text, &number)))
        return;
    gboolean is_fine = spec->type == BK_FIELD_NUMBER && spec->fallback && strchr(spec->fallback, '.');
    number = ed_snap(number + steps * (is_fine ? 0.01 : 1), 1e-9);
    if (spec->min < spec->max)
        number = CLAMP(number, spec->min, spec->max);
    char result[BK_NUMBER_TEXT_SIZE];
    ed_field_write_typed(self, is_time ? bk_format_duration(result, number) : bk_format_number(result, number));
}

static gboolean entry_key(EdField *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    if (key == GDK_KEY_space)
        seal(self);
    if ((key != GDK_KEY_Up && key != GDK_KEY_Down) || (state & GDK_ALT_MASK) || !is_stepped(self))
        return FALSE;
    step_number(self, (key == GDK_KEY_Up ? 1 : -1) * (state & GDK_SHIFT_MASK ? 10 : 1));
    return TRUE;
}

enum { LONGEST_FITTED = 14 };

static int natural_characters(const EdField *self) {
    switch (self->spec->type) {
    case BK_FIELD_NUMBER:
    case BK_FIELD_INTEGER:
        return 4;
    case BK_FIELD_DURATION:
        return 7;
    case BK_FIELD_CLOCK:
    case BK_FIELD_LANGUAGE:
    case BK_FIELD_VERSION:
    case BK_FIELD_SIZE:
        return 5;
    case BK_FIELD_VECTOR:
    case BK_FIELD_CAPACITY:
    case BK_FIELD_VECTORS:
    case BK_FIELD_LITERAL:
        return 7;
    default:
        return 11;
    }
}

static GtkWidget *entry_new(EdField *self) {
    /* Undo belongs to the project, so the entry keeps no history of its own. */
    self->input = g_object_new(GTK_TYPE_ENTRY, "width-chars", 2, "max-width-chars", natural_characters(self),
                               "enable-undo", FALSE, "truncate-multiline", TRUE, NULL);
    self->binding.focus = self->input;
    /* A long placeholder would widen the entry. */
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->input), "");
    GtkWidget *placeholder =
        gtk_widget_get_first_child(GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(self->input))));
    if (GTK_IS_LABEL(placeholder))
        gtk_label_set_max_width_chars(GTK_LABEL(placeholder), 1);
    BkFieldType type = self->spec->type;
    if (type == BK_FIELD_VECTOR || type == BK_FIELD_VECTORS || type == BK_FIELD_SIZE) /* or "3 1" reads as 31 */
        gtk_widget_add_css_class(self->input, "ed-spaced");
    return self->input;
}

static GtkWidget *entry_build(EdField *self) {
    GtkWidget *entry = entry_new(self);
    ed_binding_connect(self, entry, "changed", G_CALLBACK(entry_changed));
    ed_binding_connect(self, entry, "activate", G_CALLBACK(seal));
    ed_on_focus_leave(entry, self, G_CALLBACK(seal));
    ed_on_key(entry, self, G_CALLBACK(entry_key));
    GtkWidget *suggestions = ed_field_suggestions_new(self);
    if (!suggestions)
        return entry;
    GtkWidget *pair = ed_hbox(0, "linked");
    gtk_widget_set_hexpand(ed_add(pair, entry), TRUE);
    ed_add(pair, suggestions);
    return pair;
}

static void entry_show(EdField *self, const char *value) {
    g_autofree char *typed = typed_text(self);
    if (!g_str_equal(typed, value ? value : "")) { /* an echo of what is being typed must not move the cursor */
        gtk_editable_set_text(GTK_EDITABLE(self->input), value ? value : "");
        if (ed_holds_focus(self->input))
            gtk_editable_set_position(GTK_EDITABLE(self->input), -1);
    }
    gboolean is_name = g_str_equal(self->spec->name, "name") && !self->inherited && !value;
    g_autofree char *title = is_name ? ed_node_title(self->binding.node) : NULL;
    const char *placeholder = title ? title : ed_field_placeholder(self);
    if (g_strcmp0(placeholder, gtk_entry_get_placeholder_text(GTK_ENTRY(self->input))) != 0)
        gtk_entry_set_placeholder_text(GTK_ENTRY(self->input), placeholder ? placeholder : "");
    if (!self->caption && self->spec->type != BK_FIELD_TEXT) { /* in a row, it has only the room that it asks for */
        const char *longest = value ? value : placeholder;
        int length = longest ? (int)MIN(strlen(longest), LONGEST_FITTED) : 0;
        int widest = gtk_editable_get_max_width_chars(GTK_EDITABLE(self->input));
        gtk_editable_set_max_width_chars(GTK_EDITABLE(self->input), MAX(widest, length));
    }
}

const EdEditor ed_entry_editor = {entry_build, entry_show};

/* ---- An id. It is renamed everywhere, and so only once it is whole: on Enter, or on leaving it. ---- */

static gboolean change_id(EdProject *project, const BkNode *node, const char *typed, GError **error) {
    gboolean is_optional = !(bk_kind_field(bk_kind_of(node), "id")->flags & BK_FIELD_REQUIRED);
    g_autofree char *id = ed_id_is_valid(typed) ? g_strdup(typed) : ed_id_from_name(typed, typed);
    if (!*typed && is_optional)
        ed_project_set(project, node, "id", NULL);
    else if (!bk_node_get(node, "id"))
        ed_project_set(project, node, "id", *typed ? id : NULL);
    else if (!g_str_equal(id, bk_node_get(node, "id")))
        return ed_rename(project, node, id, error);
    return TRUE;
}

static void id_reset(EdField *self) {
    entry_show(self, bk_node_get(self->binding.node, "id"));
}

static void id_activated(EdField *self) {
    g_autoptr(GtkWidget) widget G_GNUC_UNUSED = g_object_ref(self->binding.widget);
    g_autofree char *typed = typed_text(self);
    g_autoptr(GError) error = NULL;
    if (change_id(self->binding.project, self->binding.node, typed, &error))
        id_reset(self);
    else
        ed_field_refuse(self, error->message);
}

static gboolean id_committed(EdField *self) {
    g_autoptr(GtkWidget) widget G_GNUC_UNUSED = g_object_ref(self->binding.widget);
    g_autofree char *typed = typed_text(self);
    if (!ed_holds_focus(self->input) || g_str_equal(typed, self->shown ? self->shown : ""))
        return FALSE;
    id_activated(self);
    return self->refusal != NULL;
}

typedef struct LateRename {
    EdContext *context;
    const BkNode *node;
    char *typed;
} LateRename;

static gboolean rename_late(gpointer data) {
    g_autofree LateRename *late = data;
    EdProject *project = ed_context_get_project(late->context);
    g_autoptr(GError) error = NULL;
    if (ed_project_can_edit(project, late->node) && !change_id(project, late->node, late->typed, &error))
        ed_context_toast(late->context, "%s", error->message);
    g_object_unref(late->context);
    g_free(late->typed);
    return G_SOURCE_REMOVE;
}

/* The focus may be leaving because the page is going, in the middle of a signal whose handlers must not edit. */
static void id_left(EdField *self) {
    g_autofree char *typed = typed_text(self);
    gboolean is_only_away = ed_holds_focus(self->input); /* in another window */
    if (is_only_away || g_str_equal(typed, self->shown ? self->shown : ""))
        return;
    LateRename *late = g_new(LateRename, 1);
    *late = (LateRename){g_object_ref(self->binding.context), self->binding.node, g_steal_pointer(&typed)};
    g_idle_add_full(G_PRIORITY_HIGH, rename_late, late, NULL);
    id_reset(self);
}

static gboolean id_key(EdField *self, guint key) {
    if (key == GDK_KEY_Escape)
        id_reset(self);
    return FALSE;
}

static void id_retyped(EdField *self) {
    ed_field_refuse(self, NULL);
}

static GtkWidget *id_build(EdField *self) {
    GtkWidget *entry = entry_new(self);
    ed_binding_connect(self, entry, "changed", G_CALLBACK(id_retyped));
    ed_binding_connect(self, entry, "activate", G_CALLBACK(id_activated));
    ed_binding_connect(self, self->binding.context, "commit", G_CALLBACK(id_committed));
    ed_on_focus_leave(entry, self, G_CALLBACK(id_left));
    ed_on_key(entry, self, G_CALLBACK(id_key));
    return entry;
}

static void id_show(EdField *self, const char *value) {
    if (!ed_holds_focus(self->input) || g_strcmp0(value, self->shown) != 0)
        entry_show(self, value);
}

const EdEditor ed_id_editor = {id_build, id_show};
