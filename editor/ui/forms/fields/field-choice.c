/* The editors of fields that are picked: a switch, a drop-down, and chips for a list of names. */
#include "ui/forms/fields/field-private.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/forms/fields/offers.h"
#include "ui/widgets/flow.h"
#include "ui/widgets/import.h"
#include "ui/widgets/widgets.h"

/* ---- A switch ---- */

static gboolean is_on(const char *text) {
    bool flag = false;
    return text && bk_parse_flag(text, &flag) && flag;
}

/* Switching back to the default leaves no trace in the file. */
static void switch_flipped(EdField *self) {
    if (self->is_showing)
        return;
    gboolean on = gtk_switch_get_active(GTK_SWITCH(self->input));
    gboolean is_default = !(self->spec->flags & BK_FIELD_REQUIRED) && on == is_on(ed_field_default(self));
    ed_field_write(self, is_default ? NULL : on ? "true" : "false");
}

static GtkWidget *switch_build(EdField *self) {
    GtkWidget *box = ed_hbox(6, "ed-switch");
    self->binding.focus = self->input = ed_add(box, gtk_switch_new());
    gtk_widget_set_valign(self->input, GTK_ALIGN_CENTER);
    self->label = ed_add(box, ed_label(NULL, NULL));
    ed_binding_connect(self, self->input, "notify::active", G_CALLBACK(switch_flipped));
    return box;
}

static void switch_show(EdField *self, const char *value) {
    gboolean on = is_on(value ? value : ed_field_default(self));
    gboolean is_value = self->spec->type == BK_FIELD_LITERAL;
    gtk_switch_set_active(GTK_SWITCH(self->input), on);
    gtk_label_set_text(GTK_LABEL(self->label), is_value ? (on ? "true" : "false") : (on ? "Yes" : "No"));
    ed_set_class(self->label, "dim-label", !value);
}

const EdEditor ed_switch_editor = {switch_build, switch_show};

/* ---- A drop-down ---- */

static char *absent_title(EdField *self) {
    const char *fallback = ed_field_default(self);
    if (fallback)
        return ed_offers_title(self->binding.project, self->binding.node, self->spec, fallback);
    if (self->spec->flags & BK_FIELD_REQUIRED)
        return g_strdup("Choose…");
    return ed_words_from_id(self->spec->otherwise ? self->spec->otherwise : "none");
}

static void drop_down_fill(EdBinding *binding, EdPicker *picker) {
    EdField *self = (EdField *)binding;
    const char *current = self->shown ? self->shown : ed_field_default(self);
    ed_offers_list(picker, binding->project, binding->node, self->spec, current, NULL);
    if (self->shown && !(self->spec->flags & BK_FIELD_REQUIRED)) {
        g_autofree char *title = absent_title(self);
        const char *detail = self->origin ? "inherited" : "default";
        ed_picker_add(picker, &(EdPick){.kind = ED_PICK_NOTHING, .title = title, .detail = detail});
    }
    const BkNode *named = ed_offers_find(binding->project, self->spec, current);
    if (named) {
        g_autofree char *name = ed_node_title(named);
        g_autofree char *title = g_strdup_printf("Go to %s", name);
        ed_picker_add(picker, &(EdPick){.kind = ED_PICK_VISIT, .title = title, .node = named});
    }
}

static void file_imported(EdBinding *binding, const char *path) {
    ed_field_write((EdField *)binding, path);
}

/* Writes `kept` and then the picked name, creating what that names in the same step. */
static void write_pick(EdField *self, const char *kept, const EdPick *pick) {
    EdProject *project = self->binding.project;
    ed_field_begin(self, NULL);
    g_autofree char *name = pick->kind == ED_PICK_NEW
                                ? ed_offers_create(project, self->binding.node, self->spec, pick->value)
                                : g_strdup(pick->value);
    g_autofree char *value = kept ? g_strjoin(" ", kept, name, NULL) : g_strdup(name);
    if (!ed_words_contain(kept, name))
        ed_field_write(self, value);
    ed_project_end(project);
}

static void drop_down_picked(EdBinding *binding, const EdPick *pick) {
    if (pick->kind == ED_PICK_VISIT)
        ed_context_reveal(binding->context, pick->node, NULL);
    else if (pick->kind == ED_PICK_IMPORT)
        ed_import_ask(binding, FALSE, file_imported);
    else
        write_pick((EdField *)binding, NULL, pick);
}

static gboolean drop_down_key(EdField *self, guint key) {
    GtkPopover *popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(self->control));
    if ((key != GDK_KEY_Delete && key != GDK_KEY_BackSpace) || (popover && gtk_widget_get_visible(GTK_WIDGET(popover))))
        return FALSE;
    ed_field_write(self, NULL);
    return TRUE;
}

static GtkWidget *drop_down_build(EdField *self) {
    self->binding.focus = ed_picker_new_labelled(self, &self->label, drop_down_fill, drop_down_picked);
    ed_on_key(self->binding.focus, self, G_CALLBACK(drop_down_key));
    return self->binding.focus;
}

static void drop_down_show(EdField *self, const char *value) {
    g_autofree char *title =
        value ? ed_offers_title(self->binding.project, self->binding.node, self->spec, value) : absent_title(self);
    gtk_label_set_text(GTK_LABEL(self->label), title);
    ed_set_class(self->label, "dim-label", !value);
}

const EdEditor ed_drop_down_editor = {drop_down_build, drop_down_show};

GtkWidget *ed_field_suggestions_new(EdField *self) {
    if (self->spec->type != BK_FIELD_TEXT || !self->spec->space)
        return NULL;
    GtkWidget *button = ed_picker_new(self, drop_down_fill, drop_down_picked);
    return ed_described(ed_styled(button, "ed-suggestions"), "Pick from a List", "Pick from a List");
}

/* ---- Chips ---- */

static const char WORD_KEY[] = "ed-word";

/* Tags add to the inherited ones, where any other list replaces them. */
static const char *added_to(const EdField *self) {
    return g_str_equal(self->spec->name, "tags") ? self->inherited : NULL;
}

static void chips_fill(EdBinding *binding, EdPicker *picker) {
    EdField *self = (EdField *)binding;
    g_autofree char *present = g_strjoin(" ", self->shown ? self->shown : "", added_to(self), NULL);
    ed_offers_list(picker, binding->project, binding->node, self->spec, NULL, present);
}

static void chips_picked(EdBinding *binding, const EdPick *pick) {
    write_pick((EdField *)binding, bk_node_get(binding->node, binding->attribute), pick);
}

static void chip_clicked(EdField *self, GtkWidget *chip) {
    const char *dropped = g_object_get_data(G_OBJECT(chip), WORD_KEY);
    g_autoptr(GString) rest = g_string_new(NULL);
    const char *word;
    size_t length;
    for (const char *cursor = self->shown; bk_next_word(&cursor, &word, &length);)
        if (length != strlen(dropped) || strncmp(word, dropped, length) != 0)
            g_string_append_len(g_string_append(rest, rest->len ? " " : ""), word, (gssize)length);
    gtk_widget_grab_focus(self->binding.focus);
    ed_field_write(self, rest->len ? rest->str : NULL);
}

static GtkWidget *chip_new(EdField *self, const char *name, gboolean is_inherited) {
    g_autofree char *title = ed_offers_title(self->binding.project, self->binding.node, self->spec, name);
    GtkWidget *face = ed_hbox(2, NULL);
    ed_add(face, ed_label(title, NULL));
    if (is_inherited) {
        gtk_widget_set_valign(face, GTK_ALIGN_CENTER);
        return ed_described(ed_styled(face, "ed-chip ed-inherited"), title, "Inherited");
    }
    ed_add(face, gtk_image_new_from_icon_name("window-close-symbolic"));
    GtkWidget *chip = g_object_new(GTK_TYPE_BUTTON, "child", face, "valign", GTK_ALIGN_CENTER, NULL);
    g_autofree char *tooltip = g_strdup_printf("Remove “%s”", title);
    g_object_set_data_full(G_OBJECT(chip), WORD_KEY, g_strdup(name), g_free);
    ed_binding_connect(self, chip, "clicked", G_CALLBACK(chip_clicked));
    return ed_named(ed_described(ed_styled(chip, "ed-chip"), tooltip, tooltip), "chip:%s", name);
}

static void add_chips(EdField *self, const char *words, gboolean is_inherited) {
    const char *word;
    size_t length;
    while (bk_next_word(&words, &word, &length)) {
        g_autofree char *name = g_strndup(word, length);
        gtk_widget_insert_before(chip_new(self, name, is_inherited), self->control, self->label);
    }
}

static GtkWidget *chips_build(EdField *self) {
    GtkWidget *flow = ed_styled(ed_flow_new(), "ed-chips");
    self->label = ed_add(flow, ed_label(NULL, "dim-label ed-chips-absent"));
    self->binding.focus = ed_add(flow, ed_picker_new_plus(self, "Add", chips_fill, chips_picked));
    return flow;
}

static void chips_show(EdField *self, const char *value) {
    g_autofree char *words = g_strconcat(value ? value : "", "|", added_to(self), NULL);
    if (g_strcmp0(words, g_object_get_data(G_OBJECT(self->control), WORD_KEY)) == 0)
        return;
    g_object_set_data_full(G_OBJECT(self->control), WORD_KEY, g_steal_pointer(&words), g_free);
    for (GtkWidget *chip; (chip = gtk_widget_get_first_child(self->control)) != self->label;)
        gtk_box_remove(GTK_BOX(self->control), chip);
    add_chips(self, added_to(self), TRUE);
    add_chips(self, value, FALSE);
    g_autofree char *absent = value || added_to(self) ? NULL : absent_title(self);
    ed_label_show(self->label, absent);
}

const EdEditor ed_chips_editor = {chips_build, chips_show};
