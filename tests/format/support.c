/* Packages written as strings, for the tests of the format. */
#include "format/support.h"

#include <sqlite3.h>

static void add_document(BkSource *source, const char *path, const char *text) {
    g_assert_true(bk_source_add(source, bk_xml_read(NULL, path, text, strlen(text))));
}

static BkSource *add_source(Checked *checked, const char *package) {
    g_autofree char *origin = g_strdup_printf("p%u", checked->sources->len);
    BkSource *source = bk_source_new(NULL, origin);
    g_ptr_array_add(checked->sources, source);
    add_document(source, "package.xml", package);
    g_assert_true(bk_source_set_asset(source, "icon.svg", "<svg/>", 6));
    return source;
}

static void free_source(void *source) {
    bk_source_free(source);
}

Checked *check_texts(unsigned flags, const char *const *texts) {
    Checked *checked = g_new0(Checked, 1);
    checked->sources = g_ptr_array_new_with_free_func(free_source);
    BkSource *source = NULL;
    for (unsigned i = 0; texts[i]; i++) {
        g_autofree char *path = g_strdup_printf("%02u.xml", i);
        bool is_package = g_str_has_prefix(texts[i], "<package");
        if (is_package || !source)
            source = add_source(checked, is_package ? texts[i] : "<package id='test' format='2' version='1.0.0'/>");
        if (!is_package)
            add_document(source, path, texts[i]);
    }
    checked->model = bk_check(NULL, (const BkSource *const *)checked->sources->pdata, checked->sources->len, flags,
                              &checked->problems);
    g_assert_nonnull(checked->model);
    return checked;
}

void checked_free(Checked *checked) {
    bk_model_free(checked->model);
    bk_problems_clear(&checked->problems);
    g_ptr_array_unref(checked->sources);
    g_free(checked);
}

void assert_problems(const BkProblems *problems, const char *codes, const char *words) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (uint32_t i = 0; i < problems->list.count; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", problems->list.items[i].diagnostic.code);
    for (uint32_t i = 0; !g_str_equal(found->str, codes) && i < problems->list.count; i++) {
        const BkDiagnostic *diagnostic = &problems->list.items[i].diagnostic;
        g_printerr("%s:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
    }
    g_assert_cmpstr(found->str, ==, codes);
    if (words)
        assert_contains(problems->list.items[0].diagnostic.message, words);
}

BkDocument *read_xml(const char *text) {
    return bk_xml_read(NULL, "test.xml", text, strlen(text));
}

char *written(const BkDocument *document) {
    BkBuffer out = {0};
    bk_xml_write(document, &out);
    char *text = g_memdup2(out.bytes, out.size + 1);
    bk_buffer_clear(&out);
    return text;
}

BkSource *read_source(const char *path) {
    g_auto(BkProblems) problems = {0};
    BkSource *source = NULL;
    if (bk_store_read(NULL, path, &source, &problems) != BK_OK)
        assert_problems(&problems, "", NULL);
    return source;
}

char *contents_of(const BkSource *source) {
    GString *all = g_string_new(NULL);
    for (uint32_t i = 0; i < source->documents.count; i++) {
        g_autofree char *text = written(source->documents.items[i]);
        g_string_append_printf(all, "%s\n%s\n", source->documents.items[i]->path, text);
    }
    for (uint32_t i = 0; i < source->assets.count; i++) {
        const BkSourceAsset *asset = &source->assets.items[i];
        const BkBytes *loaded;
        g_assert_cmpint(bk_store_load(asset->blob, &loaded, NULL), ==, BK_OK);
        g_autofree char *hash =
            g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)loaded->bytes, loaded->size);
        g_string_append_printf(all, "assets/%s %s\n", asset->path, hash);
    }
    return g_string_free(all, FALSE);
}

BkNode *find_element(const Checked *checked, const char *name, const char *id) {
    for (guint i = 0; i < checked->sources->len; i++) {
        const BkSource *source = checked->sources->pdata[i];
        for (uint32_t k = 0; k < source->documents.count; k++) {
            BkNode *root = source->documents.items[k]->root;
            for (BkNode *node = root; node; node = bk_node_walk(node, root))
                if (g_str_equal(node->name, name) && (!id || g_strcmp0(bk_node_get(node, "id"), id) == 0))
                    return node;
        }
    }
    g_error("there is no <%s>", name);
}

void run_sql(const char *path, const char *sql) {
    sqlite3 *database;
    g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
    if (sqlite3_exec(database, sql, NULL, NULL, NULL) != SQLITE_OK)
        g_error("%s: %s", sql, sqlite3_errmsg(database));
    sqlite3_close(database);
}
