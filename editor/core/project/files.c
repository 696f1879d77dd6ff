/* A package as plain bytes, for comparing versions and for handing to another thread. */
#include "core/project/files.h"

#include "store/store.h"
#include "xml/xml.h"

void ed_out_of_memory(void) {
    g_error("Out of memory");
}

EdFiles *ed_files_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

void ed_files_set(EdFiles *files, const char *key, GBytes *bytes) {
    if (bytes)
        g_hash_table_insert(files, g_strdup(key), bytes);
    else
        g_hash_table_remove(files, key);
}

EdFiles *ed_files_copy(EdFiles *files) {
    EdFiles *copy = ed_files_new();
    GHashTableIter iter;
    gpointer key, bytes;
    g_hash_table_iter_init(&iter, files);
    while (g_hash_table_iter_next(&iter, &key, &bytes))
        ed_files_set(copy, key, g_bytes_ref(bytes));
    return copy;
}

GBytes *ed_document_bytes(const BkDocument *document) {
    BkBuffer buffer = {0};
    bk_xml_write(document, &buffer);
    ED_ALLOCATED(!buffer.failed);
    GBytes *bytes = g_bytes_new(buffer.bytes, buffer.size);
    bk_buffer_clear(&buffer);
    return bytes;
}

char *ed_document_text(const BkDocument *document) {
    BkBuffer buffer = {0};
    bk_xml_write_text(document, &buffer);
    ED_ALLOCATED(!buffer.failed);
    char *text = g_utf8_make_valid(buffer.bytes ? buffer.bytes : "", (gssize)buffer.size);
    bk_buffer_clear(&buffer);
    return text;
}

EdFiles *ed_files_from_source(const BkSource *source) {
    EdFiles *files = ed_files_new();
    for (uint32_t i = 0; i < source->documents.count; i++)
        ed_files_set(files, source->documents.items[i]->path, ed_document_bytes(source->documents.items[i]));
    for (uint32_t i = 0; i < source->assets.count; i++) {
        const BkSourceAsset *asset = &source->assets.items[i];
        g_autofree char *key = g_strconcat(ED_ASSETS, asset->path, NULL);
        ed_files_set(files, key, g_bytes_new(asset->bytes, asset->size));
    }
    return files;
}

BkSource *ed_files_to_source(EdFiles *files, const char *origin) {
    BkSource *source = bk_source_new(NULL, origin);
    ED_ALLOCATED(source);
    /* In order, so that each is added at the end. */
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    for (GList *link = keys; link; link = link->next) {
        const char *key = link->data;
        gsize size;
        const char *bytes = g_bytes_get_data(g_hash_table_lookup(files, key), &size);
        if (!bytes)
            bytes = "";
        if (g_str_has_prefix(key, ED_ASSETS)) {
            ED_ALLOCATED(bk_source_set_asset(source, key + strlen(ED_ASSETS), bytes, size));
        } else {
            BkDocument *document = bk_xml_read(NULL, key, bytes, size);
            ED_ALLOCATED(document && bk_source_add(source, document));
        }
    }
    return source;
}

gboolean ed_files_agree(EdFiles *a, EdFiles *b, const char *key) {
    GBytes *first = g_hash_table_lookup(a, key);
    GBytes *second = g_hash_table_lookup(b, key);
    return first == second || (first && second && g_bytes_equal(first, second));
}

static int compare_keys(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *ed_files_compare(EdFiles *a, EdFiles *b) {
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iter;
    gpointer key;
    g_hash_table_iter_init(&iter, a);
    while (g_hash_table_iter_next(&iter, &key, NULL))
        if (!ed_files_agree(a, b, key))
            g_ptr_array_add(keys, g_strdup(key));
    g_hash_table_iter_init(&iter, b);
    while (g_hash_table_iter_next(&iter, &key, NULL))
        if (!g_hash_table_contains(a, key))
            g_ptr_array_add(keys, g_strdup(key));
    g_ptr_array_sort(keys, compare_keys);
    return keys;
}

gboolean ed_store_succeeded(BkResult result, const BkProblems *problems, GError **error) {
    if (result == BK_OK)
        return TRUE;
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const BkDiagnostic *diagnostic = &problems->list.items[i].diagnostic;
        if (!diagnostic->is_error)
            continue;
        g_autofree char *message = g_strdup_printf("%s: %s", diagnostic->file, diagnostic->message);
        g_autofree char *valid = g_utf8_make_valid(message, -1);
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, valid);
        return FALSE;
    }
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, "There is not enough memory");
    return FALSE;
}

BkSource *ed_source_read(const char *path, GError **error) {
    g_auto(BkProblems) problems = {0};
    BkSource *source = NULL;
    if (ed_store_succeeded(bk_store_read(NULL, path, &source, &problems), &problems, error))
        return source;
    if (source)
        bk_source_free(source);
    return NULL;
}
