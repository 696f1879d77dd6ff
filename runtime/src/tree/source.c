/* A source: its documents and assets, kept in order of path. */
#include "tree/source.h"

#include "tree/accents.h"

#include <string.h>

BkSource *bk_source_new(const BkAllocator *allocator, const char *origin) {
    BkArena arena = {.allocator = allocator ? *allocator : (BkAllocator){0}};
    BkSource *source = BK_NEW(&arena, BkSource);
    if (!source)
        return NULL;
    source->arena = arena;
    source->origin = bk_arena_copy(&source->arena, origin ? origin : "");
    if (source->origin)
        return source;
    bk_source_free(source);
    return NULL;
}

void bk_source_free(BkSource *source) {
    if (!source)
        return;
    for (uint32_t i = 0; i < source->documents.count; i++)
        bk_document_free(source->documents.items[i]);
    for (uint32_t i = 0; i < source->assets.count; i++)
        bk_blob_drop(source->assets.items[i].blob);
    bk_arena_clear(&source->arena);
}

/* How the entry at an index sorts against a path. */
typedef int Order(const BkSource *source, uint32_t index, const char *path);

static int order_document(const BkSource *source, uint32_t index, const char *path) {
    return strcmp(source->documents.items[index]->path, path);
}

static int order_asset_loosely(const BkSource *source, uint32_t index, const char *path) {
    return bk_compare_decomposed(source->assets.items[index].path, path);
}

static int order_asset(const BkSource *source, uint32_t index, const char *path) {
    int order = order_asset_loosely(source, index, path);
    return order ? order : strcmp(source->assets.items[index].path, path);
}

/* Finds where a path stands or would stand. Returns whether it is there. */
static bool locate(const BkSource *source, Order *order, uint32_t count, const char *path, uint32_t *index) {
    uint32_t low = 0, high = count;
    if (count && order(source, count - 1, path) < 0)
        low = count; /* loading adds them in order */
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (order(source, middle, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < count && order(source, low, path) == 0;
}

/* Opens a gap in a list. Returns its items, which may have moved; null without memory. */
static void *open_gap(BkArena *arena, void *items, uint32_t *count, uint32_t *capacity, uint32_t index, size_t size) {
    char *bytes = *count < *capacity ? items : bk_arena_grow(arena, items, capacity, size);
    if (bytes)
        memmove(bytes + (index + 1) * size, bytes + index * size, ((*count)++ - index) * size);
    return bytes;
}

static void close_gap(void *items, uint32_t *count, uint32_t index, size_t size) {
    char *bytes = items;
    memmove(bytes + index * size, bytes + (index + 1) * size, (--*count - index) * size);
}

BkDocument *bk_source_document(const BkSource *source, const char *path) {
    uint32_t index;
    return locate(source, order_document, source->documents.count, path, &index) ? source->documents.items[index]
                                                                                 : NULL;
}

const BkSourceAsset *bk_source_asset(const BkSource *source, const char *path) {
    uint32_t index;
    bool found = locate(source, order_asset, source->assets.count, path, &index) ||
                 locate(source, order_asset_loosely, source->assets.count, path, &index);
    return found ? &source->assets.items[index] : NULL;
}

bool bk_source_add(BkSource *source, BkDocument *document) {
    uint32_t index;
    if (locate(source, order_document, source->documents.count, document->path, &index))
        return false;
    BkDocument **items = open_gap(&source->arena, source->documents.items, &source->documents.count,
                                  &source->documents.capacity, index, sizeof *items);
    if (!items)
        return false;
    items[index] = document;
    source->documents.items = items;
    return true;
}

void bk_source_remove(BkSource *source, BkDocument *document) {
    uint32_t index;
    if (locate(source, order_document, source->documents.count, document->path, &index) &&
        source->documents.items[index] == document)
        close_gap(source->documents.items, &source->documents.count, index, sizeof *source->documents.items);
}

bool bk_source_set_blob(BkSource *source, const char *path, BkBlob *blob) {
    uint32_t index;
    if (locate(source, order_asset, source->assets.count, path, &index)) {
        BkBlob *old = source->assets.items[index].blob;
        source->assets.items[index].blob = bk_blob_hold(blob);
        bk_blob_drop(old);
        if (!blob)
            close_gap(source->assets.items, &source->assets.count, index, sizeof *source->assets.items);
        return true;
    }
    if (!blob)
        return true;
    const char *copy = bk_arena_copy(&source->arena, path);
    BkSourceAsset *items = copy ? open_gap(&source->arena, source->assets.items, &source->assets.count,
                                           &source->assets.capacity, index, sizeof *items)
                                : NULL;
    if (!items)
        return false;
    items[index] = (BkSourceAsset){copy, bk_blob_hold(blob)};
    source->assets.items = items;
    return true;
}

bool bk_source_set_asset(BkSource *source, const char *path, const void *bytes, size_t size) {
    BkBlob *blob = bytes ? bk_blob_new(&source->arena.allocator, bytes, size) : NULL;
    bool worked = (blob || !bytes) && bk_source_set_blob(source, path, blob);
    bk_blob_drop(blob);
    return worked;
}
