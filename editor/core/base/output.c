/* Paths, and the files that the tools write. */
#include "core/base/output.h"

#include "record/wire.h"
#include "store/store.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { MOST_LINKS = 40, HEAD_SIZE = 512 };

/* ---- Paths ---- */

char *ed_absolute_path(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_equal(name, ".") || g_str_equal(name, "..") || g_str_equal(name, "/")) {
        g_autofree char *real = realpath(path, NULL);
        return real ? g_strdup(real) : g_canonicalize_filename(path, NULL);
    }
    g_autofree char *before = g_strdup_printf("%.*s.", (int)(g_strrstr(path, name) - path), path);
    g_autofree char *folder = ed_absolute_path(before);
    return g_build_filename(folder, name, NULL);
}

bool ed_is_same_file(const char *a, const char *b) {
    GStatBuf first, second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *ed_output_destination(const char *path) {
    char *current = ed_absolute_path(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        g_autofree char *target = g_file_read_link(current, NULL), *folder = g_path_get_dirname(current);
        if (!target)
            break;
        g_autofree char *next = g_build_filename(g_path_is_absolute(target) ? "/" : folder, target, NULL);
        g_free(current);
        current = ed_absolute_path(next);
    }
    return current;
}

/* ---- What may be written over ---- */

static bool refuse(GError **error, const char *cause) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, cause);
    return false;
}

static const char *const kind_names[] = {
    [ED_FILE_PACKAGE] = "a package",     [ED_FILE_SAVE] = "a saved world", [ED_FILE_WORKBOOK] = "a workbook",
    [ED_FILE_HTML] = "a web page",       [ED_FILE_JSON] = "JSON",          [ED_FILE_CSV] = "CSV",
    [ED_FILE_RECORDING] = "a recording",
};

static bool is_of_kind(const char *head, gsize size, EdFileKind kind) {
    const char *text = head + (g_str_has_prefix(head, "\xEF\xBB\xBF") ? 3 : 0);
    text += strspn(text, " \t\r\n");
    switch (kind) {
    case ED_FILE_PACKAGE:
        return g_str_has_prefix(head, "SQLite format 3");
    case ED_FILE_SAVE:
        return g_str_has_prefix(head, "BKSV");
    case ED_FILE_RECORDING:
        return g_str_has_prefix(head, BK_RECORDING_MAGIC);
    case ED_FILE_WORKBOOK:
        return g_str_has_prefix(head, "PK\3\4");
    case ED_FILE_HTML:
        return g_ascii_strncasecmp(text, "<!DOCTYPE html", 14) == 0 || g_ascii_strncasecmp(text, "<html", 5) == 0;
    case ED_FILE_JSON:
        return *text == '{' || *text == '[';
    default:
        return g_str_has_prefix(head, "\xFF\xFE") || g_str_has_prefix(head, "\xFE\xFF") ||
               (strlen(head) == size && *text != '<' && *text != '{');
    }
}

static bool check_kind(const char *path, EdFileKind kind, GError **error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(error, g_strerror(errno));
    char head[HEAD_SIZE + 1] = {0};
    gsize size = fread(head, 1, HEAD_SIZE, file);
    fclose(file);
    if (!size || is_of_kind(head, size, kind))
        return true;
    EdFileKind found = 0;
    while (found < ED_FILE_CSV && !is_of_kind(head, size, found))
        found++;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS, "it is %s, not %s; choose another name, or delete it first",
                found < ED_FILE_CSV ? kind_names[found] : "another kind of file", kind_names[kind]);
    return false;
}

/* The next reading would take it for content, and it could replace some. */
static bool would_join_source(const char *folder, const char *output) {
    g_autofree char *real = realpath(folder, NULL);
    gsize length = real ? strlen(real) : 0;
    if (!real || strncmp(output, real, length) != 0 || output[length] != '/')
        return false;
    return g_str_has_prefix(output + length, "/assets/") || !bk_store_path_fault(output + length + 1, false);
}

bool ed_output_check(const char *path, EdFileKind kind, const char *const *inputs, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return refuse(error, "it is a folder");
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *named = ed_absolute_path(path), *destination = ed_output_destination(path);
    for (; inputs && *inputs; inputs++) {
        if (ed_is_same_file(*inputs, path))
            return refuse(error, "it is one of the files that are read; choose another name");
        if (would_join_source(*inputs, named) || would_join_source(*inputs, destination))
            return refuse(error, "it would be part of the source; write it elsewhere");
    }
    g_autofree char *folder = g_path_get_dirname(destination);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_autofree char *as_named = g_path_get_dirname(g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? destination : path);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "there is no folder %s", as_named);
        return false;
    }
    if (g_file_test(destination, G_FILE_TEST_IS_SYMLINK))
        return refuse(error, g_strerror(ELOOP));
    if (g_access(folder, W_OK) != 0 || (exists && g_access(path, W_OK) != 0))
        return refuse(error, g_strerror(errno));
    return !exists || check_kind(path, kind, error);
}

/* ---- Writing ---- */

/* A pipe or a device cannot be replaced by renaming, and must not be. */
static bool write_in_place(const char *path, const void *bytes, gsize size, GError **error) {
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return (file && fclose(file) == 0 && written) || refuse(error, g_strerror(errno));
}

bool ed_output_write(const char *path, const void *bytes, gsize size, GError **error) {
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_in_place(path, bytes, size, error);
    g_autofree char *destination = ed_output_destination(path);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(destination, bytes, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, exists ? 0600 : 0666,
                                  &failure)) {
        /* GLib's message names its temporary file first, and the cause last. */
        const char *cause = g_strrstr(failure->message, ": ");
        return refuse(error, cause ? cause + 2 : failure->message);
    }
    if (exists) {
        /* Another group must not inherit what the old one was allowed. */
        bool has_group =
            chown(destination, old.st_uid, old.st_gid) == 0 || chown(destination, (uid_t)-1, old.st_gid) == 0;
        mode_t others = old.st_mode & S_IRWXO;
        g_chmod(destination, (has_group ? old.st_mode : (old.st_mode & ~(mode_t)S_IRWXG) | others << 3) & 0777);
    }
    return true;
}
