/* An element's children of one kind, as a list of rows with a button that adds one. */
#include "ui/forms/parts/part-private.h"

#include "ui/widgets/widgets.h"

/* Rows are widgets, and a scene may have thousands of placements. */
enum { ROWS_AT_A_TIME = 25 };

typedef struct PartList {
    EdBinding binding;
    BkKindId kind;
    EdPartsLook look;
    GtkWidget *card, *rows, *hint, *adder, *more;
    GPtrArray *own, *inherited; /* of BkNode, as last shown */
    GHashTable *row_of;         /* BkNode to row */
    GHashTable *columns;
    guint limit;
    const BkNode *wanted; /* shown even if it is past the limit */
} PartList;

static gboolean same_nodes(const GPtrArray *a, const GPtrArray *b) {
    return a->len == b->len && (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0);
}

static gboolean replace_nodes(GPtrArray **kept, GPtrArray *found) {
    gboolean differs = !*kept || !same_nodes(*kept, found);
    g_clear_pointer(kept, g_ptr_array_unref);
    *kept = found;
    return differs;
}

static gboolean find_own(PartList *self) {
    GPtrArray *found = g_ptr_array_new();
    BK_EACH_CHILD(child, self->binding.node, bk_kind(self->kind)->name) {
        g_ptr_array_add(found, child);
    }
    return replace_nodes(&self->own, found);
}

static gboolean find_inherited(PartList *self) {
    const BkNode *node = self->binding.node;
    GPtrArray *found = g_ptr_array_new();
    const BkDefinition *definition =
        node->parent ? NULL : bk_model_definition_of(ed_project_get_model(self->binding.project), node);
    for (guint i = 0; definition && i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        if (child->parent != node && bk_kind_of(child) == self->kind)
            g_ptr_array_add(found, (gpointer)child);
    }
    return replace_nodes(&self->inherited, found);
}

static gboolean has_room(const PartList *self) {
    const BkKind *parent = bk_kind(bk_kind_of(self->binding.node));
    for (guint i = 0; i < parent->child_count; i++)
        if (parent->children[i].kind == self->kind && parent->children[i].occurs != BK_OCCURS_ANY)
            return self->own->len + self->inherited->len == 0;
    return TRUE;
}

static GtkWidget *place_row(PartList *self, GHashTable *old, const BkNode *node, GtkWidget *previous) {
    GtkWidget *row = g_hash_table_lookup(old, node);
    g_hash_table_remove(old, node);
    if (row) {
        gtk_box_reorder_child_after(GTK_BOX(self->rows), row, previous);
    } else {
        row = node->parent == self->binding.node
                  ? ed_part_row_new(self->binding.context, node, self->columns)
                  : ed_part_row_new_inherited(self->binding.context, node, self->binding.node);
        gtk_box_insert_child_after(GTK_BOX(self->rows), row, previous);
    }
    g_hash_table_insert(self->row_of, (gpointer)node, row);
    return row;
}

static void drop_rows(PartList *self, GHashTable *rows) {
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, rows);
    for (gpointer row; g_hash_table_iter_next(&iter, NULL, &row);) {
        if (ed_holds_focus(row))
            gtk_widget_grab_focus(ed_binding_of(self->adder)->focus);
        gtk_box_remove(GTK_BOX(self->rows), row);
    }
}

/* A row lives as long as its node is listed, and so keeps its focus and what is unfolded. */
static void show_rows(PartList *self) {
    g_autoptr(GHashTable) old = self->row_of;
    self->row_of = g_hash_table_new(NULL, NULL);
    guint count = self->inherited->len + self->own->len;
    GtkWidget *previous = NULL;
    for (guint i = 0; i < count; i++) {
        const BkNode *node =
            i < self->inherited->len ? self->inherited->pdata[i] : self->own->pdata[i - self->inherited->len];
        if (i < self->limit || node == self->wanted)
            previous = place_row(self, old, node, previous);
    }
    gtk_widget_set_visible(self->adder,
                           has_room(self) && ed_project_can_edit(self->binding.project, self->binding.node));
    drop_rows(self, old);

    guint hidden = count - g_hash_table_size(self->row_of);
    g_autofree char *more = g_strdup_printf("Show More (%u)", hidden);
    gtk_button_set_label(GTK_BUTTON(self->more), more);
    gtk_widget_set_visible(self->more, hidden > 0);
    gtk_widget_set_visible(self->hint, count == 0);
    gtk_widget_set_visible(self->card, count > 0 || self->look != ED_PARTS_BRIEF);
}

static void project_changed(PartList *self) {
    if (!find_own(self))
        return;
    find_inherited(self);
    show_rows(self);
}

static void project_checked(PartList *self) {
    if (find_inherited(self))
        show_rows(self);
}

static void show_more(PartList *self) {
    self->limit += 2 * ROWS_AT_A_TIME;
    show_rows(self);
}

static void uncover(EdBinding *binding, const BkNode *node, const char *attribute G_GNUC_UNUSED) {
    PartList *self = (PartList *)binding;
    while (node && node->parent != binding->node)
        node = node->parent;
    if (node && bk_kind_of(node) == self->kind && !g_hash_table_contains(self->row_of, node)) {
        self->wanted = node;
        find_own(self);
        show_rows(self);
    }
}

static void clear(EdBinding *binding) {
    PartList *self = (PartList *)binding;
    g_ptr_array_unref(self->own);
    g_ptr_array_unref(self->inherited);
    g_hash_table_unref(self->row_of);
    g_hash_table_unref(self->columns);
}

static GtkWidget *heading_new(PartList *self) {
    const BkNode *parent = self->binding.node;
    gboolean is_script = self->kind == BK_KIND_MAIN && bk_kind_of(parent) == BK_KIND_SCENE;
    GtkWidget *line = ed_hbox(4, "ed-parts-heading");
    GtkWidget *title = ed_add(line, ed_label(is_script ? "Script" : ed_part_style(self->kind)->heading, "heading"));
    ed_set_help(title, bk_kind(self->kind)->help);
    g_object_set(title, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
    self->adder = ed_add(line, ed_part_adder_new(self->binding.context, parent, self->kind));
    gtk_widget_set_hexpand(line, FALSE);
    gtk_widget_set_valign(line, GTK_ALIGN_START);
    return line;
}

GtkWidget *ed_parts_new(EdContext *context, const BkNode *parent, BkKindId kind, EdPartsLook look) {
    GtkWidget *box = look == ED_PARTS_SIDE ? ed_hbox(4, "ed-parts-side") : ed_vbox(4, "ed-parts");
    PartList *self = ed_bind(ed_named(box, "%s-list", bk_kind(kind)->name), context, parent, sizeof *self);
    self->binding.uncover = uncover;
    self->binding.clear = clear;
    self->kind = kind;
    self->look = look;
    self->limit = ROWS_AT_A_TIME;
    self->columns = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
    self->row_of = g_hash_table_new(NULL, NULL);

    ed_add(box, heading_new(self));
    self->card = ed_add(box, ed_vbox(0, look == ED_PARTS_SIDE ? NULL : "card"));
    gtk_widget_set_hexpand(self->card, TRUE);
    self->rows = ed_add(self->card, ed_vbox(0, "ed-rows"));
    self->hint = ed_add(self->card, ed_paragraph(ed_part_style(kind)->hint, "dim-label ed-hint"));
    self->more = ed_add(self->card, ed_text_button("", "flat ed-show-more", self, G_CALLBACK(show_more)));
    if (kind == BK_KIND_ASSET)
        ed_part_list_accept_files(&self->binding);
    ed_binding_watch(self, "changed", G_CALLBACK(project_changed));
    ed_binding_listen(self, "checked", G_CALLBACK(project_checked));
    return box;
}

void ed_parts_add_all(GtkWidget *box, EdContext *context, const BkNode *parent) {
    const BkKind *kind = bk_kind(bk_kind_of(parent));
    for (guint i = 0; i < kind->child_count; i++)
        ed_add(box, ed_parts_new(context, parent, kind->children[i].kind, ED_PARTS_BRIEF));
}
