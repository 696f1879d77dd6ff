/* Finds the samples from where the program is, so that an installation can be moved. */
#include "ui/app/samples.h"

#include <stdlib.h>

static char *beside_program(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    return folder ? g_canonicalize_filename(relative, folder) : NULL;
}

/* The build leaves a note beside the program that says where the sources are. The note is not installed. */
static char *uninstalled_folder(void) {
    g_autofree char *note = beside_program("uninstalled-samples.txt");
    char *path = NULL;
    return note && g_file_get_contents(note, &path, NULL, NULL) ? g_strchomp(path) : NULL;
}

static GStrv installed_folders(void) {
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    g_autofree char *own = beside_program(ED_SAMPLES_FROM_PROGRAM);
    g_autofree char *users = g_build_filename(g_get_user_data_dir(), "beckon", "samples", NULL);
    if (own)
        g_strv_builder_add(folders, own);
    g_strv_builder_add(folders, users);
    for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
        g_autofree char *folder = g_build_filename(*data, "beckon", "samples", NULL);
        g_strv_builder_add(folders, folder);
    }
    return g_strv_builder_end(folders);
}

char *ed_samples_folder(void) {
    g_autofree char *uninstalled = uninstalled_folder();
    if (uninstalled && g_file_test(uninstalled, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&uninstalled);
    g_auto(GStrv) folders = installed_folders();
    for (char **folder = folders; *folder; folder++)
        if (g_file_test(*folder, G_FILE_TEST_IS_DIR))
            return g_strdup(*folder);
    return NULL;
}

/* The tavern shows the most. The house is the simplest, and its add-on follows it. */
static int rank_of(const char *name) {
    return g_str_equal(name, "tavern") ? 0 : g_str_has_prefix(name, "house") ? 1 : 2;
}

static int compare_samples(gconstpointer a, gconstpointer b) {
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcmp(a, b);
}

GStrv ed_samples_list(void) {
    g_autofree char *folder = ed_samples_folder();
    g_autoptr(GDir) dir = folder ? g_dir_open(folder, 0, NULL) : NULL;
    GList *names = NULL;
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        names = g_list_insert_sorted(names, g_strdup(name), compare_samples);

    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (GList *link = names; link; link = link->next) {
        g_autofree char *path = g_build_filename(folder, link->data, NULL);
        g_autofree char *package = g_build_filename(path, "package.xml", NULL);
        if (g_file_test(package, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(paths, path);
    }
    g_list_free_full(names, g_free);
    return g_strv_builder_end(paths);
}

gboolean ed_is_installed_sample(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    g_auto(GStrv) folders = installed_folders();
    for (char **folder = folders; real && *folder; folder++) {
        g_autofree char *root = realpath(*folder, NULL);
        if (root && g_str_has_prefix(real, root) && real[strlen(root)] == G_DIR_SEPARATOR)
            return TRUE;
    }
    return FALSE;
}
