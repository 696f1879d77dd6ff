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

CliStatus cli_check_output(const char *path, EdFileKind kind, char *const *inputs, char *const *more_inputs) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (inputs)
        g_strv_builder_addv(builder, (const char **)inputs);
    if (more_inputs)
        g_strv_builder_addv(builder, (const char **)more_inputs);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    if (ed_output_check(path, kind, (const char *const *)all, &error))
        return CLI_OK;
    return cli_error(CLI_USAGE, "cannot write %s: %s", path, error->message);
}

CliStatus cli_write_file(const char *path, const void *bytes, gsize size) {
    g_autoptr(GError) error = NULL;
    return ed_output_write(path, bytes, size, &error)
               ? CLI_OK
               : cli_error(CLI_USAGE, "cannot write %s: %s", path, error->message);
}

bool cli_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
