/* What the tests of the project share. */
#include "core/project/common.h"

const char *const all_packages[] = {"samples/house",       "samples/house_garden",  "samples/colony",
                                    "samples/guards",      "samples/tavern",        "tests/cases/addon",
                                    "tests/cases/food",    "tests/cases/free_will", "tests/cases/guards",
                                    "tests/cases/reasons", "tests/cases/threads",   NULL};

EdProject *open_path(const char *path) {
    g_autoptr(GError) error = NULL;
    EdProject *project = ed_project_open(path, NULL, &error);
    g_assert_no_error(error);
    return project;
}

EdProject *open_shipped(const char *package) {
    return open_path(g_test_get_filename(G_TEST_DIST, "..", package, NULL));
}

EdProject *open_copy(const char *package, const char *to) {
    g_autoptr(EdProject) original = open_shipped(package);
    g_autoptr(GError) error = NULL;
    ed_project_save_as(original, to, &error);
    g_assert_no_error(error);
    return open_path(to);
}

void save(EdProject *project) {
    g_autoptr(GError) error = NULL;
    ed_project_save(project, &error);
    g_assert_no_error(error);
    g_assert_false(ed_project_is_modified(project));
}

BkNode *find(EdProject *project, BkKindId kind, const char *id) {
    BkNode *node = ed_project_find(project, kind, id);
    g_assert_nonnull(node);
    return node;
}

static char *text_of(EdFiles *files, const char *key) {
    g_autoptr(GBytes) bytes = ed_files_load(files, key);
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : g_strdup("(absent)");
}

void assert_same_files(EdFiles *actual, EdFiles *expected) {
    g_autoptr(GPtrArray) keys = ed_files_compare(actual, expected);
    if (keys->len == 0)
        return;
    g_autofree char *found = text_of(actual, keys->pdata[0]);
    g_autofree char *wanted = text_of(expected, keys->pdata[0]);
    g_error("%s is\n%s\nand should be\n%s", (char *)keys->pdata[0], found, wanted);
}

/* Both from the tree and from the project's own account of it, which must agree. */
void assert_project_is(EdProject *project, EdFiles *expected) {
    g_autoptr(EdFiles) written = ed_files_from_source(ed_project_get_source(project));
    g_autoptr(EdFiles) kept = ed_project_copy_files(project);
    assert_same_files(written, expected);
    assert_same_files(kept, expected);
}

void assert_no_errors(EdProject *project) {
    const BkProblems *problems = ed_project_get_problems(project);
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const BkDiagnostic *diagnostic = &problems->list.items[i].diagnostic;
        if (diagnostic->is_error)
            g_error("%s:%u: %s", diagnostic->file, diagnostic->line, diagnostic->message);
    }
}
