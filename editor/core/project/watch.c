/* Notices when something happens at a project's path. */
#include "core/project/watch.h"

#include "core/project/project-private.h"

/* Long enough for a checkout or an editor's save to finish. */
enum { QUIET_MS = 400 };

struct EdWatch {
    EdProject *project;
    GHashTable *monitors; /* by path */
    guint timer;
    void (*callback)(gpointer data);
    gpointer data;
};

static void on_quiet(gpointer data) {
    EdWatch *watch = data;
    watch->timer = 0;
    if (watch->project->path)
        watch->callback(watch->data);
}

void ed_watch_poke(EdWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add_once(QUIET_MS, on_quiet, watch);
}

static void stop_monitor(gpointer monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

/* Takes over the monitor that `old` has for the path, so that nothing is missed in between. */
static void monitor_path(EdWatch *watch, GHashTable *old, const char *path) {
    if (g_hash_table_contains(watch->monitors, path))
        return;
    gpointer key = NULL, monitor = NULL;
    if (old && g_hash_table_steal_extended(old, path, &key, &monitor)) {
        g_hash_table_insert(watch->monitors, key, monitor);
        return;
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    monitor = g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor) {
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(ed_watch_poke), watch);
        g_hash_table_insert(watch->monitors, g_strdup(path), monitor);
    }
}

static void update_monitors(EdWatch *watch) {
    g_autoptr(GHashTable) old = watch->monitors;
    watch->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop_monitor);
    const char *root = watch->project->path;
    if (!root)
        return;
    monitor_path(watch, old, root);
    if (!g_file_test(root, G_FILE_TEST_IS_DIR))
        return;

    g_autoptr(GString) folder = g_string_new(NULL);
    GHashTableIter iter;
    gpointer key;
    g_hash_table_iter_init(&iter, watch->project->baseline);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        for (const char *slash = strchr(key, '/'); slash; slash = strchr(slash + 1, '/')) {
            g_string_append_len(g_string_append_c(g_string_assign(folder, root), '/'), key, slash - (char *)key);
            monitor_path(watch, old, folder->str);
        }
    }
}

EdWatch *ed_watch_new(EdProject *project, void (*callback)(gpointer data), gpointer data) {
    EdWatch *watch = g_new(EdWatch, 1);
    *watch = (EdWatch){.project = g_object_ref(project), .callback = callback, .data = data};
    g_signal_connect_swapped(project, "saved", G_CALLBACK(update_monitors), watch);
    update_monitors(watch);
    return watch;
}

void ed_watch_free(EdWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_unref(watch->monitors);
    g_signal_handlers_disconnect_by_data(watch->project, watch);
    g_object_unref(watch->project);
    g_free(watch);
}
