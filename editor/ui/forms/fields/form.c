/* Titled fields in columns, with those that are seldom needed folded away until they are set or wrong. */
#include "ui/forms/fields/form.h"

#include "ui/forms/fields/field.h"
#include "ui/widgets/flow.h"
#include "ui/widgets/widgets.h"

typedef struct Cell {
    const BkField *spec;
    gboolean is_folded;
    GtkWidget *widget; /* made when it is first shown */
} Cell;

typedef struct Form {
    EdBinding binding;
    GArray *cells;
    GtkWidget *columns;
    GtkWidget *more; /* may be null */
    gboolean is_unfolded;
} Form;

static Cell *cell_at(const Form *self, guint index) {
    return &g_array_index(self->cells, Cell, index);
}

static gboolean is_shown(const Cell *cell) {
    return cell->widget && gtk_widget_get_visible(cell->widget);
}

static void show_cell(Form *self, guint index) {
    Cell *cell = cell_at(self, index);
    if (!cell->widget) {
        GtkWidget *previous = NULL;
        for (guint i = index; i-- > 0 && !previous;)
            previous = cell_at(self, i)->widget;
        cell->widget = ed_field_new_titled(self->binding.context, self->binding.node, cell->spec->name);
        gtk_box_insert_child_after(GTK_BOX(self->columns), cell->widget, previous);
    }
    gtk_widget_show(cell->widget);
    gtk_widget_show(self->binding.widget);
}

/* What the canvas shows, and what the editor keeps by itself, is no news. */
static gboolean deserves_showing(const Form *self, const Cell *cell) {
    const BkField *spec = cell->spec;
    gboolean is_routine = (spec->flags & BK_FIELD_CANVAS) || spec->type == BK_FIELD_FORMER_IDS ||
                          spec->type == BK_FIELD_ID || ed_words_contain("amends format", spec->name);
    if (!self->more) /* a row tells its name and note in a line, and the footprint shows a slot's facing */
        is_routine |= ed_words_contain("name note facing", spec->name);
    return !cell->is_folded || self->is_unfolded || (!is_routine && bk_node_get(self->binding.node, spec->name)) ||
           ed_project_find_problem(self->binding.project, self->binding.node, spec->name);
}

/* A field that is emptied stays, or it would vanish under the cursor. */
static void refresh(Form *self) {
    gboolean hides_any = FALSE;
    for (guint i = 0; i < self->cells->len; i++) {
        if (!is_shown(cell_at(self, i)) && deserves_showing(self, cell_at(self, i)))
            show_cell(self, i);
        hides_any |= !is_shown(cell_at(self, i));
    }
    if (!self->more)
        return;
    gtk_widget_set_visible(self->more, hides_any || self->is_unfolded);
    adw_button_content_set_label(ADW_BUTTON_CONTENT(gtk_button_get_child(GTK_BUTTON(self->more))),
                                 self->is_unfolded ? "Less" : "More");
    adw_button_content_set_icon_name(ADW_BUTTON_CONTENT(gtk_button_get_child(GTK_BUTTON(self->more))),
                                     self->is_unfolded ? "pan-up-symbolic" : "pan-down-symbolic");
}

void ed_form_set_unfolded(GtkWidget *form, gboolean unfolded) {
    Form *self = (Form *)ed_binding_of(form);
    self->is_unfolded = unfolded;
    for (guint i = 0; i < self->cells->len; i++)
        if (is_shown(cell_at(self, i)) && !deserves_showing(self, cell_at(self, i)))
            gtk_widget_hide(cell_at(self, i)->widget);
    gboolean shows_any = self->more != NULL;
    for (guint i = 0; i < self->cells->len; i++)
        shows_any |= is_shown(cell_at(self, i));
    gtk_widget_set_visible(form, shows_any);
    refresh(self);
}

static void more_clicked(Form *self) {
    ed_form_set_unfolded(self->binding.widget, !self->is_unfolded);
}

static void uncover(EdBinding *binding, const BkNode *node, const char *attribute) {
    Form *self = (Form *)binding;
    for (guint i = 0; node == binding->node && i < self->cells->len; i++)
        if (g_strcmp0(attribute, cell_at(self, i)->spec->name) == 0)
            show_cell(self, i);
}

static void clear(EdBinding *binding) {
    g_array_unref(((Form *)binding)->cells);
}

static Form *form_new(EdContext *context, const BkNode *node) {
    Form *self = ed_bind(ed_vbox(4, "ed-form"), context, node, sizeof *self);
    self->binding.uncover = uncover;
    self->binding.clear = clear;
    self->cells = g_array_new(FALSE, TRUE, sizeof(Cell));
    self->columns = ed_add(self->binding.widget, ed_columns_new());
    return self;
}

static void add_cell(Form *self, const BkField *spec, gboolean is_folded) {
    g_return_if_fail(spec != NULL);
    Cell cell = {spec, is_folded, NULL};
    g_array_append_val(self->cells, cell);
}

static gboolean is_seldom_needed(BkKindId kind, const BkField *spec) {
    if (bk_kind_is_node(kind) && ed_words_contain("id name note", spec->name))
        return TRUE;
    return (spec->flags & (BK_FIELD_ADVANCED | BK_FIELD_CANVAS)) != 0;
}

/* The folded ones come last, so that unfolding moves nothing. */
static void add_the_rest(Form *self, const char *named, const char *elsewhere, gboolean all_folded) {
    BkKindId id = bk_kind_of(self->binding.node);
    const BkKind *kind = bk_kind(id);
    for (gboolean seldom = FALSE; seldom <= TRUE; seldom++)
        for (const BkField *spec = kind->fields; spec < kind->fields + kind->field_count; spec++)
            if (is_seldom_needed(id, spec) == seldom && !ed_words_contain(named, spec->name) &&
                !ed_words_contain(elsewhere, spec->name))
                add_cell(self, spec, all_folded || seldom);
}

GtkWidget *ed_form_new(EdContext *context, const BkNode *node, const char *fields, const char *elsewhere) {
    Form *self = form_new(context, node);
    g_auto(GStrv) names = g_strsplit(fields, " ", -1);
    gboolean is_folded = FALSE;
    for (char **name = names; *name; name++) {
        if (g_str_equal(*name, "|"))
            is_folded = TRUE;
        else if (g_str_equal(*name, "*"))
            add_the_rest(self, fields, elsewhere, is_folded);
        else
            add_cell(self, bk_kind_field(bk_kind_of(node), *name), is_folded);
    }
    self->more = ed_add(self->binding.widget, ed_text_button("", "flat ed-more", self, G_CALLBACK(more_clicked)));
    gtk_button_set_child(GTK_BUTTON(self->more), adw_button_content_new());
    gtk_widget_set_halign(ed_named(self->more, "%s-more", node->name), GTK_ALIGN_START);
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}

GtkWidget *ed_form_new_folded(EdContext *context, const BkNode *node, const char *elsewhere) {
    Form *self = form_new(context, node);
    add_the_rest(self, NULL, elsewhere, TRUE);
    gtk_widget_hide(self->binding.widget);
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return self->binding.widget;
}
