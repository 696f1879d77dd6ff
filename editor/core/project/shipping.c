/* Shipping: a package file for the game, written only if it has no errors and its scene tests pass. */
#include "core/project/shipping.h"

#include "api/inspect.h"
#include "core/base/output.h"
#include "core/project/disk.h"
#include "core/project/names.h"
#include "core/testing/scene_test.h"
#include "store/store.h"

static gboolean refuse_errors(EdProject *project, GTask *task) {
    if (ed_project_get_problems(project)->errors == 0)
        return FALSE;
    g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "The package has errors");
    return TRUE;
}

typedef struct Testing {
    BkLibrary *library;
    int *permille;
} Testing;

static void report(double fraction, void *testing) {
    g_atomic_int_set(((Testing *)testing)->permille, (int)(fraction * 1000));
}

static void test_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable) {
    Testing *testing = data;
    GPtrArray *results = ed_scene_tests_run(testing->library, &(EdProgress){cancellable, report, testing});
    bk_library_destroy(testing->library);
    if (results)
        g_task_return_pointer(task, results, (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error_if_cancelled(task);
}

void ed_ship_test_async(EdProject *project, GCancellable *cancellable, int *permille, GAsyncReadyCallback callback,
                        gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    if (refuse_errors(project, task))
        return;
    Testing *testing = g_new0(Testing, 1);
    g_task_set_task_data(task, testing, g_free);
    testing->permille = permille;
    BkResult result = bk_library_from_model(NULL, ed_project_get_model(project), &testing->library);
    if (result == BK_OK)
        g_task_run_in_thread(task, test_in_thread);
    else
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", bk_result_text(result));
}

GPtrArray *ed_ship_test_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}

static void write_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer files,
                            GCancellable *cancellable G_GNUC_UNUSED) {
    const char *path = g_object_get_data(G_OBJECT(task), "path");
    g_autoptr(BkSource) package = ed_files_to_source(files, path);
    g_auto(BkProblems) problems = {0};
    GError *error = NULL;
    BkResult result =
        ed_source_check_case(package, &problems) ? bk_store_write_package(package, path, &problems) : BK_ERROR_CONTENT;
    if (ed_store_succeeded(result, &problems, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void ed_ship_write_async(EdProject *project, const char *path, GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, callback, data);
    if (refuse_errors(project, task))
        return;
    char *whole = ed_output_destination(path);
    g_object_set_data_full(G_OBJECT(task), "path", whole, g_free);
    if (ed_is_same_file(whole, ed_project_get_path(project))) {
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_EXISTS,
                                "That is the file you are editing; choose another");
        return;
    }
    GError *error = NULL;
    if (!ed_project_check_output(project, whole, ED_FILE_PACKAGE, &error)) {
        g_task_return_error(task, error);
        return;
    }
    g_task_set_task_data(task, ed_project_copy_files(project), (GDestroyNotify)g_hash_table_unref);
    g_task_run_in_thread(task, write_in_thread);
}

gboolean ed_ship_write_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_boolean(G_TASK(result), error);
}

char *ed_ship_suggest_path(EdProject *project) {
    const BkNode *package = ed_project_get_package(project);
    const char *id = package && ed_id_is_valid(bk_node_get(package, "id")) ? bk_node_get(package, "id") : "package";
    const char *own = ed_project_get_path(project);
    g_autofree char *folder = own ? g_path_get_dirname(own) : g_strdup(g_get_home_dir());
    g_autofree char *name = g_strconcat(id, ED_PACKAGE_SUFFIX, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return !ed_is_same_file(path, own) ? g_steal_pointer(&path)
                                       : g_strconcat(folder, "/", id, "-shipped" ED_PACKAGE_SUFFIX, NULL);
}
