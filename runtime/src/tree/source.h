/* A source: one package's documents and assets in memory, whether it came from a folder or from a package file. */
#pragma once

#include "tree/blob.h"
#include "tree/tree.h"

typedef struct BkSourceAsset {
    const char *path; /* under assets/, without that prefix */
    BkBlob *blob;     /* held */
} BkSourceAsset;

typedef struct BkSource {
    const char *origin; /* the folder or file, as the user named it */
    bool is_folder;
    BK_LIST(BkDocument *) documents; /* owned; in bytewise order of path */
    BK_LIST(BkSourceAsset) assets;   /* in order of path */
    BkArena arena;
} BkSource;

BkSource *bk_source_new(const BkAllocator *allocator, const char *origin);
void bk_source_free(BkSource *source);
BkDocument *bk_source_document(const BkSource *source, const char *path);

/* The asset with that path, else one whose path differs only in how its accents are spelled. */
const BkSourceAsset *bk_source_asset(const BkSource *source, const char *path);

bool bk_source_add(BkSource *source,
                   BkDocument *document); /* takes it over, unless its path is taken or memory fails */
void bk_source_remove(BkSource *source, BkDocument *document); /* hands it back */

/* Copies the bytes. Null bytes remove the asset. */
bool bk_source_set_asset(BkSource *source, const char *path, const void *bytes, size_t size);

/* The same without a copy: the source holds the blob too. */
bool bk_source_set_blob(BkSource *source, const char *path, BkBlob *blob);
