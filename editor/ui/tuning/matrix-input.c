/* Pointer and keys in the matrix: moving the cursor, and editing a cell in place. */
#include "ui/tuning/matrix-private.h"

#include "ui/widgets/focus.h"
#include "ui/widgets/widgets.h"

/* ---- Editing ---- */

void ed_matrix_stop_editing(EdMatrix *self) {
    if (!self->is_editing)
        return;
    self->is_editing = FALSE;
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_set_visible(self->entry, FALSE);
}

/* With a null `typed`, it starts from the cell's own value. */
static void start_editing(EdMatrix *self, const char *typed) {
    EdCell cell = ed_matrix_cell(self, self->row, self->lane);
    if (ed_cell_type(&cell) == ED_CELL_FIXED)
        return;
    ed_matrix_move_to(self, self->row, self->lane);
    g_autofree char *value = ed_cell_get(&cell);
    self->is_editing = TRUE;
    gtk_editable_set_text(GTK_EDITABLE(self->entry), typed ? typed : value);
    gtk_widget_remove_css_class(self->entry, "error");
    gtk_widget_set_visible(self->entry, TRUE);
    gtk_widget_grab_focus(self->entry);
    if (typed)
        gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

/* Puts text into the current cell, by the rules of the sheet. Says why, if it cannot. */
static gboolean enter(EdMatrix *self, const char *text) {
    EdCell cell = ed_matrix_cell(self, self->row, self->lane);
    g_autofree char *trimmed = ed_grid_trim(text);
    g_autofree char *before = ed_cell_get(&cell);
    g_autoptr(GError) error = NULL;
    /* The editor shows decimal points, so that is what 1.250 has. */
    unsigned notation = strchr(trimmed, ',') ? 0 : ED_NOTATION_POINT;
    g_autofree char *value = ed_cell_parse(&cell, *trimmed ? &(EdGridCell){.text = trimmed} : NULL, notation, &error);
    if (!value) {
        error->message[0] = g_ascii_toupper(error->message[0]);
        ed_matrix_say(self, error->message, TRUE);
        gtk_widget_add_css_class(self->entry, "error");
        return FALSE;
    }
    ed_matrix_stop_editing(self);
    if (!g_str_equal(value, before) && ed_cell_type(&cell) != ED_CELL_FIXED)
        ed_cell_set(&cell, value);
    return TRUE;
}

static gboolean commit(EdMatrix *self) {
    return !self->is_editing || enter(self, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
}

gboolean ed_matrix_refuses_commit(EdMatrix *self) {
    return !commit(self);
}

static void step(EdMatrix *self, int rows, int lanes) {
    ed_matrix_move_to(self, (guint)MAX((int)self->row + rows, 0), (guint)MAX((int)self->lane + lanes, 0));
}

static void activate(EdMatrix *self) {
    if (self->lane)
        start_editing(self, NULL);
    else
        ed_context_reveal(self->context, ed_matrix_cell(self, self->row, 0).row->node, NULL);
}

static gboolean on_entry_key(EdMatrix *self, guint key) {
    static const struct {
        guint key;
        int rows, lanes;
    } moves[] = {{GDK_KEY_Return, 1, 0}, {GDK_KEY_KP_Enter, 1, 0}, {GDK_KEY_Down, 1, 0},
                 {GDK_KEY_Up, -1, 0},    {GDK_KEY_Tab, 0, 1},      {GDK_KEY_ISO_Left_Tab, 0, -1}};
    if (key == GDK_KEY_Escape) {
        ed_matrix_stop_editing(self);
        step(self, 0, 0);
        return TRUE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (moves[i].key != key)
            continue;
        if (commit(self))
            step(self, moves[i].rows, moves[i].lanes);
        return TRUE;
    }
    return FALSE;
}

/* The focus is on its way elsewhere, and must not be pulled back. */
static void on_entry_left(EdMatrix *self) {
    if (!self->is_editing || ed_holds_focus(self->entry)) /* it has only gone to another window */
        return;
    self->is_editing = FALSE;
    enter(self, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    gtk_widget_set_visible(self->entry, FALSE);
}

/* ---- Marking cells as free ---- */

char *ed_matrix_get_number(EdMatrix *self) {
    if (self->is_stale || !self->rows->len)
        return NULL;
    EdCell cell = ed_matrix_cell(self, self->row, self->lane);
    EdCellType type = ed_cell_type(&cell);
    g_autofree char *value = ed_cell_get(&cell);
    gboolean is_number = type == ED_CELL_NUMBER || type == ED_CELL_INTEGER || type == ED_CELL_DURATION;
    return is_number && *value ? ed_cell_path(&cell) : NULL;
}

gboolean ed_matrix_is_free(const EdMatrix *self, const char *path) {
    return g_hash_table_contains(self->free, path);
}

void ed_matrix_set_free(EdMatrix *self, const char *path, gboolean is_free) {
    if (is_free ? g_hash_table_add(self->free, g_strdup(path)) : g_hash_table_remove(self->free, path))
        g_signal_emit_by_name(self, "freed", path, is_free);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ed_matrix_toggle_free(EdMatrix *self) {
    g_autofree char *path = commit(self) ? ed_matrix_get_number(self) : NULL;
    if (path)
        ed_matrix_set_free(self, path, !ed_matrix_is_free(self, path));
    else if (!self->is_editing)
        ed_matrix_say(self, "Only a cell that holds a number can be free to move", TRUE);
}

/* ---- Keys ---- */

static gboolean move_by_key(EdMatrix *self, guint key, gboolean far) {
    int page = MAX((gtk_widget_get_height(GTK_WIDGET(self)) - (int)self->header_height) / ED_MATRIX_ROW_HEIGHT - 1, 1);
    int all_rows = (int)self->rows->len, all_lanes = (int)self->lanes->len;
    if (key == GDK_KEY_Up || key == GDK_KEY_Down)
        step(self, (key == GDK_KEY_Up ? -1 : 1) * (far ? all_rows : 1), 0);
    else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        step(self, 0, (key == GDK_KEY_Left ? -1 : 1) * (far ? all_lanes : 1));
    else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
        step(self, key == GDK_KEY_Page_Up ? -page : page, 0);
    else if (key == GDK_KEY_Home)
        ed_matrix_move_to(self, far ? 0 : self->row, 1);
    else if (key == GDK_KEY_End)
        step(self, far ? all_rows : 0, all_lanes);
    else
        return FALSE;
    return TRUE;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *data) {
    g_autoptr(EdMatrix) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (text && gtk_widget_get_mapped(GTK_WIDGET(self)) && self->rows->len)
        enter(self, text);
}

static gboolean use_clipboard(EdMatrix *self, guint key) {
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
    EdCell cell = ed_matrix_cell(self, self->row, self->lane);
    g_autofree char *value = ed_cell_get(&cell);
    if (key == GDK_KEY_c)
        gdk_clipboard_set_text(clipboard, value);
    else if (key == GDK_KEY_v)
        gdk_clipboard_read_text_async(clipboard, NULL, on_pasted, g_object_ref(self));
    return key == GDK_KEY_c || key == GDK_KEY_v;
}

static gboolean on_key(EdMatrix *self, guint key, guint code, GdkModifierType state) {
    (void)code;
    if (self->is_editing)
        return on_entry_key(self, key);
    gboolean control = (state & GDK_CONTROL_MASK) != 0;
    if (!self->rows->len || (state & (GDK_ALT_MASK | GDK_SUPER_MASK)))
        return FALSE;
    if (move_by_key(self, key, control))
        return TRUE;
    if (control)
        return use_clipboard(self, key);

    gunichar typed = gdk_keyval_to_unicode(key);
    char text[8] = "";
    g_unichar_to_utf8(typed, text);
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        activate(self);
    else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
        enter(self, "");
    else if (key == GDK_KEY_space)
        ed_matrix_toggle_free(self);
    else if (g_unichar_isgraph(typed))
        start_editing(self, text);
    else
        return FALSE;
    return TRUE;
}

/* ---- Pointer ---- */

static void on_pressed(EdMatrix *self, int presses, double x, double y) {
    guint row = 0, lane = 0;
    if (gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET(self) || !commit(self))
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!ed_matrix_pick(self, x, y, &row, &lane))
        return;
    gboolean is_second = presses == 2 && row == self->row && lane == self->lane;
    ed_matrix_move_to(self, row, lane);
    if (is_second)
        activate(self);
}

static gboolean on_tooltip(EdMatrix *self, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip) {
    guint row = 0, lane = 0;
    if (from_keyboard || self->is_editing || !ed_matrix_pick(self, x, y, &row, &lane))
        return FALSE;
    g_autofree char *text = ed_matrix_describe(self, row, lane);
    graphene_rect_t box = ed_matrix_bounds(self, row, lane);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(
        tooltip, &(GdkRectangle){(int)box.origin.x, (int)box.origin.y, (int)box.size.width, ED_MATRIX_ROW_HEIGHT});
    return TRUE;
}

static void listen_to(EdMatrix *self, GtkWidget *widget, GtkEventController *controller, const char *signal,
                      GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(widget, controller);
}

void ed_matrix_init_input(EdMatrix *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    self->entry = g_object_new(GTK_TYPE_ENTRY, "name", "tuning-entry", "visible", FALSE, "width-chars", 5, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, "Value", -1);
    gtk_widget_set_parent(self->entry, widget);
    listen_to(self, self->entry, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_entry_left));

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    listen_to(self, widget, keys, "key-pressed", G_CALLBACK(on_key));
    listen_to(self, widget, GTK_EVENT_CONTROLLER(gtk_gesture_click_new()), "pressed", G_CALLBACK(on_pressed));
    ed_set_takes_keys(widget);
    gtk_widget_set_has_tooltip(widget, TRUE);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
