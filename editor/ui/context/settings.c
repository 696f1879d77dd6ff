/* What the editor remembers between runs, in a key file. It is read for each call, as several editors may share it. */
#include "ui/context/settings.h"

#define GENERAL "Editor"

enum { RECENT_LIMIT = 8 };

static char *settings_path(void) {
    return g_build_filename(g_get_user_state_dir(), "beckon", "editor.ini", NULL);
}

static GKeyFile *load(void) {
    g_autofree char *path = settings_path();
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    return file;
}

static void store(GKeyFile *file) {
    g_autofree char *path = settings_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

int ed_settings_get_int(const char *key, int fallback) {
    g_autoptr(GKeyFile) file = load();
    g_autoptr(GError) error = NULL;
    int value = g_key_file_get_integer(file, GENERAL, key, &error);
    return error ? fallback : value;
}

void ed_settings_set_int(const char *key, int value) {
    g_autoptr(GKeyFile) file = load();
    g_key_file_set_integer(file, GENERAL, key, value);
    store(file);
}

/* A path need not be UTF-8 and may hold any character, so paths and group names are escaped as in a URI. */
static char *escape(const char *path) {
    return g_uri_escape_string(path, "/", FALSE);
}

GStrv ed_settings_get_paths(const char *package, const char *key) {
    g_autoptr(GKeyFile) file = load();
    g_autofree char *group = package ? escape(package) : NULL;
    g_auto(GStrv) escaped = group ? g_key_file_get_string_list(file, group, key, NULL, NULL) : NULL;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **entry = escaped; entry && *entry; entry++) {
        g_autofree char *path = g_uri_unescape_string(*entry, NULL);
        if (path)
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

void ed_settings_set_paths(const char *package, const char *key, const char *const *paths) {
    if (!package)
        return;
    g_autoptr(GPtrArray) escaped = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (; *paths; paths++)
        g_ptr_array_add(escaped, escape(*paths));
    g_autoptr(GKeyFile) file = load();
    g_autofree char *group = escape(package);
    g_key_file_set_string_list(file, group, key, (const char *const *)escaped->pdata, escaped->len);
    store(file);
}

/* Up to the limit, with `first` (may be null) in front. */
static GStrv list_recent(const char *first) {
    g_auto(GStrv) known = ed_settings_get_paths(GENERAL, "recent");
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    guint count = first ? 1 : 0;
    if (first)
        g_strv_builder_add(paths, first);
    for (char **path = known; *path && count < RECENT_LIMIT; path++) {
        if (g_strcmp0(*path, first) != 0 && g_file_test(*path, G_FILE_TEST_EXISTS)) {
            g_strv_builder_add(paths, *path);
            count++;
        }
    }
    return g_strv_builder_end(paths);
}

GStrv ed_recent_list(void) {
    return list_recent(NULL);
}

void ed_recent_add(const char *path) {
    g_auto(GStrv) paths = list_recent(path);
    ed_settings_set_paths(GENERAL, "recent", (const char *const *)paths);
}
