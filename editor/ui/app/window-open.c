/* Opening packages in a window, with the unsaved work that a crash left behind. */
#include "ui/app/window-private.h"

#include "core/project/disk.h"
#include "ui/app/samples.h"
#include "ui/context/settings.h"

typedef struct Opening {
    EdWindow *window;
    gboolean as_copy;
    EdDraft *draft; /* may be null */
} Opening;

/* The old draft goes only once the new one is on disk. */
static void apply_draft(EdWindow *self, const EdDraft *draft) {
    ed_draft_apply(draft, self->project);
    if (ed_drafter_flush(self->drafter))
        ed_draft_discard(draft);
    g_autoptr(AdwToast) toast = adw_toast_new("Unsaved work was recovered");
    adw_toast_set_timeout(toast, 0);
    adw_toast_set_button_label(toast, "_Undo");
    adw_toast_set_action_name(toast, "win.undo");
    ed_window_toast(self, toast);
    ed_watch_poke(self->watch);
}

static void recover_into_new(EdWindow *self, const EdDraft *draft) {
    g_autoptr(EdProject) project = ed_project_new("recovered");
    ed_window_set_project(self, project);
    apply_draft(self, draft);
}

static void show_opened(EdWindow *self, EdProject *project, const Opening *opening) {
    if (opening->as_copy)
        ed_project_forget_path(project);
    else
        ed_recent_add(ed_project_get_path(project));
    ed_window_set_project(self, project);
    if (opening->draft)
        apply_draft(self, opening->draft);
}

static void on_opened(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autofree Opening *opening = data;
    g_autoptr(EdWindow) self = opening->window;
    g_autoptr(EdDraft) draft = opening->draft;
    g_autoptr(GError) error = NULL;
    g_autoptr(EdProject) project = ed_project_open_finish(result, &error);
    g_clear_object(&self->opening);
    if (project) {
        show_opened(self, project, opening);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        /* The changed files are worth having even without the rest of their package. */
        if (draft)
            recover_into_new(self, draft);
        else
            ed_window_set_project(self, NULL);
        ed_window_show_error(self, "Could Not Open the Package", error->message);
    }
}

static GStrv list_places(const char *path, const char *const *with) {
    g_autoptr(GStrvBuilder) places = g_strv_builder_new();
    g_auto(GStrv) remembered = ed_settings_get_paths(path, "with");
    g_autofree char *samples = ed_samples_folder();
    if (with)
        g_strv_builder_addv(places, (const char **)with);
    g_strv_builder_addv(places, (const char **)remembered);
    if (samples)
        g_strv_builder_add(places, samples);
    return g_strv_builder_end(places);
}

static void start_opening(EdWindow *self, const char *path, const char *const *with, gboolean as_copy, EdDraft *draft) {
    GtkWidget *spinner = g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, "halign", GTK_ALIGN_CENTER, "valign",
                                      GTK_ALIGN_CENTER, "width-request", 32, "height-request", 32, NULL);
    g_auto(GStrv) places = list_places(path, with);
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){g_object_ref(self), as_copy, draft};
    self->opening = g_cancellable_new();
    ed_project_open_async(path, (const char *const *)places, self->opening, on_opened, opening);
    adw_bin_set_child(self->content, spinner);
}

static GtkWindow *find_window_with(EdWindow *self, const char *path) {
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self));
    for (GList *link = gtk_application_get_windows(application); link; link = link->next) {
        EdProject *project = ED_IS_WINDOW(link->data) ? ED_WINDOW(link->data)->project : NULL;
        if (project && g_strcmp0(ed_project_get_path(project), path) == 0)
            return link->data;
    }
    return NULL;
}

static void open_recording(EdWindow *self, const char *path) {
    g_autoptr(EdFeed) feed = ed_feed_new_for_file(path);
    ed_window_watch(self, feed);
}

void ed_window_open(EdWindow *self, const char *path, const char *const *with) {
    if (g_str_has_suffix(path, ED_RECORDING_SUFFIX)) {
        open_recording(self, path);
        return;
    }
    g_autofree char *package = ed_package_path(path);
    GtkWindow *holder = find_window_with(self, package);
    if (holder)
        gtk_window_present(holder);
    else
        start_opening(ed_window_get_vacant(self), package, with, ed_is_installed_sample(package),
                      ed_drafts_find(package));
}

void ed_window_open_sample(EdWindow *self, const char *path) {
    start_opening(ed_window_get_vacant(self), path, NULL, TRUE, NULL);
}

void ed_window_recover(EdWindow *self, EdDraft *draft) {
    if (draft->path) {
        start_opening(ed_window_get_vacant(self), draft->path, NULL, FALSE, draft);
    } else {
        recover_into_new(ed_window_get_vacant(self), draft);
        ed_draft_free(draft);
    }
}

/* ---- Choosing a path ---- */

static void on_chosen(GtkFileChooser *chooser, int response, EdWindow *self) {
    g_autoptr(GtkNativeDialog) dialog = g_steal_pointer(&self->chooser);
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    if (path)
        self->chosen(self, path);
    else
        self->after_save = ED_THEN_NOTHING;
}

GtkFileChooser *ed_window_choose(EdWindow *self, const char *title, GtkFileChooserAction action, EdChosen chosen) {
    g_clear_object(&self->chooser);
    const char *accept = action == GTK_FILE_CHOOSER_ACTION_SAVE ? "_Save" : "_Open";
    self->chooser = GTK_NATIVE_DIALOG(gtk_file_chooser_native_new(title, GTK_WINDOW(self), action, accept, "_Cancel"));
    self->chosen = chosen;
    gtk_native_dialog_set_modal(self->chooser, TRUE);
    g_signal_connect(self->chooser, "response", G_CALLBACK(on_chosen), self);
    return GTK_FILE_CHOOSER(self->chooser);
}

/* A source folder is opened by its package.xml, so that one dialog serves both forms. */
static GtkFileFilter *choose_package(EdWindow *self, const char *title, EdChosen chosen) {
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, "Beckon packages");
    gtk_file_filter_add_pattern(filter, "*" ED_PACKAGE_SUFFIX);
    gtk_file_filter_add_pattern(filter, "package.xml");
    gtk_file_chooser_add_filter(ed_window_choose(self, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen), filter);
    return filter; /* the chooser's */
}

static void admit_recordings(GtkFileFilter *filter, const char *name) {
    gtk_file_filter_set_name(filter, name);
    gtk_file_filter_add_pattern(filter, "*" ED_RECORDING_SUFFIX);
}

static void open_chosen(EdWindow *self, const char *path) {
    ed_window_open(self, path, NULL);
}

void ed_window_ask_to_open(EdWindow *self, gboolean folder) {
    if (folder)
        ed_window_choose(self, "Open Source Folder", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, open_chosen);
    else
        admit_recordings(choose_package(self, "Open Package", open_chosen), "Beckon packages and recordings");
    gtk_native_dialog_show(self->chooser);
}

void ed_window_ask_for_recording(EdWindow *self) {
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    admit_recordings(filter, "Beckon recordings");
    gtk_file_chooser_add_filter(ed_window_choose(self, "Open Recording", GTK_FILE_CHOOSER_ACTION_OPEN, open_recording),
                                filter);
    gtk_native_dialog_show(self->chooser);
}

static void look_in_chosen(EdWindow *self, const char *path) {
    g_autofree char *package = ed_package_path(path);
    g_autofree char *wanted = g_strdup(ed_project_find_missing_package(self->project));
    ed_project_look_in(self->project, package);
    if (wanted && g_strcmp0(wanted, ed_project_find_missing_package(self->project)) == 0)
        ed_context_toast(self->context, "That is not the package “%s”", wanted);
    g_auto(GStrv) places = ed_project_list_places(self->project);
    ed_settings_set_paths(ed_project_get_path(self->project), "with", (const char *const *)places);
}

void ed_window_ask_for_required(EdWindow *self) {
    choose_package(self, "Locate Required Package", look_in_chosen);
    gtk_native_dialog_show(self->chooser);
}
