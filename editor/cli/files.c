/* Reads and writes the files that options name. */
#include "cli/cli.h"

#include <errno.h>

CliStatus cli_read_file(const char *path, gsize most, GBytes **bytes) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return cli_error(CLI_USAGE, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GString) content = g_string_new(NULL);
    char block[1 << 16];
    size_t size = sizeof block;
    while (size == sizeof block && content->len <= most) {
        size = fread(block, 1, sizeof block, file);
        g_string_append_len(content, block, (gssize)size);
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return cli_error(CLI_USAGE, "cannot read %s: %s", path, g_strerror(cause));
    if (content->len > most)
        return cli_error(CLI_FAILED, "%s is larger than the limit of %zu MiB", path, most >> 20);
    *bytes = g_string_free_to_bytes(g_steal_pointer(&content));
    return CLI_OK;
}

static bool write_in_place(const char *path, const void *bytes, gsize size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

CliStatus cli_write_file(const char *path, const void *bytes, gsize size) {
    /* A pipe or a device cannot be replaced by renaming, and must not be. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return write_in_place(path, bytes, size) ? CLI_OK
                                                 : cli_error(CLI_USAGE, "cannot write %s: %s", path, g_strerror(errno));
    g_autofree char *linked = realpath(path, NULL);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents_full(linked ? linked : path, bytes, (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, &error))
        return CLI_OK;
    /* GLib's message names its temporary file first, and the cause last. */
    const char *cause = g_strrstr(error->message, ": ");
    return cli_error(CLI_USAGE, "cannot write %s: %s", path, cause ? cause + 2 : error->message);
}

bool cli_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
