/* Paths as players' machines have them. These matter most on Windows, where CI runs them too. */
#include "sim/fixture.h"
#include "store/disk.h"
#include "store/store.h"

#include <glib/gstdio.h>

static void assert_has_its_bell(const char *path) {
    g_autoptr(BkLibrary) library = bk_library_create(NULL);
    BkDiagnostic problem;
    if (bk_library_add_file(library, path) && bk_library_diagnostic(library, 0, &problem, sizeof problem))
        g_error("%s: %s", problem.file, problem.message);
    assert_ok(bk_library_link(library));
    BkAsset icon;
    assert_ok(bk_library_asset(library, "bell", "icon", &icon, sizeof icon));
    g_assert_nonnull(g_strstr_len(icon.bytes, (gssize)icon.size, "<svg"));
}

/* `top` is absolute, and `inner` lies in it. */
static void assert_usable(const char *top, const char *inner) {
    g_autofree char *yard = g_test_build_filename(G_TEST_DIST, "embed", "yard", NULL);
    g_autofree char *folder = g_build_filename(top, inner, NULL), *package = g_strconcat(folder, ".beckon", NULL);
    BkProblems problems = {0};
    BkSource *source;
    assert_ok(bk_store_read(NULL, yard, &source, &problems));
    assert_ok(bk_store_write_new_folder(source, folder, &problems));
    for (int i = 0; i < 2; i++)
        assert_ok(bk_store_write_package(source, package, &problems));
    bk_source_set_asset(source, "żółć/one", "1", 1);
    bk_source_set_asset(source, "żółć/two", "2", 1);
    assert_ok(bk_store_update_folder(source, folder, &problems));
    bk_source_free(source);
    assert_ok(bk_store_read(NULL, folder, &source, &problems));
    g_assert_nonnull(bk_source_asset(source, "żółć/two"));
    g_assert_cmpuint(problems.list.count, ==, 0);
    bk_source_free(source);

    g_autofree char *ended = g_strconcat(folder, G_DIR_SEPARATOR_S, NULL), *before = g_get_current_dir();
    g_autofree char *forward = g_strdelimit(g_strdup(package), "\\", '/');
    g_autofree char *relative = g_strconcat(inner, ".beckon", NULL);
    g_assert_cmpint(g_chdir(top), ==, 0);
    for (const char *const *path = (const char *[]){folder, ended, package, forward, inner, relative, NULL}; *path;
         path++)
        assert_has_its_bell(*path);
    g_assert_cmpint(g_chdir(before), ==, 0);
}

static void any_path_opens(void) {
    g_autofree char *top = g_dir_make_tmp("beckon-paths-XXXXXX", NULL), *name = g_strnfill(100, 'n');
    g_autofree char *deep = g_build_filename(name, name, name, "yard", NULL);
    assert_usable(top, "Zoë’s 猫 🎲" G_DIR_SEPARATOR_S "100% #1 & co");
    assert_usable(top, deep);
    bk_disk_remove_tree(top);
    g_assert_false(g_file_test(top, G_FILE_TEST_EXISTS));
}

static void missing_path_says_so(void) {
    g_autoptr(BkLibrary) library = bk_library_create(NULL);
    assert_fails(bk_library_add_file(library, "nowhere/é.beckon"), BK_ERROR_FILE);
    assert_fails(bk_library_add_file(library, ""), BK_ERROR_FILE);
    BkDiagnostic problem;
    g_assert_true(bk_library_diagnostic(library, 0, &problem, sizeof problem));
    g_assert_cmpstr(problem.file, ==, "nowhere/é.beckon");
    g_assert_nonnull(strstr(problem.message, "No such file"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paths/any-path-opens", any_path_opens);
    g_test_add_func("/paths/missing-path-says-so", missing_path_says_so);
    return g_test_run();
}
