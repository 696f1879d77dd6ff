/* What a window shows before it has a package: running games, unsaved work, samples and recent packages. */
#include "ui/app/welcome.h"

#include "core/project/disk.h"
#include "core/project/names.h"
#include "ui/app/samples.h"
#include "ui/app/widgets.h"
#include "ui/context/settings.h"
#include "ui/context/style.h"
#include "ui/preview/games.h"

enum { PICTURES_PER_SAMPLE = 4 };

#define ED_TYPE_WELCOME (ed_welcome_get_type())
G_DECLARE_FINAL_TYPE(EdWelcome, ed_welcome, ED, WELCOME, AdwBin)

struct _EdWelcome {
    AdwBin parent_instance;
    EdWindow *window;
    GtkWidget *games_group, *drafts_group, *samples_group, *recent_group;
    GtkListBox *drafts, *recent;
    GtkBox *samples;
};

G_DEFINE_FINAL_TYPE(EdWelcome, ed_welcome, ADW_TYPE_BIN)

/* ---- Running games ---- */

static void on_game_chosen(EdWelcome *self, const BkGame *game) {
    g_autoptr(EdFeed) feed = ed_feed_new_for_game(game);
    ed_window_watch(self->window, feed);
}

static void add_games(EdWelcome *self) {
    GtkWidget *games = ed_games_new(self, G_CALLBACK(on_game_chosen));
    gtk_box_append(GTK_BOX(self->games_group), games);
    g_object_bind_property(games, "visible", self->games_group, "visible", G_BINDING_SYNC_CREATE);
}

/* ---- Unsaved work ---- */

static void on_recover(GObject *button, EdWelcome *self) {
    GObject *row = G_OBJECT(gtk_widget_get_ancestor(GTK_WIDGET(button), ADW_TYPE_ACTION_ROW));
    ed_window_recover(self->window, g_object_steal_data(row, "draft"));
}

static void on_discard_answered(GtkWidget *row, const char *response) {
    if (!g_str_equal(response, "discard"))
        return;
    EdWelcome *self = ED_WELCOME(gtk_widget_get_ancestor(row, ED_TYPE_WELCOME));
    ed_draft_discard(g_object_get_data(G_OBJECT(row), "draft"));
    gtk_list_box_remove(self->drafts, row);
    gtk_widget_set_visible(self->drafts_group, gtk_list_box_get_row_at_index(self->drafts, 0) != NULL);
}

static void on_discard(GtkWidget *button, EdWelcome *self) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(self->window), "Discard Unsaved Work?", "It cannot be brought back."));
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_discard_answered),
                            gtk_widget_get_ancestor(button, ADW_TYPE_ACTION_ROW), G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void add_button(EdWelcome *self, AdwActionRow *row, const char *label, GCallback clicked) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect(button, "clicked", clicked, self);
    adw_action_row_add_suffix(row, button);
}

static void add_draft(EdWelcome *self, EdDraft *draft) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(draft->time);
    g_autofree char *when = time ? g_date_time_format(time, "%-e %B, %H:%M") : NULL;
    g_autofree char *where = draft->path ? ed_display_path(draft->path) : g_strdup("Never saved");
    g_autofree char *subtitle = g_strjoin(" · ", where, when, NULL);
    AdwActionRow *row = ed_plain_row_new(draft->title, subtitle);
    g_object_set_data_full(G_OBJECT(row), "draft", draft, (GDestroyNotify)ed_draft_free);
    add_button(self, row, "Discard…", G_CALLBACK(on_discard));
    add_button(self, row, "Recover", G_CALLBACK(on_recover));
    gtk_list_box_append(self->drafts, GTK_WIDGET(row));
    gtk_widget_show(self->drafts_group);
}

/* ---- Samples ---- */

static void on_sample_clicked(GObject *button, EdWelcome *self) {
    g_autofree char *path = g_strdup(g_object_get_data(button, "path"));
    ed_window_open_sample(self->window, path);
}

/* A few of the sample's own icons, from all over its alphabet. */
static GtkWidget *make_pictures(const char *sample) {
    g_autofree char *folder = g_build_filename(sample, "assets", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GList *files = NULL;
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ".svg"))
            files = g_list_insert_sorted(files, g_build_filename(folder, name, NULL), (GCompareFunc)strcmp);

    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "height-request", 36, NULL);
    guint count = g_list_length(files), shown = MIN(count, PICTURES_PER_SAMPLE);
    for (guint i = 0; i < shown; i++) {
        GtkWidget *image = gtk_image_new_from_file(g_list_nth_data(files, (2 * i + 1) * count / (2 * shown)));
        gtk_image_set_pixel_size(GTK_IMAGE(image), 36);
        gtk_box_append(GTK_BOX(box), image);
    }
    g_list_free_full(files, g_free);
    return box;
}

static void add_sample(EdWelcome *self, const char *path) {
    g_autoptr(BkDocument) document = ed_read_package_document(path);
    if (!document || !document->root)
        return;
    g_autofree char *title = ed_node_title(document->root);
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                      "margin-top", 6, NULL);
    GtkWidget *note = g_object_new(GTK_TYPE_LABEL, "label", bk_node_get(document->root, "note"), "xalign", 0.0, "wrap",
                                   TRUE, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL);
    gtk_widget_add_css_class(heading, "heading");
    gtk_widget_set_css_classes(note, (const char *[]){"caption", "dim-label", NULL});
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    gtk_box_append(box, make_pictures(path));
    gtk_box_append(box, heading);
    gtk_box_append(box, note);

    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
    gtk_widget_set_css_classes(button, (const char *[]){"card", "ed-sample", NULL});
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_sample_clicked), self);
    gtk_box_append(self->samples, button);
    gtk_widget_show(self->samples_group);
}

/* ---- Recent packages ---- */

static void on_recent_activated(GObject *row, EdWelcome *self) {
    g_autofree char *path = g_strdup(g_object_get_data(row, "path"));
    ed_window_open(self->window, path, NULL);
}

static void add_recent(EdWelcome *self, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *where = ed_display_path(folder);
    AdwActionRow *row = ed_plain_row_new(name, where);
    adw_action_row_set_subtitle_lines(row, 1);
    adw_action_row_add_prefix(row, gtk_image_new_from_icon_name(g_file_test(path, G_FILE_TEST_IS_DIR)
                                                                    ? "folder-symbolic"
                                                                    : "ed-package-symbolic"));
    adw_action_row_add_suffix(row, gtk_image_new_from_icon_name("go-next-symbolic"));
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
    g_object_set_data_full(G_OBJECT(row), "path", g_strdup(path), g_free);
    g_signal_connect(row, "activated", G_CALLBACK(on_recent_activated), self);
    gtk_list_box_append(self->recent, GTK_WIDGET(row));
    gtk_widget_show(self->recent_group);
}

static void ed_welcome_class_init(EdWelcomeClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, games_group);
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, drafts_group);
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, samples_group);
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, recent_group);
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, drafts);
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, samples);
    gtk_widget_class_bind_template_child(widget_class, EdWelcome, recent);
}

/* Not before it is seen: a window that opens a package straight away never needs any of this. */
static void fill(EdWelcome *self) {
    g_signal_handlers_disconnect_by_func(self, G_CALLBACK(fill), NULL);
    add_games(self);
    g_autoptr(GPtrArray) drafts = ed_drafts_list();
    while (drafts->len > 0)
        add_draft(self, g_ptr_array_steal_index(drafts, 0));
    g_auto(GStrv) samples = ed_samples_list();
    for (char **path = samples; *path; path++)
        add_sample(self, *path);
    g_auto(GStrv) recent = ed_recent_list();
    for (char **path = recent; *path; path++)
        add_recent(self, *path);
}

static void ed_welcome_init(EdWelcome *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "realize", G_CALLBACK(fill), NULL);
}

GtkWidget *ed_welcome_new(EdWindow *window) {
    EdWelcome *self = g_object_new(ED_TYPE_WELCOME, NULL);
    self->window = window;
    return GTK_WIDGET(self);
}
