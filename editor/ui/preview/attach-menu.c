/* The menu from which the preview attaches to a game, here or on another machine, or opens a recording. */
#include "ui/preview/bars.h"
#include "ui/preview/games.h"
#include "ui/preview/stage/panel.h"

enum { MENU_WIDTH = 300 };

typedef struct AttachMenu {
    EdPanel panel;
    GtkWidget *games, *none, *address, *token, *problem;
    EdFeed *awaited; /* until it has opened */
} AttachMenu;

static void close_menu(AttachMenu *self) {
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->panel.binding.widget));
}

static void say(AttachMenu *self, const char *text, bool is_error) {
    ed_label_update(self->problem, text);
    ed_set_class(self->problem, "error", is_error);
}

static void give_up(gpointer data) {
    AttachMenu *self = data;
    g_clear_object(&self->awaited);
}

/* The menu stays open until then, so that a mistyped token can be mended. */
static void on_opened(AttachMenu *self) {
    g_autoptr(EdFeed) feed = g_steal_pointer(&self->awaited);
    if (!ed_feed_get_library(feed)) {
        say(self, ed_feed_get_problem(feed), true);
        return;
    }
    close_menu(self);
    ed_stage_watch(self->panel.stage, feed);
}

static void on_closed(AttachMenu *self) {
    give_up(self);
    say(self, NULL, false);
}

static void attach(AttachMenu *self, const BkGame *game) {
    give_up(self);
    self->awaited = ed_feed_new_for_game(game);
    g_signal_connect_data(self->awaited, "opened", G_CALLBACK(on_opened), self, NULL, G_CONNECT_SWAPPED);
    say(self, "Attaching…", false);
}

static void attach_by_address(AttachMenu *self) {
    g_autoptr(GError) error = NULL;
    BkGame game;
    if (ed_game_parse(&game, gtk_editable_get_text(GTK_EDITABLE(self->address)),
                      gtk_editable_get_text(GTK_EDITABLE(self->token)), &error))
        attach(self, &game);
    else
        say(self, error->message, true);
}

static void open_recording(AttachMenu *self) {
    close_menu(self);
    gtk_widget_activate_action(self->panel.binding.widget, "win.open-recording", NULL);
}

static void on_games_changed(AttachMenu *self) {
    bool any = gtk_widget_get_visible(self->games);
    gtk_widget_set_visible(self->none, !any);
    ed_set_class(self->panel.binding.widget, "accent", any);
}

static GtkWidget *entry_new(AttachMenu *self, const char *label, const char *placeholder) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", placeholder, "hexpand", TRUE, NULL);
    ed_binding_connect(self, entry, "activate", G_CALLBACK(attach_by_address));
    return ed_described(entry, label, NULL);
}

static GtkWidget *elsewhere_new(AttachMenu *self) {
    GtkWidget *box = ed_vbox(6, NULL);
    self->address = ed_add(box, ed_named(entry_new(self, "Address", "192.168.1.20:7700"), "attach-address"));
    GtkWidget *line = ed_add(box, ed_hbox(6, NULL));
    self->token = ed_add(line, ed_named(entry_new(self, "Token", "The game’s token"), "attach-token"));
    ed_add(line, ed_named(ed_text_button("Attach", NULL, self, G_CALLBACK(attach_by_address)), "attach-elsewhere"));
    self->problem = ed_add(box, ed_named(ed_paragraph(NULL, "caption"), "attach-problem"));
    gtk_widget_set_visible(self->problem, FALSE);
    return box;
}

GtkWidget *ed_attach_menu_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(8, "ed-preview-page");
    GtkWidget *menu = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "ed-game-symbolic", "name", "preview-attach",
                                   "popover", g_object_new(GTK_TYPE_POPOVER, "child", box, NULL), NULL);
    AttachMenu *self = ed_panel_bind(menu, stage, sizeof *self, NULL);
    self->panel.clear = give_up;
    ed_binding_connect(self, gtk_menu_button_get_popover(GTK_MENU_BUTTON(menu)), "closed", G_CALLBACK(on_closed));
    gtk_widget_set_size_request(box, MENU_WIDTH, -1);
    ed_add(box, ed_label("Running Games", "heading"));
    self->games = ed_add(box, ed_games_new(self, G_CALLBACK(attach)));
    self->none = ed_add(box, ed_paragraph("None. A game appears here while it runs with its link on.", "dim-label"));
    gtk_widget_set_margin_top(ed_add(box, ed_label("On Another Machine", "heading")), 6);
    ed_add(box, elsewhere_new(self));
    ed_add(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    ed_add(box, ed_text_button("Open a Recording…", NULL, self, G_CALLBACK(open_recording)));
    ed_binding_connect(self, self->games, "notify::visible", G_CALLBACK(on_games_changed));
    on_games_changed(self);
    return ed_described(ed_styled(menu, "flat"), "Attach", "Attach to a Game, or Open a Recording");
}
