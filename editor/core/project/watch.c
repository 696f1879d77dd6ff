/* Notices when something happens at a project's path, or at a package that it requires. */
#include "core/project/watch.h"

#include "core/project/disk.h"
#include "core/project/project-private.h"

/* Long enough for a checkout or an editor's save to finish. */
enum { QUIET_MS = 400, DEEPEST_FOLDER = 32 };

struct EdWatch {
    EdProject *project;
    GPtrArray *monitors;
    char *roots; /* what they were made for */
    guint timer;
    void (*callback)(gpointer data);
    gpointer data;
};

static void stop_monitor(gpointer monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void monitor_tree(EdWatch *watch, GFile *file, int depth) {
    GFileMonitor *monitor = g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor) {
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(ed_watch_poke), watch);
        g_ptr_array_add(watch->monitors, monitor);
    }
    g_autoptr(GFileEnumerator) children =
        depth ? g_file_enumerate_children(file, "standard::name,standard::type", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS,
                                          NULL, NULL)
              : NULL;
    GFileInfo *info = NULL;
    while (children && g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info) {
        if (g_file_info_get_file_type(info) != G_FILE_TYPE_DIRECTORY || *g_file_info_get_name(info) == '.')
            continue;
        g_autoptr(GFile) child = g_file_enumerator_get_child(children, info);
        monitor_tree(watch, child, depth - 1);
    }
}

static void monitor_path(EdWatch *watch, const char *path, int depth) {
    g_autofree char *real = ed_output_destination(path);
    g_autoptr(GFile) file = g_file_new_for_path(real);
    monitor_tree(watch, file, depth);
}

static char *list_roots(EdProject *project) {
    GString *roots = g_string_new(project->path);
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    for (guint i = 0; i + 1 < count; i++)
        g_string_append_printf(roots, "\n%s", sources[i]->origin);
    return g_string_free(g_string_append(roots, ed_project_find_missing_package(project) ? "\n" : ""), FALSE);
}

/* All anew, as a folder may have been replaced by one of the same name. The old ones go last, so that nothing is missed
 * in between. */
static void renew_monitors(EdWatch *watch) {
    EdProject *project = watch->project;
    G_GNUC_UNUSED g_autoptr(GPtrArray) old = watch->monitors;
    watch->monitors = g_ptr_array_new_with_free_func(stop_monitor);
    g_free(watch->roots);
    watch->roots = list_roots(project);
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    for (guint i = 0; i + 1 < count; i++)
        monitor_path(watch, sources[i]->origin, DEEPEST_FOLDER);
    if (!project->path)
        return;
    monitor_path(watch, project->path, DEEPEST_FOLDER);
    g_autofree char *beside = g_path_get_dirname(project->path);
    if (ed_project_find_missing_package(project))
        monitor_path(watch, beside, 0);
}

/* A poke renews the monitors, and also finds what has changed before they were there. */
static void renew_if_moved(EdWatch *watch) {
    g_autofree char *roots = list_roots(watch->project);
    if (!g_str_equal(roots, watch->roots))
        ed_watch_poke(watch);
}

static void on_quiet(gpointer data) {
    EdWatch *watch = data;
    watch->timer = 0;
    renew_monitors(watch);
    ed_project_reread_required(watch->project);
    if (watch->project->path)
        watch->callback(watch->data);
}

void ed_watch_poke(EdWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add_once(QUIET_MS, on_quiet, watch);
}

EdWatch *ed_watch_new(EdProject *project, void (*callback)(gpointer data), gpointer data) {
    EdWatch *watch = g_new(EdWatch, 1);
    *watch = (EdWatch){.project = g_object_ref(project), .callback = callback, .data = data};
    g_signal_connect_swapped(project, "saved", G_CALLBACK(renew_if_moved), watch);
    g_signal_connect_swapped(project, "checked", G_CALLBACK(renew_if_moved), watch);
    renew_monitors(watch);
    return watch;
}

void ed_watch_free(EdWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_ptr_array_unref(watch->monitors);
    g_signal_handlers_disconnect_by_data(watch->project, watch);
    g_object_unref(watch->project);
    g_free(watch->roots);
    g_free(watch);
}
