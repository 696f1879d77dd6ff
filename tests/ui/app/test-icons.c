/* Every icon that the sources name is GTK's own or is bundled, so that no change of theme can take one away. */
#include "ui/harness/harness.h"

#include "cli/spawn.h"

static void note_resources(GHashTable *names, const char *folder) {
    g_auto(GStrv) children = g_resources_enumerate_children(folder, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    for (char **child = children; child && *child; child++) {
        g_autofree char *path = g_strconcat(folder, *child, NULL);
        if (g_str_has_suffix(path, "/"))
            note_resources(names, path);
        else
            g_hash_table_add(names, g_strndup(*child, strcspn(*child, ".")));
    }
}

/* Returns how many it has looked at. */
static guint check_sources(GHashTable *known, const GRegex *icon, const char *path) {
    guint count = 0;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        count += check_sources(known, icon, child);
    }
    if (!g_str_has_suffix(path, ".c") && !g_str_has_suffix(path, ".ui"))
        return count;
    g_autofree char *text = read_text(path);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(icon, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL), count++) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!g_hash_table_contains(known, name))
            g_test_fail_printf("%s names %s: add it to editor/ui/data/icons", path, name);
    }
    return count;
}

static void test_icons_need_no_theme(void) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    note_resources(known, "/org/gtk/libgtk/icons/");
    note_resources(known, "/org/beckon/Editor/icons/");
    g_autoptr(GRegex) icon = g_regex_new("[\">]([a-z0-9-]+-symbolic)[\"<]", 0, 0, NULL);
    g_assert_cmpuint(check_sources(known, icon, gui_source_path("editor/ui")), >, 50);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/icons/need-no-theme", test_icons_need_no_theme);
    return gui_run();
}
