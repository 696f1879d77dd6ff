/* Drafts: the files that differ from the disk, written by a worker, and locked while their editor lives. */
#include "core/project/drafts.h"

#include "core/project/disk.h"
#include "core/project/names.h"
#include "core/project/project-private.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* Title, path, places to look in, and for each file: its key, the checksum of what it was made from, and its bytes. */
#define DRAFT_TYPE "(sayaaya(aysmay))"
#define DRAFT_SUFFIX ".draft"

enum { DELAY_MS = 1000 };

struct EdDrafter {
    EdProject *project;
    char *file;
    int lock; /* held from the first write until the process ends, however it does */
    guint timer;
    GThreadPool *writer; /* one thread, so that writes and removals keep their order */
    gboolean written;    /* the writer's last job succeeded */
};

static char *drafts_folder(void) {
    return g_build_filename(g_get_user_state_dir(), "beckon", "drafts", NULL);
}

static char *lock_path(const char *file) {
    return g_strconcat(file, ".lock", NULL);
}

/* A descriptor that holds the draft's lock; -1 if a running editor has it. */
static int take_lock(const char *file) {
    g_autofree char *path = lock_path(file);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

static void remove_draft(const char *file) {
    g_autofree char *lock = lock_path(file);
    g_remove(file);
    g_remove(lock);
}

static char *checksum(EdFiles *files, const char *key) {
    g_autoptr(GBytes) bytes = ed_files_load(files, key);
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : g_strdup("");
}

/* ---- Writing ---- */

/* What the writer needs. Null `files` mean that nothing is unsaved. */
typedef struct Job {
    char *title, *path;
    GStrv with;
    EdFiles *files, *baseline;
} Job;

static void free_job(Job *job) {
    g_free(job->title);
    g_free(job->path);
    g_strfreev(job->with);
    g_clear_pointer(&job->files, g_hash_table_unref);
    g_clear_pointer(&job->baseline, g_hash_table_unref);
    g_free(job);
}

static GVariant *serialize(const Job *job) {
    g_autoptr(GPtrArray) keys = ed_files_compare(job->files, job->baseline);
    GVariantBuilder changes;
    g_variant_builder_init(&changes, G_VARIANT_TYPE("a(aysmay)"));
    for (guint i = 0; i < keys->len; i++) {
        g_autoptr(GBytes) bytes = ed_files_load(job->files, keys->pdata[i]);
        if (!bytes && ed_files_blob(job->files, keys->pdata[i]))
            continue; /* an asset whose file is gone: there is nothing to keep, and the user has not deleted it */
        g_autofree char *base = checksum(job->baseline, keys->pdata[i]);
        g_variant_builder_add(&changes, "(^aysm@ay)", keys->pdata[i], base,
                              bytes ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE) : NULL);
    }
    return g_variant_ref_sink(g_variant_new("(s^ay^aaya(aysmay))", job->title, job->path, job->with, &changes));
}

static gboolean write_draft(EdDrafter *drafter, const Job *job) {
    g_autofree char *folder = drafts_folder();
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return FALSE;
    if (drafter->lock < 0)
        drafter->lock = take_lock(drafter->file);
    g_autoptr(GVariant) draft = serialize(job);
    return g_file_set_contents_full(drafter->file, g_variant_get_data(draft), (gssize)g_variant_get_size(draft),
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

static void run_job(gpointer data, gpointer owner) {
    Job *job = data;
    EdDrafter *drafter = owner;
    if (!job->files)
        g_remove(drafter->file);
    drafter->written = !job->files || write_draft(drafter, job);
    free_job(job);
}

static void send_job(gpointer data) {
    EdDrafter *drafter = data;
    EdProject *project = drafter->project;
    drafter->timer = 0;
    Job *job = g_new0(Job, 1);
    if (ed_project_is_modified(project)) {
        job->title = ed_project_title(project);
        job->path = g_strdup(project->path ? project->path : "");
        job->with = ed_project_list_places(project);
        job->files = ed_project_copy_files(project);
        job->baseline = ed_files_copy(project->baseline);
    }
    if (!drafter->writer)
        drafter->writer = g_thread_pool_new(run_job, drafter, 1, FALSE, NULL);
    g_thread_pool_push(drafter->writer, job, NULL);
}

static void send_now(EdDrafter *drafter) {
    g_clear_handle_id(&drafter->timer, g_source_remove);
    send_job(drafter);
}

static void send_soon(EdDrafter *drafter) {
    if (!drafter->timer)
        drafter->timer = g_timeout_add_once(DELAY_MS, send_job, drafter);
}

static void wait_for_writer(EdDrafter *drafter) {
    if (drafter->writer)
        g_thread_pool_free(g_steal_pointer(&drafter->writer), FALSE, TRUE);
}

EdDrafter *ed_drafter_new(EdProject *project) {
    g_autofree char *folder = drafts_folder();
    g_autofree char *name = g_uuid_string_random();
    EdDrafter *drafter = g_new0(EdDrafter, 1);
    drafter->project = g_object_ref(project);
    drafter->file = g_strconcat(folder, G_DIR_SEPARATOR_S, name, DRAFT_SUFFIX, NULL);
    drafter->lock = -1;
    g_signal_connect_swapped(project, "changed", G_CALLBACK(send_soon), drafter);
    g_signal_connect_swapped(project, "saved", G_CALLBACK(send_now), drafter);
    return drafter;
}

gboolean ed_drafter_flush(EdDrafter *drafter) {
    send_now(drafter);
    wait_for_writer(drafter);
    return drafter->written;
}

void ed_drafter_free(EdDrafter *drafter) {
    g_clear_handle_id(&drafter->timer, g_source_remove);
    wait_for_writer(drafter);
    remove_draft(drafter->file);
    if (drafter->lock >= 0)
        close(drafter->lock);
    g_signal_handlers_disconnect_by_data(drafter->project, drafter);
    g_object_unref(drafter->project);
    g_free(drafter->file);
    g_free(drafter);
}

/* ---- Recovering ---- */

void ed_draft_free(EdDraft *draft) {
    g_free(draft->file);
    g_free(draft->title);
    g_free(draft->path);
    g_strfreev(draft->with);
    g_variant_unref(draft->changes);
    g_free(draft);
}

/* Damaged bytes read as a draft without changes, which is not offered. */
static EdDraft *read_abandoned(const char *file) {
    int lock = take_lock(file);
    if (lock < 0)
        return NULL;
    close(lock);
    char *contents;
    gsize size;
    GStatBuf status;
    if (g_stat(file, &status) != 0 || !g_file_get_contents(file, &contents, &size, NULL))
        return NULL;
    g_autoptr(GVariant) stored = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(DRAFT_TYPE), contents, size, FALSE, g_free, contents));
    g_autoptr(EdDraft) draft = g_new0(EdDraft, 1);
    g_variant_get(stored, "(s^ay^aay@a(aysmay))", &draft->title, &draft->path, &draft->with, &draft->changes);
    draft->file = g_strdup(file);
    draft->time = status.st_mtime;
    if (!*draft->path)
        g_clear_pointer(&draft->path, g_free);
    return g_variant_n_children(draft->changes) > 0 ? g_steal_pointer(&draft) : NULL;
}

static int compare_ages(gconstpointer a, gconstpointer b) {
    gint64 first = (*(EdDraft *const *)a)->time, second = (*(EdDraft *const *)b)->time;
    return (first < second) - (first > second);
}

GPtrArray *ed_drafts_list(void) {
    GPtrArray *drafts = g_ptr_array_new_with_free_func((GDestroyNotify)ed_draft_free);
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        EdDraft *draft = g_str_has_suffix(name, DRAFT_SUFFIX) ? read_abandoned(file) : NULL;
        if (draft)
            g_ptr_array_add(drafts, draft);
    }
    g_ptr_array_sort(drafts, compare_ages);
    return drafts;
}

EdDraft *ed_drafts_find(const char *path) {
    g_autoptr(GPtrArray) drafts = ed_drafts_list();
    for (guint i = 0; path && i < drafts->len; i++)
        if (g_strcmp0(((EdDraft *)drafts->pdata[i])->path, path) == 0)
            return g_ptr_array_steal_index(drafts, i);
    return NULL;
}

void ed_draft_apply(const EdDraft *draft, EdProject *project) {
    for (char **place = draft->with; *place; place++)
        ed_project_look_in(project, *place);
    ed_project_begin(project, "Recover Unsaved Work", NULL);
    GVariantIter iter;
    const char *key, *base;
    GVariant *contents;
    g_variant_iter_init(&iter, draft->changes);
    while (g_variant_iter_next(&iter, "(^&ay&sm@ay)", &key, &base, &contents)) {
        g_autoptr(GBytes) bytes = contents ? g_variant_get_data_as_bytes(contents) : NULL;
        g_clear_pointer(&contents, g_variant_unref);
        g_autoptr(BkBlob) blob = ed_blob_new(bytes);
        ed_project_set_file(project, key, blob);
        /* A baseline that matches neither side makes the two versions a conflict. */
        g_autofree char *found = checksum(project->baseline, key);
        if (project->path && !g_str_equal(found, base))
            ed_files_set(project->baseline, key, g_bytes_new(base, strlen(base)));
    }
    ed_project_end(project);
}

void ed_draft_discard(const EdDraft *draft) {
    remove_draft(draft->file);
}
