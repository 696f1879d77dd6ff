/* Saving, closing, and what to do when the disk has changed. */
#include "ui/app/window-private.h"

#include "core/project/disk.h"
#include "core/project/names.h"
#include "ui/app/samples.h"
#include "ui/context/settings.h"

static void finish_leaving(EdWindow *self) {
    EdAfterSave how = self->after_save;
    self->after_save = ED_THEN_NOTHING;
    if (how == ED_THEN_CLOSE_PACKAGE)
        ed_window_set_project(self, NULL);
    else if (how == ED_THEN_CLOSE_WINDOW)
        gtk_window_destroy(GTK_WINDOW(self));
}

/* ---- Saving ---- */

static void on_failure_answered(EdWindow *self, const char *response) {
    if (self->project && g_str_equal(response, "elsewhere"))
        ed_window_ask_to_save_as(self, FALSE);
}

static void report_failure(EdWindow *self, const char *message) {
    self->after_save = ED_THEN_NOTHING;
    g_autofree char *body = g_strdup_printf("%s\n\nNothing on disk was changed, and your work is still here.", message);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), "Could Not Save", body));
    adw_message_dialog_add_responses(dialog, "close", "_Close", "elsewhere", "_Save Elsewhere…", NULL);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_failure_answered), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_saved(GObject *project, GAsyncResult *result, gpointer data) {
    g_autoptr(EdWindow) self = data;
    g_autoptr(GError) error = NULL;
    gboolean saved = ed_project_save_finish(ED_PROJECT(project), result, &error);
    if (self->project != ED_PROJECT(project))
        return;
    gboolean again = self->save_again;
    self->save_again = FALSE;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        ed_window_check_disk(self, ED_DISK_THEN_SAVE);
    } else if (!saved) {
        report_failure(self, error->message);
    } else if (ed_project_is_modified(self->project) && (again || self->after_save != ED_THEN_NOTHING)) {
        ed_window_save(self);
    } else {
        ed_recent_add(ed_project_get_path(self->project));
        ed_banner_hide(self->disk_banner);
        if (ed_project_get_save_warning(self->project))
            ed_context_toast(self->context, "Take care: %s", ed_project_get_save_warning(self->project));
        finish_leaving(self);
    }
}

void ed_window_save(EdWindow *self) {
    if (ed_project_is_saving(self->project))
        self->save_again = TRUE;
    else if (ed_project_get_path(self->project))
        ed_project_save_async(self->project, NULL, on_saved, g_object_ref(self));
    else
        ed_window_ask_to_save_as(self, FALSE);
}

static void save_to(EdWindow *self, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (ed_is_installed_sample(path) || ed_is_installed_sample(folder))
        report_failure(self, "The installed samples are kept as they are.");
    else
        ed_project_save_async(self->project, path, on_saved, g_object_ref(self));
}

/* The chooser has asked about replacing only the name that was typed. */
static void save_to_file(EdWindow *self, const char *path) {
    gboolean complete = g_str_has_suffix(path, ED_PACKAGE_SUFFIX);
    g_autofree char *file = g_strconcat(path, complete ? "" : ED_PACKAGE_SUFFIX, NULL);
    g_autofree char *name = g_filename_display_basename(file);
    g_autofree char *message = g_strdup_printf("“%s” exists already. To replace it, give its whole name.", name);
    if (!complete && g_file_test(file, G_FILE_TEST_EXISTS))
        report_failure(self, message);
    else
        save_to(self, file);
}

void ed_window_ask_to_save_as(EdWindow *self, gboolean folder) {
    const BkNode *package = ed_project_get_package(self->project);
    const char *id = package ? bk_node_get(package, "id") : NULL;
    g_autofree char *name = g_strconcat(ed_id_is_valid(id) ? id : "package", folder ? "" : ED_PACKAGE_SUFFIX, NULL);
    GtkFileChooser *chooser = ed_window_choose(self, folder ? "Save as Source Folder" : "Save as Package File",
                                               GTK_FILE_CHOOSER_ACTION_SAVE, folder ? save_to : save_to_file);
    const char *path = ed_project_get_path(self->project);
    g_autofree char *beside = path ? g_path_get_dirname(path) : g_strdup(g_get_home_dir());
    g_autoptr(GFile) start = g_file_new_for_path(beside);
    gtk_file_chooser_set_current_folder(chooser, start, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(self->chooser);
}

/* ---- Closing ---- */

/* A dialog whose answer closes the window outlives it by a moment, and still reaches for it as it goes. */
static void ask_before_leaving(EdWindow *self, AdwMessageDialog *dialog, GCallback answered) {
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_object_set_data_full(G_OBJECT(dialog), "ed-parent", g_object_ref(self), g_object_unref);
    g_signal_connect_swapped(dialog, "response", answered, self);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_leave_answered(EdWindow *self, const char *response) {
    if (!self->project || g_str_equal(response, "cancel"))
        self->after_save = ED_THEN_NOTHING;
    else if (g_str_equal(response, "save"))
        ed_window_save(self);
    else
        finish_leaving(self);
}

static void ask_about_changes(EdWindow *self) {
    if (ed_project_is_saving(self->project))
        return;
    if (!ed_project_is_modified(self->project)) {
        finish_leaving(self);
        return;
    }
    g_autofree char *title = ed_project_title(self->project);
    g_autofree char *body = g_strdup_printf("“%s” has changes that will be lost unless they are saved.", title);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), "Save Changes?", body));
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", "save", "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    ask_before_leaving(self, dialog, G_CALLBACK(on_leave_answered));
}

static void on_unfinished_answered(EdWindow *self, const char *response) {
    if (self->project && g_str_equal(response, "leave"))
        ask_about_changes(self);
    else
        self->after_save = ED_THEN_NOTHING;
}

static void ask_about_unfinished(EdWindow *self) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(self), "Leave It Unfinished?", "What you are typing is not valid yet, and so cannot be kept."));
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "leave", "_Leave It", NULL);
    adw_message_dialog_set_default_response(dialog, "cancel");
    ask_before_leaving(self, dialog, G_CALLBACK(on_unfinished_answered));
}

void ed_window_leave(EdWindow *self, EdAfterSave how) {
    gboolean is_finished = ed_context_commit(self->context);
    gboolean already_leaving = self->after_save != ED_THEN_NOTHING;
    self->after_save = how;
    if (!already_leaving)
        (is_finished ? ask_about_changes : ask_about_unfinished)(self);
}

/* ---- Changes on disk ---- */

typedef struct Look {
    EdWindow *window;
    EdDiskChoice choice;
} Look;

static const char *describe_clash(EdWindow *self, EdFiles *disk, EdDiskState state, const char *key) {
    g_autoptr(EdFiles) mine = ed_project_copy_files(self->project);
    if (state != ED_DISK_CONFLICT)
        return "was changed on disk, and is not whole XML now.";
    if (!g_hash_table_contains(disk, key))
        return "was changed here, and deleted on disk.";
    return g_hash_table_contains(mine, key) ? "was changed both here and on disk."
                                            : "was deleted or renamed here, and changed on disk.";
}

static void ask_about_disk(EdWindow *self, const char *clash, const char *key, gboolean saving) {
    g_autofree char *file = g_filename_display_name(key);
    g_autofree char *text = g_strjoin(" ", file, clash, NULL);
    self->after_save = ED_THEN_NOTHING;
    if (saving)
        ed_context_toast(self->context, "The package was not saved");
    ed_banner_show(self->disk_banner, text, "_Keep Mine", "win.keep-mine", "_Load from Disk", "win.take-theirs", NULL);
}

static void act_on_disk(EdWindow *self, EdFiles *disk, EdDiskChoice choice) {
    ed_workspace_commit_source(self->workspace);
    g_autofree char *key = NULL;
    EdDiskState state = ed_project_compare_disk(self->project, disk, &key);
    if (state > ED_DISK_CHANGED && choice != ED_DISK_KEEP_MINE && choice != ED_DISK_TAKE_THEIRS) {
        ask_about_disk(self, describe_clash(self, disk, state, key), key, choice == ED_DISK_THEN_SAVE);
        return;
    }
    ed_banner_hide(self->disk_banner);
    if (state != ED_DISK_SAME) {
        ed_project_merge_disk(self->project, disk, choice == ED_DISK_KEEP_MINE);
        if (choice != ED_DISK_KEEP_MINE)
            ed_context_toast(self->context, "Loaded what was changed on disk");
    }
    if (choice == ED_DISK_THEN_SAVE)
        ed_window_save(self);
}

static void on_disk_read(GObject *project, GAsyncResult *result, gpointer data) {
    g_autofree Look *look = data;
    g_autoptr(EdWindow) self = look->window;
    g_autoptr(GError) error = NULL;
    g_autoptr(EdFiles) disk = ed_project_read_disk_finish(ED_PROJECT(project), result, &error);
    if (self->project != ED_PROJECT(project))
        return;
    if (disk) {
        act_on_disk(self, disk, look->choice);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BUSY)) {
        self->after_save = ED_THEN_NOTHING;
        ed_banner_show(self->disk_banner, error->message, "_Save As…", "win.save-as", NULL);
    } else if (look->choice == ED_DISK_LOOK) {
        ed_watch_poke(self->watch);
    } else {
        ed_window_check_disk(self, look->choice);
    }
}

void ed_window_check_disk(EdWindow *self, EdDiskChoice choice) {
    Look *look = g_new(Look, 1);
    *look = (Look){g_object_ref(self), choice};
    ed_project_read_disk_async(self->project, on_disk_read, look);
}
