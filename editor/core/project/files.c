/* A package as blobs, for comparing versions and for handing to another thread. */
#include "core/project/files.h"

#include "store/store.h"
#include "xml/xml.h"

/* Small assets are loaded at once, up to a total, so that undo can bring them back after another program has replaced
 * their files. */
enum { SMALL_ASSET = 256 << 10, SMALL_ASSETS = 8 << 20 };

void ed_out_of_memory(void) {
    g_error("Out of memory");
}

EdFiles *ed_files_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bk_blob_drop);
}

BkBlob *ed_blob_new(GBytes *bytes) {
    BkBlob *blob = bytes ? bk_blob_new(NULL, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    ED_ALLOCATED(blob || !bytes);
    return blob;
}

GBytes *ed_blob_load(BkBlob *blob) {
    const BkBytes *loaded;
    if (!blob || bk_store_load(blob, &loaded, NULL) != BK_OK)
        return NULL;
    return g_bytes_new_with_free_func(loaded->bytes, loaded->size, (GDestroyNotify)bk_blob_drop, bk_blob_hold(blob));
}

BkBlob *ed_files_blob(EdFiles *files, const char *key) {
    return g_hash_table_lookup(files, key);
}

GBytes *ed_files_load(EdFiles *files, const char *key) {
    return ed_blob_load(ed_files_blob(files, key));
}

void ed_files_set_blob(EdFiles *files, const char *key, BkBlob *blob) {
    if (blob)
        g_hash_table_insert(files, g_strdup(key), bk_blob_hold(blob));
    else
        g_hash_table_remove(files, key);
}

void ed_files_set(EdFiles *files, const char *key, GBytes *bytes) {
    g_autoptr(BkBlob) blob = ed_blob_new(bytes);
    ed_files_set_blob(files, key, blob);
    g_bytes_unref(bytes);
}

EdFiles *ed_files_copy(EdFiles *files) {
    EdFiles *copy = ed_files_new();
    GHashTableIter iter;
    gpointer key, blob;
    g_hash_table_iter_init(&iter, files);
    while (g_hash_table_iter_next(&iter, &key, &blob))
        ed_files_set_blob(copy, key, blob);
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
    guint64 loaded = 0;
    for (uint32_t i = 0; i < source->assets.count; i++) {
        const BkSourceAsset *asset = &source->assets.items[i];
        if (asset->blob->size <= SMALL_ASSET && (loaded += asset->blob->size) <= SMALL_ASSETS)
            bk_store_keep(asset->blob);
        g_autofree char *key = g_strconcat(ED_ASSETS, asset->path, NULL);
        ed_files_set_blob(files, key, asset->blob);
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
        if (g_str_has_prefix(key, ED_ASSETS)) {
            ED_ALLOCATED(bk_source_set_blob(source, key + strlen(ED_ASSETS), ed_files_blob(files, key)));
        } else {
            g_autoptr(GBytes) bytes = ed_files_load(files, key);
            BkDocument *document = bk_xml_read(NULL, key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
            ED_ALLOCATED(document && bk_source_add(source, document));
        }
    }
    return source;
}

gboolean ed_files_agree(EdFiles *a, EdFiles *b, const char *key) {
    return bk_store_is_same(ed_files_blob(a, key), ed_files_blob(b, key));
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

gboolean ed_source_check_case(const BkSource *source, BkProblems *problems) {
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t documents = source->documents.count;
    for (uint32_t i = 0; i < documents + source->assets.count; i++) {
        g_autofree char *path = i < documents ? g_strdup(source->documents.items[i]->path)
                                              : g_strconcat(ED_ASSETS, source->assets.items[i - documents].path, NULL);
        /* Each of its folders, then itself. */
        for (gsize length = 0; path[length] && g_utf8_validate(path, -1, NULL);) {
            length += 1 + strcspn(path + length + 1, "/");
            g_autofree char *name = g_strndup(path, length), *folded = g_utf8_casefold(name, -1);
            g_autofree char *key = g_utf8_normalize(folded, -1, G_NORMALIZE_NFD);
            const char *first = g_hash_table_lookup(spellings, key);
            if (!first) {
                g_hash_table_insert(spellings, g_steal_pointer(&key), g_steal_pointer(&name));
            } else if (!g_str_equal(first, name)) {
                if (g_hash_table_add(told, g_strdup(name)))
                    bk_problems_add(problems, BK_CODE_DUPLICATE, source->origin, 0,
                                    "'%s' and '%s' differ only in case or in how an accent is stored, so Windows or "
                                    "macOS would take them for one; rename either",
                                    first, name);
                break;
            }
        }
    }
    return g_hash_table_size(told) == 0;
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
