/* Rewrites schema/beckon.xsd and docs/format.md, or says whether they are current. */
#include "generate.h"

static char *read_file(const char *path) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        g_printerr("%s\n", error->message);
    return text;
}

static bool settle(const char *path, const char *text, bool may_write) {
    g_autoptr(GError) error = NULL;
    g_autofree char *old = may_write ? NULL : read_file(path);
    if (may_write ? g_file_set_contents(path, text, -1, &error) : g_strcmp0(old, text) == 0)
        return true;
    g_printerr("%s: %s\n", path, error ? error->message : "this is out of date; run `ninja -C build update-format`");
    return false;
}

int main(int argc, char **argv) {
    bool may_write = argc == 3 && g_str_equal(argv[1], "write");
    if (argc != 3 || (!may_write && !g_str_equal(argv[1], "compare"))) {
        g_printerr("Usage: describe-format write|compare CHECKOUT\n");
        return 2;
    }
    g_autofree char *schema_path = g_build_filename(argv[2], "schema", "beckon.xsd", NULL);
    g_autofree char *page_path = g_build_filename(argv[2], "docs", "format.md", NULL);
    g_autofree char *page = read_file(page_path);
    if (!page)
        return 2;
    g_autofree char *schema = generate_xsd(), *reference = generate_reference(page);
    bool is_schema_right = settle(schema_path, schema, may_write);
    return settle(page_path, reference, may_write) && is_schema_right ? 0 : 1;
}
