/* The definitions of a library's packages as bytes. */
#include "record/definitions.h"

#include "store/store.h"
#include "tree/limits.h"
#include "xml/xml.h"

enum { MOST_ORIGIN = 255 };

/* A recording goes to other people, who need not learn of the folders round a package. */
static void write_bare_origin(BkPen *pen, const char *origin) {
    size_t end = strlen(origin);
    while (end && strchr("/\\", origin[end - 1]))
        end--;
    size_t start = end;
    while (start && end - start < MOST_ORIGIN && !strchr("/\\", origin[start - 1]))
        start--;
    bk_write_whole(pen, end - start + 1);
    bk_write_bytes(pen, origin + start, end - start);
    bk_write_bytes(pen, "", 1);
}

bool bk_definitions_write(BkDefinitions *definitions, const BkSource *const *sources, uint32_t count) {
    BkBuffer *out = &definitions->bytes, text = {.allocator = out->allocator};
    BkPen pen = {.buffer = out};
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        const BkSource *source = sources[i];
        write_bare_origin(&pen, source->origin);
        bk_write_whole(&pen, source->documents.count);
        for (uint32_t k = 0; k < source->documents.count; k++) {
            const BkDocument *document = source->documents.items[k];
            text.size = 0;
            bk_xml_write(document, &text);
            bk_write_text(&pen, document->path);
            bk_write_whole(&pen, text.size);
            bk_write_bytes(&pen, text.bytes, text.size);
            hash = bk_checksum(bk_checksum(hash, document->path, strlen(document->path)), text.bytes, text.size);
        }
        bk_write_whole(&pen, source->assets.count);
        for (uint32_t k = 0; k < source->assets.count; k++)
            bk_write_text(&pen, source->assets.items[k].path);
    }
    definitions->fingerprint = hash;
    bool has_text = !text.failed;
    bk_buffer_clear(&text);
    char *fitted = out->size && !out->failed ? bk_reallocate(&out->allocator, out->bytes, out->size, 1) : NULL;
    if (fitted) {
        out->bytes = fitted;
        out->capacity = out->size;
    }
    return has_text && fitted;
}

/* Paths come in order, so that adding each takes no time; and are safe, for whoever writes the source out. */
static const char *take_path(BkLens *lens, const char *last, bool is_asset) {
    const char *path = bk_take_some_text(lens);
    return bk_lens_require(lens, !bk_store_path_fault(path, is_asset) && (is_asset || strcmp(last, path) < 0)) ? path
                                                                                                               : NULL;
}

static bool take_documents(BkLens *lens, BkSource *source) {
    const char *path = "";
    for (uint32_t count = bk_take_up_to(lens, BK_MAX_DEFINITIONS + 1); count; count--) {
        path = take_path(lens, path, false);
        uint32_t size = bk_take_up_to(lens, BK_MAX_DOCUMENT_BYTES);
        const uint8_t *bytes = bk_take_bytes(lens, size);
        BkDocument *document = bytes ? bk_xml_read(&source->arena.allocator, path, bytes, size) : NULL;
        if (!document || !bk_source_add(source, document)) {
            bk_document_free(document);
            return false;
        }
    }
    return true;
}

static bool take_assets(BkLens *lens, BkSource *source) {
    BkBlob *empty = bk_blob_new(&source->arena.allocator, "", 0);
    bool works = empty;
    for (uint32_t count = bk_take_count(lens, 2); works && count; count--) {
        const char *path = take_path(lens, NULL, true);
        works = path && bk_source_set_blob(source, path, empty) &&
                bk_lens_require(lens, strcmp(source->assets.items[source->assets.count - 1].path, path) == 0);
    }
    bk_blob_drop(empty);
    return works;
}

BkSource *bk_take_source(const BkAllocator *allocator, BkLens *lens) {
    const char *origin = bk_take_some_text(lens);
    BkSource *source = bk_lens_require(lens, !strpbrk(origin, "/\\")) ? bk_source_new(allocator, origin) : NULL;
    if (source && take_documents(lens, source) && take_assets(lens, source) && !lens->is_garbled)
        return source;
    bk_source_free(source);
    return NULL;
}
