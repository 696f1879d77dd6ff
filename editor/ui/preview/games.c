/* The games that run on this machine, as a list that keeps itself current. */
#include "ui/preview/games.h"

#include "ui/widgets/widgets.h"

typedef struct Games {
    GtkWidget *list;
    GArray *games;
    guint timer;
    gpointer data;
    void (*chosen)(gpointer data, const BkGame *game);
} Games;

static GtkWidget *row_new(const BkGame *game) {
    g_autofree char *where = g_strdup_printf("Process %u, port %u", game->process, game->port);
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, "title-lines", 1, NULL);
    g_object_set(row, "title", game->name, "subtitle", where, NULL);
    adw_action_row_add_prefix(row, gtk_image_new_from_icon_name("ed-game-symbolic"));
    adw_action_row_add_suffix(row, ed_styled(gtk_label_new("Attach"), "accent heading"));
    return ed_named(GTK_WIDGET(row), "game:%s", game->name);
}

static bool are_same(const GArray *first, const GArray *second) {
    for (guint i = 0; i < first->len && first->len == second->len; i++) {
        const BkGame *a = &g_array_index(first, BkGame, i), *b = &g_array_index(second, BkGame, i);
        if (a->port != b->port || !g_str_equal(a->token, b->token))
            return false;
    }
    return first->len == second->len;
}

static gboolean look(gpointer games) {
    Games *self = games;
    g_autoptr(GArray) found = ed_list_games();
    if (are_same(found, self->games))
        return G_SOURCE_CONTINUE;
    g_array_unref(self->games);
    self->games = g_steal_pointer(&found);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), 0));)
        gtk_list_box_remove(GTK_LIST_BOX(self->list), GTK_WIDGET(row));
    for (guint i = 0; i < self->games->len; i++)
        gtk_list_box_append(GTK_LIST_BOX(self->list), row_new(&g_array_index(self->games, BkGame, i)));
    gtk_widget_set_visible(self->list, self->games->len > 0);
    return G_SOURCE_CONTINUE;
}

static void on_activated(Games *self, GtkListBoxRow *row) {
    BkGame game = g_array_index(self->games, BkGame, gtk_list_box_row_get_index(row));
    self->chosen(self->data, &game);
}

static void on_destroyed(Games *self) {
    g_source_remove(self->timer);
    g_array_unref(self->games);
    g_signal_handlers_disconnect_by_data(self->list, self);
    g_free(self);
}

GtkWidget *ed_games_new(gpointer data, GCallback chosen) {
    Games *self = g_new(Games, 1);
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "visible", FALSE, NULL);
    *self = (Games){list, g_array_new(FALSE, FALSE, sizeof(BkGame)), g_timeout_add_seconds(1, look, self), data,
                    (void (*)(gpointer, const BkGame *))chosen};
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_activated), self);
    g_signal_connect_swapped(list, "destroy", G_CALLBACK(on_destroyed), self);
    look(self);
    return ed_styled(list, "boxed-list");
}
