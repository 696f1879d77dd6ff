/* Opening and saving, and keeping up with changes on disk. */
#include "core/project/disk.h"

#include "core/project/project-private.h"
#include "store/store.h"
#include "xml/xml.h"

/* ---- Opening ---- */

char *ed_package_path(const char *path) {
    g_autofree char *whole = ed_absolute_path(path);
    if (!g_str_has_suffix(whole, ".xml") || !g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&whole);
    g_autoptr(GFile) file = g_file_new_for_path(whole);
    for (GFile *parent; (parent = g_file_get_parent(file));) {
        g_object_unref(file);
        file = parent;
        g_autoptr(GFile) package = g_file_get_child(file, "package.xml");
        if (g_file_query_exists(package, NULL))
            return g_file_get_path(file);
    }
    return g_steal_pointer(&whole);
}

EdProject *ed_project_open(const char *path, const char *const *with, GError **error) {
    BkSource *source = ed_source_read(path, error);
    if (!source)
        return NULL;
    EdProject *self = ed_project_new_for_source(source);
    self->path = ed_absolute_path(path);
    g_hash_table_unref(self->baseline);
    self->baseline = ed_files_copy(self->files);
    for (; with && *with; with++)
        g_ptr_array_add(self->with, ed_absolute_path(*with));
    ed_project_get_model(self);
    return self;
}

/* The task's data is the path, then the places to look in. */
static void open_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                           GCancellable *cancellable G_GNUC_UNUSED) {
    const char *const *paths = data;
    GError *error = NULL;
    EdProject *project = ed_project_open(paths[0], paths + 1, &error);
    if (project)
        g_task_return_pointer(task, project, g_object_unref);
    else
        g_task_return_error(task, error);
}

void ed_project_open_async(const char *path, const char *const *with, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_strv_builder_add(paths, path);
    if (with)
        g_strv_builder_addv(paths, (const char **)with);
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_strv_builder_end(paths), (GDestroyNotify)g_strfreev);
    g_task_run_in_thread(task, open_in_thread);
}

EdProject *ed_project_open_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}

const char *ed_project_get_path(EdProject *self) {
    return self->path;
}

gboolean ed_project_is_modified(EdProject *self) {
    return ed_steps_revision(self) != self->saved_revision;
}

/* What it requires may still lie beside the old place. */
static void set_path(EdProject *self, const char *path) {
    if (g_strcmp0(self->path, path) == 0)
        return;
    if (self->path)
        g_ptr_array_add(self->with, g_path_get_dirname(self->path));
    g_free(self->path);
    self->path = g_strdup(path);
}

void ed_project_forget_path(EdProject *self) {
    set_path(self, NULL);
    g_hash_table_unref(self->baseline);
    self->baseline = ed_files_new();
    g_signal_emit_by_name(self, "saved");
}

static EdFiles *current_files(EdProject *self) {
    GHashTableIter iter;
    gpointer path;
    g_hash_table_iter_init(&iter, self->unwritten);
    while (g_hash_table_iter_next(&iter, &path, NULL)) {
        const BkDocument *document = bk_source_document(self->source, path);
        ed_files_set(self->files, path, document ? ed_document_bytes(document) : NULL);
    }
    g_hash_table_remove_all(self->unwritten);
    return self->files;
}

EdFiles *ed_project_copy_files(EdProject *self) {
    return ed_files_copy(current_files(self));
}

/* ---- Saving ---- */

gboolean ed_project_check_output(EdProject *self, const char *path, EdFileKind kind, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    guint count;
    const BkSource *const *sources = ed_project_get_sources(self, &count);
    for (guint i = 0; i + 1 < count; i++)
        g_strv_builder_add(builder, sources[i]->origin);
    if (self->path)
        g_strv_builder_add(builder, self->path);
    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    if (ed_output_check(path, kind, (const char *const *)inputs, error))
        return TRUE;
    g_autofree char *name = g_filename_display_basename(path);
    g_prefix_error(error, "Cannot write “%s”: ", name);
    return FALSE;
}

/* All that a worker needs, so that it never touches the project. */
typedef struct Saving {
    char *path;
    EdFiles *files;
    EdFiles *expected; /* what should be at the path; null for a new place */
    guint64 revision;
    EdFiles *written; /* what is in a new place afterwards */
    char *warning;
} Saving;

static void free_saving(Saving *saving) {
    g_free(saving->path);
    g_hash_table_unref(saving->files);
    g_clear_pointer(&saving->expected, g_hash_table_unref);
    g_clear_pointer(&saving->written, g_hash_table_unref);
    g_free(saving->warning);
    g_free(saving);
}

static Saving *start_saving(EdProject *self, const char *path, GError **error) {
    if (self->busy || (!path && !self->path)) {
        g_set_error_literal(error, G_IO_ERROR, self->busy ? G_IO_ERROR_BUSY : G_IO_ERROR_INVALID_FILENAME,
                            self->busy ? "The package is being saved already" : "The package has no place yet");
        return NULL;
    }
    if (path && !ed_is_same_file(path, self->path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !ed_project_check_output(self, path, ED_FILE_PACKAGE, error))
        return NULL;
    Saving *saving = g_new0(Saving, 1);
    saving->path = ed_absolute_path(path ? path : self->path);
    saving->files = ed_project_copy_files(self);
    saving->expected = g_strcmp0(saving->path, self->path) == 0 || ed_is_same_file(saving->path, self->path)
                           ? ed_files_copy(self->baseline)
                           : NULL;
    saving->revision = ed_steps_revision(self);
    ed_project_seal(self);
    return saving;
}

static EdFiles *read_files(const char *path, GError **error) {
    g_autoptr(BkSource) source = ed_source_read(path, error);
    return source ? ed_files_from_source(source) : NULL;
}

static gboolean are_equal(EdFiles *a, EdFiles *b) {
    g_autoptr(GPtrArray) differences = ed_files_compare(a, b);
    return differences->len == 0;
}

static gboolean write_out(Saving *saving, GError **error) {
    gboolean is_folder = g_file_test(saving->path, G_FILE_TEST_IS_DIR);
    gboolean in_place = saving->expected && g_file_test(saving->path, G_FILE_TEST_EXISTS);
    if (in_place) {
        g_autoptr(EdFiles) disk = read_files(saving->path, error);
        if (!disk)
            return FALSE;
        gboolean is_there = are_equal(disk, saving->files);
        if (is_there && !is_folder) /* a folder may have an unfinished save to finish */
            return TRUE;
        if (!is_there && !are_equal(disk, saving->expected)) {
            g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, "The package has changed on disk");
            return FALSE;
        }
    }

    g_autoptr(BkSource) source = ed_files_to_source(saving->files, saving->path);
    g_auto(BkProblems) problems = {0};
    BkResult result;
    if (in_place && is_folder)
        result = bk_store_update_folder(source, saving->path, &problems);
    else if (in_place || (!is_folder && g_str_has_suffix(saving->path, ED_PACKAGE_SUFFIX)))
        result = bk_store_write_package(source, saving->path, &problems);
    else
        result = bk_store_write_new_folder(source, saving->path, &problems);
    if (!ed_store_succeeded(result, &problems, error))
        return FALSE;
    if (problems.list.count)
        saving->warning = g_strdup(problems.list.items[0].diagnostic.message);
    if (!in_place && source->assets.count)
        saving->written = read_files(saving->path, NULL);
    return TRUE;
}

/* From now on assets are read from the new place, since the old one may go. */
static void adopt_assets(EdProject *self, const Saving *saving) {
    GHashTableIter iter;
    gpointer key, blob;
    g_hash_table_iter_init(&iter, saving->written);
    while (g_hash_table_iter_next(&iter, &key, &blob)) {
        BkBlob *saved = ed_files_blob(saving->files, key);
        if (!saved || !g_str_has_prefix(key, ED_ASSETS))
            continue;
        if (ed_files_blob(self->files, key) == saved) {
            ed_files_set_blob(self->files, key, blob);
            ED_ALLOCATED(bk_source_set_blob(self->source, (char *)key + strlen(ED_ASSETS), blob));
        }
        ed_files_set_blob(saving->files, key, blob);
    }
}

static const char WARNING_KEY[] = "ed-save-warning";

const char *ed_project_get_save_warning(EdProject *self) {
    return g_object_get_data(G_OBJECT(self), WARNING_KEY);
}

static void note_saved(EdProject *self, const Saving *saving) {
    if (saving->written)
        adopt_assets(self, saving);
    g_object_set_data_full(G_OBJECT(self), WARNING_KEY, g_strdup(saving->warning), g_free);
    set_path(self, saving->path);
    g_hash_table_unref(self->baseline);
    self->baseline = g_hash_table_ref(saving->files);
    self->saved_revision = saving->revision;
    g_signal_emit_by_name(self, "saved");
}

gboolean ed_project_save_as(EdProject *self, const char *path, GError **error) {
    Saving *saving = start_saving(self, path, error);
    if (!saving)
        return FALSE;
    gboolean written = write_out(saving, error);
    if (written)
        note_saved(self, saving);
    free_saving(saving);
    return written;
}

gboolean ed_project_save(EdProject *self, GError **error) {
    return ed_project_save_as(self, NULL, error);
}

static void save_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer saving,
                           GCancellable *cancellable G_GNUC_UNUSED) {
    GError *error = NULL;
    if (write_out(saving, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_written(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autoptr(GTask) task = data;
    EdProject *self = g_task_get_source_object(task);
    GError *error = NULL;
    self->busy = FALSE;
    if (!g_task_propagate_boolean(G_TASK(result), &error)) {
        g_task_return_error(task, error);
        return;
    }
    note_saved(self, g_task_get_task_data(G_TASK(result)));
    g_task_return_boolean(task, TRUE);
}

void ed_project_save_async(EdProject *self, const char *path, GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    GError *error = NULL;
    Saving *saving = start_saving(self, path, &error);
    if (!saving) {
        g_task_return_error(task, error);
        return;
    }
    self->busy = TRUE;
    g_autoptr(GTask) worker = g_task_new(NULL, NULL, on_written, g_steal_pointer(&task));
    g_task_set_task_data(worker, saving, (GDestroyNotify)free_saving);
    g_task_run_in_thread(worker, save_in_thread);
}

gboolean ed_project_save_finish(EdProject *self G_GNUC_UNUSED, GAsyncResult *result, GError **error) {
    return g_task_propagate_boolean(G_TASK(result), error);
}

gboolean ed_project_is_saving(EdProject *self) {
    return self->busy;
}

/* ---- Changes on disk ---- */

static void read_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer path,
                           GCancellable *cancellable G_GNUC_UNUSED) {
    GError *error = NULL;
    EdFiles *files = read_files(path, &error);
    if (files)
        g_task_return_pointer(task, files, (GDestroyNotify)g_hash_table_unref);
    else
        g_task_return_error(task, error);
}

/* Every save makes a new baseline, so its address tells whether what was read is older than that. */
static void on_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autoptr(GTask) task = data;
    EdProject *self = g_task_get_source_object(task);
    g_autoptr(GError) error = NULL;
    g_autoptr(EdFiles) files = g_task_propagate_pointer(G_TASK(result), &error);
    if (self->busy || self->baseline != g_task_get_task_data(task))
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_BUSY, "The package was saved meanwhile");
    else if (files)
        g_task_return_pointer(task, g_steal_pointer(&files), (GDestroyNotify)g_hash_table_unref);
    else
        g_task_return_error(task, g_steal_pointer(&error));
}

void ed_project_read_disk_async(EdProject *self, GAsyncReadyCallback callback, gpointer data) {
    g_return_if_fail(self->path != NULL);
    GTask *task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, g_hash_table_ref(self->baseline), (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GTask) worker = g_task_new(NULL, NULL, on_read, task);
    g_task_set_task_data(worker, g_strdup(self->path), g_free);
    g_task_run_in_thread(worker, read_in_thread);
}

EdFiles *ed_project_read_disk_finish(EdProject *self G_GNUC_UNUSED, GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}

static gboolean is_broken(EdFiles *files, const char *key) {
    g_autoptr(GBytes) bytes = g_str_has_prefix(key, ED_ASSETS) ? NULL : ed_files_load(files, key);
    if (!bytes)
        return FALSE;
    if (g_bytes_get_size(bytes) == 0)
        return TRUE;
    g_autoptr(BkDocument) document = bk_xml_read(NULL, key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return !document || !document->root;
}

/* For a file that differs between the disk and the baseline. */
static EdDiskState judge(EdProject *self, EdFiles *disk, const char *key) {
    if (ed_files_agree(self->files, disk, key))
        return ED_DISK_CHANGED;
    if (!ed_files_agree(self->files, self->baseline, key))
        return ED_DISK_CONFLICT;
    return is_broken(disk, key) ? ED_DISK_UNFINISHED : ED_DISK_CHANGED;
}

EdDiskState ed_project_compare_disk(EdProject *self, EdFiles *disk, char **key) {
    current_files(self);
    g_autoptr(GPtrArray) keys = ed_files_compare(disk, self->baseline);
    EdDiskState worst = ED_DISK_SAME;
    const char *culprit = NULL;
    for (guint i = 0; i < keys->len; i++) {
        EdDiskState state = judge(self, disk, keys->pdata[i]);
        if (state > worst) {
            worst = state;
            culprit = keys->pdata[i];
        }
    }
    if (key)
        *key = g_strdup(culprit);
    return worst;
}

void ed_project_merge_disk(EdProject *self, EdFiles *disk, gboolean keep_mine) {
    current_files(self);
    g_autoptr(GPtrArray) keys = ed_files_compare(disk, self->baseline);
    ed_project_begin(self, "Reload from Disk", NULL);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        if (!ed_files_agree(self->files, disk, key) && (!keep_mine || judge(self, disk, key) == ED_DISK_CHANGED))
            ed_project_set_file(self, key, ed_files_blob(disk, key));
    }
    g_hash_table_unref(self->baseline);
    self->baseline = ed_files_copy(disk);
    ed_project_end(self);
    self->saved_revision = are_equal(current_files(self), disk) ? ed_steps_revision(self) : ED_NO_REVISION;
    g_signal_emit_by_name(self, "saved");
}
