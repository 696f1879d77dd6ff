/* Each recipe in docs/recipes.md is a package that checks cleanly and passes its own scene. */
#include "cli/spawn.h"

static void assert_recipe_works(const char *section, guint number) {
    g_autofree char *folder = g_strdup_printf("recipe_%u", number);
    g_autofree char *package = g_build_filename(folder, "package.xml", NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    write_text(package, "<package id='recipe' format='2' version='1.0.0'/>");
    g_auto(GStrv) blocks = g_strsplit(section, "```xml\n", -1);
    for (guint i = 1; blocks[i]; i++) {
        g_autofree char *path = g_strdup_printf("%s/%u.xml", folder, i);
        g_autofree char *xml = g_strndup(blocks[i], (gsize)(strstr(blocks[i], "```") - blocks[i]));
        write_text(path, xml);
    }
    g_autoptr(Outcome) checked = beckon("check", folder);
    g_assert_cmpstr(checked->err, ==, "");
    g_autoptr(Outcome) tested = beckon("test", folder);
    assert_contains(tested->out, "1 passed, 0 failed");
}

static void test_recipes(void) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "docs", "recipes.md", NULL);
    g_autofree char *page = read_text(path);
    g_auto(GStrv) sections = g_strsplit(page, "\n## ", -1);
    g_assert_cmpuint(g_strv_length(sections), >, 1);
    for (guint i = 1; sections[i]; i++)
        assert_recipe_works(sections[i], i);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/recipes/check-cleanly-and-pass-their-scenes", test_recipes);
    return g_test_run();
}
