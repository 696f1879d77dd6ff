/* Paths, and the files that the tools write: never over an input or a file of another kind, and whole or not at all. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* An absolute path to what the system would open. `..` after a symbolic link leads where the system takes it, which
 * g_canonicalize_filename() gets wrong. A link at the very end stays one. */
char *ed_absolute_path(const char *path);
bool ed_is_same_file(const char *a, const char *b); /* false if either is null or missing */

typedef enum EdFileKind {
    ED_FILE_PACKAGE,
    ED_FILE_SAVE,
    ED_FILE_RECORDING,
    ED_FILE_WORKBOOK,
    ED_FILE_HTML,
    ED_FILE_JSON,
    ED_FILE_CSV
} EdFileKind;

/* Whether a file of this kind may be written at `path`; ask before the work begins. `inputs` (may be null) are the
 * files and source folders that are read. The error is a sentence's end: "it is a package, not a saved world". */
bool ed_output_check(const char *path, EdFileKind kind, const char *const *inputs, GError **error);

char *ed_output_destination(const char *path); /* behind any links, even to a file that is not there yet */

/* Writes through symbolic links, and keeps the file's mode and, where the system allows, its owner and group. */
bool ed_output_write(const char *path, const void *bytes, gsize size, GError **error);
