/* A source: one package's documents and assets in memory, whether it came from a folder or from a package file. */
#pragma once

#include "tree/tree.h"

typedef struct BkSourceAsset {
    const char *path; /* under assets/, without that prefix */
    const void *bytes;
    size_t size;
} BkSourceAsset;

typedef struct BkSource {
    const char *origin; /* the folder or file, as the user named it */
    bool is_folder;
    BK_LIST(BkDocument *) documents; /* owned; in bytewise order of path */
    BK_LIST(BkSourceAsset) assets;   /* in bytewise order of path */
    BkArena arena;
} BkSource;

BkSource *bk_source_new(const BkAllocator *allocator, const char *origin);
void bk_source_free(BkSource *source);
BkDocument *bk_source_document(const BkSource *source, const char *path);
const BkSourceAsset *bk_source_asset(const BkSource *source, const char *path);
bool bk_source_add(BkSource *source,
                   BkDocument *document); /* takes it over, unless its path is taken or memory fails */
void bk_source_remove(BkSource *source, BkDocument *document); /* hands it back */

/* Copies the bytes, which then last as long as the source. Null bytes remove the asset. */
bool bk_source_set_asset(BkSource *source, const char *path, const void *bytes, size_t size);

/* The same without a copy, for bytes that are in the source's arena already. */
bool bk_source_share_asset(BkSource *source, const char *path, const void *bytes, size_t size);
