/* Stands in for libFuzzer in an ordinary build: gives a target each file in a folder, once. */
#include "fuzz/fuzz.h"

int main(int argc, char **argv) {
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    if (!folder) {
        g_printerr("Usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL), *bytes = NULL;
        gsize size;
        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_printerr("%s\n", path);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    }
    return 0;
}
