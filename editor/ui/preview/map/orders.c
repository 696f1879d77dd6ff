/* The menu of an object on the map: its interactions as orders, and what can be done with its placement. */
#include "ui/preview/map/orders.h"
#include "ui/preview/stage/rows.h"

/* Rows carry their number from 1; these come after all of those. */
enum { ACTION_EDIT = 1 << 24, ACTION_TURN, ACTION_REMOVE, ACTION_CANCEL };

typedef struct Orders {
    EdPanel panel;
    EdRows *rows;
    BkObjectId object;
    EdWhy *why;
    bool is_placed;
} Orders;

static void add_orders(Orders *self, EdSession *session) {
    g_autofree char *agent = ed_view_name(session, self->why->agent);
    g_autofree char *heading = g_strdup_printf("Tell %s to", agent);
    ed_rows_heading(self->rows, heading);
    for (guint i = 0; i < self->why->row_count; i++) {
        const EdWhyRow *option = &self->why->rows[i];
        if (g_strcmp0(option->verdict.option.why, "self") == 0)
            continue;
        g_autofree char *name = g_strconcat("order:", option->verdict.option.interaction, NULL);
        ed_rows_add(self->rows, &(EdRowContent){.title = option->activity,
                                                .value = option->cause,
                                                .detail = option->verdict.detail,
                                                .tooltip = option->cause ? "Open the field behind this" : NULL,
                                                .name = name,
                                                .style = option->cause ? "rejected" : NULL,
                                                .data = GUINT_TO_POINTER(i + 1)});
    }
}

static void add_action(Orders *self, const char *title, const char *icon, guint action) {
    ed_rows_add(self->rows, &(EdRowContent){.title = title, .icon = icon, .data = GUINT_TO_POINTER(action)});
}

static void refresh(Orders *self) {
    EdSession *session = self->panel.session;
    BkObjectId agent = ed_session_get_agent(self->panel.session);
    g_clear_pointer(&self->why, ed_why_unref);
    self->why = ed_view_why(session, agent, NULL, self->object);
    ed_rows_begin(self->rows);
    if (self->why && self->why->row_count > 0)
        add_orders(self, session);
    if (self->object == agent)
        add_action(self, "Stop Everything", "process-stop-symbolic", ACTION_CANCEL);
    g_autofree char *name = ed_view_name(session, self->object);
    ed_rows_heading(self->rows, name);
    add_action(self, "Edit", "document-edit-symbolic", ACTION_EDIT);
    if (self->is_placed) {
        add_action(self, "Turn", "object-rotate-right-symbolic", ACTION_TURN);
        add_action(self, "Remove from Scene", "user-trash-symbolic", ACTION_REMOVE);
    }
    ed_rows_end(self->rows);
}

static void give_order(Orders *self, const EdWhyRow *row) {
    if (row->cause) {
        ed_stage_reveal_row(self->panel.stage, self->why, row);
        return;
    }
    EdInput order = {.kind = ED_INPUT_ORDER, .object = self->why->agent, .other = self->object};
    order.name = row->verdict.option.interaction;
    ed_stage_input(self->panel.stage, &order);
}

static void activate(Orders *self, gpointer data) {
    EdStage *stage = self->panel.stage;
    guint action = GPOINTER_TO_UINT(data);
    gtk_popover_popdown(GTK_POPOVER(self->panel.binding.widget));
    if (action == ACTION_TURN || action == ACTION_REMOVE)
        ed_stage_pick(stage, self->object);
    if (action == ACTION_EDIT)
        ed_stage_reveal_definition(stage, self->object);
    else if (action == ACTION_TURN)
        ed_stage_turn_picked(stage);
    else if (action == ACTION_REMOVE)
        ed_stage_remove_picked(stage);
    else if (action == ACTION_CANCEL)
        ed_stage_input(stage, &(EdInput){.kind = ED_INPUT_CANCEL, .object = self->object});
    else
        give_order(self, &self->why->rows[action - 1]);
}

static void clear(gpointer self) {
    g_clear_pointer(&((Orders *)self)->why, ed_why_unref);
}

GtkWidget *ed_orders_popover_new(EdStage *stage, BkObjectId object) {
    GtkWidget *popover = gtk_popover_new();
    /* It is written once: rows that changed places under the pointer would give the wrong order. */
    Orders *self = ed_panel_bind(popover, stage, sizeof *self, NULL);
    self->panel.refresh = (void (*)(gpointer))refresh;
    self->panel.clear = clear;
    self->object = object;
    self->is_placed = ed_stage_find_placement(stage, object) != NULL;
    self->rows = ed_rows_new(self, G_CALLBACK(activate));
    ed_rows_fill_popover(self->rows, GTK_POPOVER(popover));
    return popover;
}
