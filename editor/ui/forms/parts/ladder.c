/* A reason's ladder: all that serves it, dragged into order, or seen as one agent sees it. */
#include "ui/forms/parts/ladder.h"

#include "core/project/names.h"
#include "ui/forms/fields/field.h"
#include "ui/forms/parts/ladder-entries.h"
#include "ui/forms/parts/ladder-order.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum { ROWS_AT_A_TIME = 40, DRAG_THRESHOLD = 4 };

typedef struct Ladder {
    EdBinding binding;
    GtkWidget *rows, *empty, *more, *footnote, *viewer, *adder;
    GArray *entries;
    char *agent; /* whose view this is; null for the ladder itself */
    guint limit;
    GtkWidget *dragged; /* it changes places as the pointer moves; the priorities follow on release */
    gboolean has_moved;
} Ladder;

typedef struct Rung {
    EdBinding binding; /* its node is the <serve> */
    Ladder *ladder;
    const BkNode *object;
    gboolean is_view;
    guint index;
    GtkWidget *rank, *title, *remark, *priority;
} Rung;

static Rung *rung_of(GtkWidget *row) {
    return (Rung *)ed_binding_of(row);
}

static const char *reason_id(const Ladder *self) {
    return bk_node_get(self->binding.node, "id");
}

static void refresh(Ladder *self);

/* ---- A row ---- */

static void reorder(Ladder *self, guint from, guint gap) {
    const BkNode *serve = g_array_index(self->entries, EdLadderEntry, from).serve;
    const BkNode *moved = ed_ladder_reorder(self->binding.project, self->entries, from, gap);
    if (moved != serve) {
        g_autofree char *title = ed_node_title(ed_node_definition(serve));
        ed_context_toast_undo(self->binding.context, "This package now amends “%s”", title);
    }
    refresh(self);
    for (GtkWidget *row = gtk_widget_get_first_child(self->rows); row; row = gtk_widget_get_next_sibling(row))
        if (rung_of(row)->binding.node == moved)
            gtk_widget_grab_focus(row);
}

static void step(Rung *rung, gboolean up) {
    Ladder *self = rung->ladder;
    g_autofree double *priorities = ed_ladder_priorities(self->entries);
    guint gap;
    if (!rung->is_view && ed_ladder_step(priorities, self->entries->len, rung->index, up, &gap))
        reorder(self, rung->index, gap);
}

static void open_rung(Rung *rung) {
    ed_context_reveal(rung->binding.context, rung->binding.node, NULL);
}

static void remove_rung(Rung *rung) {
    ed_project_remove(rung->binding.project, rung->binding.node);
}

static gboolean rung_key(Rung *rung, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    GtkWidget *row = rung->binding.widget;
    gboolean is_arrow = key == GDK_KEY_Up || key == GDK_KEY_Down;
    GtkWidget *neighbour = key == GDK_KEY_Up ? gtk_widget_get_prev_sibling(row) : gtk_widget_get_next_sibling(row);
    if (is_arrow && (state & (GDK_ALT_MASK | GDK_CONTROL_MASK))) {
        step(rung, key == GDK_KEY_Up);
        return TRUE;
    }
    if (!gtk_widget_is_focus(row))
        return FALSE;
    if (is_arrow && neighbour)
        gtk_widget_grab_focus(neighbour);
    else if (key == GDK_KEY_Return)
        open_rung(rung);
    else if (key == GDK_KEY_Delete && !rung->is_view)
        remove_rung(rung);
    else
        return FALSE;
    return TRUE;
}

static GtkWidget *rung_new(Ladder *self, const EdLadderEntry *entry) {
    EdContext *context = self->binding.context;
    GtkWidget *row = ed_hbox(8, "ed-row ed-rung");
    Rung *rung = ed_bind(row, context, entry->serve, sizeof *rung);
    rung->ladder = self;
    rung->object = entry->object;
    rung->is_view = self->agent != NULL;
    gtk_widget_set_focusable(row, TRUE);
    gtk_widget_set_cursor_from_name(row, rung->is_view ? NULL : "grab");
    gtk_widget_set_opacity(ed_add(row, gtk_image_new_from_icon_name("list-drag-handle-symbolic")),
                           rung->is_view ? 0 : 0.45);
    rung->rank = ed_add(row, ed_styled(g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL), "ed-rank"));
    ed_add(row, ed_picture_new(context, entry->object, 28));
    GtkWidget *texts = ed_add(row, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                                "valign", GTK_ALIGN_CENTER, NULL));
    rung->title = ed_add(texts, ed_label(NULL, NULL));
    rung->remark = ed_add(texts, ed_label(NULL, "dim-label caption"));
    if (rung->is_view) {
        rung->priority = ed_add(row, ed_label(NULL, "numeric"));
    } else {
        ed_field_move_message(ed_add(row, ed_field_new(context, entry->serve, "priority")), texts);
        GtkWidget *remove = ed_icon_button("user-trash-symbolic", "Take Off the Ladder", rung, G_CALLBACK(remove_rung));
        gtk_widget_set_sensitive(ed_add(row, ed_styled(remove, "ed-quiet")),
                                 ed_project_can_edit(self->binding.project, entry->serve));
    }
    ed_add(row, ed_icon_button("go-next-symbolic", "Go to the Interaction", rung, G_CALLBACK(open_rung)));
    ed_on_key(row, rung, G_CALLBACK(rung_key));
    return row;
}

static void show_rung(Rung *rung, const EdLadderEntry *entry, guint rank) {
    GtkWidget *row = rung->binding.widget;
    const BkNode *interaction = entry->serve->parent;
    g_autofree char *object_title = ed_node_title(entry->object);
    g_autofree char *interaction_title = ed_node_title(interaction);
    g_autofree char *title = g_strdup_printf("%s › %s", object_title, interaction_title);
    g_autofree char *heirs = g_strdup_printf("and %u that extend%s it%s", entry->heirs, entry->heirs == 1 ? "s" : "",
                                             *entry->remark ? "  ·  " : "");
    g_autofree char *remark = g_strconcat(entry->heirs ? heirs : "", entry->remark, NULL);
    g_autofree char *rank_text = entry->priority > 0 ? g_strdup_printf("%u", rank) : g_strdup("–");
    g_autofree char *priority = entry->priority > 0 ? g_strdup_printf("%.0f", entry->priority) : g_strdup("Never");
    g_autofree char *spoken = g_strdup_printf("%s, rank %s", title, rank_text);
    gtk_label_set_text(GTK_LABEL(rung->title), title);
    gtk_label_set_text(GTK_LABEL(rung->rank), rank_text);
    ed_label_show(rung->remark, remark);
    gtk_widget_set_tooltip_text(rung->remark, remark);
    if (rung->priority)
        gtk_label_set_text(GTK_LABEL(rung->priority), priority);
    ed_set_class(rung->rank, "ed-best", rank == 1 && entry->priority > 0);
    ed_set_class(row, "ed-never", entry->priority <= 0);
    ed_named(row, "rung:%s.%s", bk_node_get(entry->object, "id"), bk_node_get(interaction, "id"));
    ed_described(row, spoken, NULL);
}

/* ---- The list ---- */

/* Looks from `row` on. Rows are kept, so that a priority being typed keeps its cursor while its row moves. */
static GtkWidget *find_row(const Ladder *self, GtkWidget *row, const EdLadderEntry *entry) {
    for (; row; row = gtk_widget_get_next_sibling(row)) {
        const Rung *rung = rung_of(row);
        if (rung->binding.node == entry->serve && rung->object == entry->object &&
            rung->is_view == (self->agent != NULL))
            return row;
    }
    return NULL;
}

static GtkWidget *row_after(const Ladder *self, GtkWidget *previous) {
    return previous ? gtk_widget_get_next_sibling(previous) : gtk_widget_get_first_child(self->rows);
}

static void show_footnote(Ladder *self, const BkDefinition *agent) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!agent && self->entries->len > 1)
        g_string_assign(text, "Drag a row, or press Alt+Up and Alt+Down. Of equal priorities, the nearest wins.");
    for (guint i = 0; agent && i < agent->children.count; i++) {
        const BkNode *rule = agent->children.items[i];
        const char *reason = bk_node_get(rule, "reason");
        if (bk_kind_of(rule) == BK_KIND_ACCEPT && bk_node_get(rule, "when") &&
            (!reason || g_strcmp0(reason, reason_id(self)) == 0))
            g_string_append_printf(text, "%sAccepts an object only when %s", text->len ? "\n" : "",
                                   bk_node_get(rule, "when"));
    }
    ed_label_show(self->footnote, text->str);
    g_autofree char *title = agent ? ed_node_title(agent->node) : g_strdup("Everyone");
    gtk_label_set_text(GTK_LABEL(self->viewer), title);
}

static void refresh(Ladder *self) {
    if (self->dragged)
        return;
    const BkDefinition *agent =
        self->agent ? bk_model_find(ed_project_get_model(self->binding.project), BK_KIND_AGENT, self->agent) : NULL;
    if (!agent)
        g_clear_pointer(&self->agent, g_free);
    g_clear_pointer(&self->entries, g_array_unref);
    self->entries = ed_ladder_read(self->binding.project, reason_id(self), self->agent);
    g_autofree double *priorities = ed_ladder_priorities(self->entries);
    GtkWidget *previous = NULL;
    for (guint i = 0; i < MIN(self->entries->len, self->limit); i++) {
        const EdLadderEntry *entry = &g_array_index(self->entries, EdLadderEntry, i);
        GtkWidget *row = find_row(self, row_after(self, previous), entry);
        if (!row)
            row = ed_add(self->rows, rung_new(self, entry));
        gtk_box_reorder_child_after(GTK_BOX(self->rows), row, previous);
        rung_of(row)->index = i;
        show_rung(rung_of(row), entry, ed_ladder_rank(priorities, i));
        previous = row;
    }
    for (GtkWidget *row; (row = row_after(self, previous));)
        gtk_box_remove(GTK_BOX(self->rows), row);
    gtk_widget_set_visible(self->empty, self->entries->len == 0);
    gtk_widget_set_visible(self->more, self->entries->len > self->limit);
    show_footnote(self, agent);
}

static void show_more(Ladder *self) {
    self->limit += 2 * ROWS_AT_A_TIME;
    refresh(self);
}

/* ---- Dragging ---- */

static GtkWidget *row_at(const Ladder *self, double y) {
    GtkWidget *row = gtk_widget_get_first_child(self->rows);
    for (; row && gtk_widget_get_next_sibling(row); row = gtk_widget_get_next_sibling(row)) {
        GtkAllocation box;
        gtk_widget_get_allocation(row, &box);
        if (y < box.y + box.height)
            break;
    }
    return row;
}

static void drag_began(Ladder *self, double x, double y, GtkGesture *gesture) {
    GtkWidget *hit = gtk_widget_pick(self->rows, x, y, GTK_PICK_DEFAULT);
    refresh(self);
    GtkWidget *row = row_at(self, y);
    if (!row || !hit || gtk_widget_get_ancestor(hit, GTK_TYPE_ENTRY) || gtk_widget_get_ancestor(hit, GTK_TYPE_BUTTON)) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_widget_grab_focus(row);
    self->dragged = self->agent ? NULL : row;
    self->has_moved = FALSE;
}

static guint position_of(GtkWidget *row) {
    guint position = 0;
    while ((row = gtk_widget_get_prev_sibling(row)))
        position++;
    return position;
}

/* The place whose middle is nearest, counting the other rows alone, so that rows of two heights do not flutter. */
static void drag_moved(Ladder *self, double dx G_GNUC_UNUSED, double dy, GtkGestureDrag *gesture) {
    double y;
    self->has_moved |= fabs(dy) >= DRAG_THRESHOLD;
    if (!self->dragged || !self->has_moved || !gtk_gesture_drag_get_start_point(gesture, NULL, &y))
        return;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_add_css_class(self->dragged, "ed-lifted");
    double left = y + dy - gtk_widget_get_allocated_height(self->dragged) / 2.0;
    GtkWidget *previous = NULL;
    for (GtkWidget *row = gtk_widget_get_first_child(self->rows); row; row = gtk_widget_get_next_sibling(row)) {
        if (row == self->dragged)
            continue;
        if (left < gtk_widget_get_allocated_height(row) / 2.0)
            break;
        left -= gtk_widget_get_allocated_height(row);
        previous = row;
    }
    gtk_box_reorder_child_after(GTK_BOX(self->rows), self->dragged, previous);
}

static void drag_ended(Ladder *self) {
    GtkWidget *row = g_steal_pointer(&self->dragged);
    if (!row)
        return;
    gtk_widget_remove_css_class(row, "ed-lifted");
    guint from = rung_of(row)->index;
    guint to = position_of(row);
    if (to != from)
        reorder(self, from, to > from ? to + 1 : to);
}

/* ---- The heading ---- */

static void list_agents(EdBinding *binding, EdPicker *picker) {
    const Ladder *self = (Ladder *)binding;
    const BkModel *model = ed_project_get_model(binding->project);
    ed_picker_add(picker, &(EdPick){.value = "", .title = "Everyone", .is_current = !self->agent});
    for (guint i = 0; i < model->definitions.count; i++) {
        const BkDefinition *agent = model->definitions.items[i];
        g_autofree char *title = agent->kind == BK_KIND_AGENT ? ed_node_title(agent->node) : NULL;
        if (title)
            ed_picker_add(
                picker,
                &(EdPick){.value = agent->id, .title = title, .is_current = !g_strcmp0(agent->id, self->agent)});
    }
}

static void agent_picked(EdBinding *binding, const EdPick *pick) {
    Ladder *self = (Ladder *)binding;
    g_free(self->agent);
    self->agent = *pick->value ? g_strdup(pick->value) : NULL;
    refresh(self);
}

static gboolean serves(const BkNode *interaction, const char *reason) {
    BK_EACH_CHILD(serve, interaction, "serve") {
        if (g_strcmp0(bk_node_get(serve, "reason"), reason) == 0)
            return TRUE;
    }
    return FALSE;
}

static void list_interactions(EdBinding *binding, EdPicker *picker) {
    const BkSource *source = ed_project_get_source(binding->project);
    for (guint i = 0; i < source->documents.count; i++) {
        const BkNode *root = source->documents.items[i]->root;
        for (const BkNode *node = root ? bk_node_first(root, "interaction") : NULL; node;
             node = bk_node_following(node, "interaction")) {
            g_autofree char *title = ed_node_trail(node);
            g_autofree char *value = g_strdup_printf("%s.%s", bk_node_get(root, "id"), bk_node_get(node, "id"));
            if (!serves(node, reason_id((Ladder *)binding)))
                ed_picker_add(picker, &(EdPick){.value = value, .node = node, .title = title});
        }
    }
}

static void interaction_picked(EdBinding *binding, const EdPick *pick) {
    ed_part_add(binding->project, pick->node, BK_KIND_SERVE, reason_id((Ladder *)binding));
}

static GtkWidget *heading_new(Ladder *self) {
    GtkWidget *line = ed_hbox(6, "ed-parts-heading");
    GtkWidget *title = ed_add(line, ed_label("Ladder", "heading"));
    gtk_widget_set_tooltip_text(title, "An agent takes the highest of these that it can get.");
    g_object_set(title, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
    ed_add(line, ed_label("As seen by", "dim-label"));
    GtkWidget *viewer = ed_picker_new_labelled(self, &self->viewer, list_agents, agent_picked);
    ed_add(line,
           ed_named(ed_described(viewer, "As seen by", "Apply an agent’s roles and preferences"), "ladder-viewer"));
    self->adder = ed_picker_new_plus(self, "Add an Interaction to the Ladder", list_interactions, interaction_picked);
    ed_add(line, ed_named(self->adder, "add-rung"));
    return line;
}

static void clear(EdBinding *binding) {
    Ladder *self = (Ladder *)binding;
    g_array_unref(self->entries);
    g_free(self->agent);
}

GtkWidget *ed_ladder_new(EdContext *context, const BkNode *reason) {
    GtkWidget *box = ed_named(ed_vbox(4, "ed-parts"), "ladder");
    Ladder *self = ed_bind(box, context, reason, sizeof *self);
    self->binding.clear = clear;
    self->limit = ROWS_AT_A_TIME;
    ed_add(box, heading_new(self));
    GtkWidget *card = ed_add(box, ed_vbox(0, "card"));
    self->rows = ed_add(card, ed_vbox(0, "ed-rows"));
    self->empty =
        ed_add(card, ed_paragraph("Nothing serves this reason yet. Add an interaction with +.", "dim-label ed-hint"));
    self->more = ed_add(card, ed_text_button("Show More", "flat ed-show-more", self, G_CALLBACK(show_more)));
    self->footnote = ed_add(box, ed_paragraph(NULL, "dim-label caption ed-footnote"));
    GtkGesture *drag =
        ed_on_drag(self->rows, self, G_CALLBACK(drag_began), G_CALLBACK(drag_moved), G_CALLBACK(drag_ended));
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), GDK_BUTTON_PRIMARY);
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return box;
}
