/* A text view measures its lines while it is placed and painted, which changes its adjustment. GTK warns of a slider
 * that moves so late in a frame, and leaves it out. So the scrollbar has an adjustment of its own. */
#include "ui/widgets/scrollbar.h"

typedef struct Follower {
    GtkAdjustment *own, *scrolled;
    guint idle; /* until `own` has caught up */
} Follower;

static void free_follower(gpointer data) {
    Follower *self = data;
    g_clear_handle_id(&self->idle, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->scrolled, self);
    g_object_unref(self->scrolled);
    g_free(self);
}

static void on_slid(Follower *self) {
    gtk_adjustment_set_value(self->scrolled, gtk_adjustment_get_value(self->own));
}

static gboolean catch_up(gpointer data) {
    Follower *self = data;
    GtkAdjustment *from = self->scrolled;
    self->idle = 0;
    g_signal_handlers_block_by_func(self->own, on_slid, self);
    gtk_adjustment_configure(self->own, gtk_adjustment_get_value(from), gtk_adjustment_get_lower(from),
                             gtk_adjustment_get_upper(from), gtk_adjustment_get_step_increment(from),
                             gtk_adjustment_get_page_increment(from), gtk_adjustment_get_page_size(from));
    g_signal_handlers_unblock_by_func(self->own, on_slid, self);
    return G_SOURCE_REMOVE;
}

static void on_scrolled(Follower *self) {
    if (!self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, catch_up, self, NULL);
}

void ed_scrollbar_follow(GtkScrollbar *scrollbar, GtkAdjustment *scrolled) {
    Follower *self = g_new(Follower, 1);
    *self = (Follower){gtk_scrollbar_get_adjustment(scrollbar), g_object_ref(scrolled), 0};
    g_object_set_data_full(G_OBJECT(self->own), "ed-follower", self, free_follower);
    g_signal_connect_swapped(self->own, "value-changed", G_CALLBACK(on_slid), self);
    g_signal_connect_swapped(scrolled, "value-changed", G_CALLBACK(on_scrolled), self);
    g_signal_connect_swapped(scrolled, "changed", G_CALLBACK(on_scrolled), self);
    on_scrolled(self);
}
