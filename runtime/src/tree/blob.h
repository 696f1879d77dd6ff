/* The bytes of an asset, which sources, threads and versions share. Those that came from a folder or a package file
 * stay there until bk_store_load() is asked for them. */
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

typedef struct BkBytes {
    uint64_t size;
    char bytes[]; /* and then a NUL */
} BkBytes;

typedef struct BkBlob {
    BkAllocator allocator;
    atomic_uint holders;
    uint64_t size;                       /* as listed; a file that changed before it was loaded may have another */
    BkBytes *_Atomic loaded;             /* null until then; it never changes again */
    void (*forget)(struct BkBlob *blob); /* for one on disk: gives up what the store keeps behind these fields */
} BkBlob;

/* These return null without memory. */
BkBytes *bk_bytes_new(const BkAllocator *allocator, size_t size);                  /* to be filled */
BkBlob *bk_blob_new(const BkAllocator *allocator, const void *bytes, size_t size); /* a copy */
BkBlob *bk_blob_new_empty(const BkAllocator *allocator, size_t room);              /* for the store to fill */

/* Both accept null. */
BkBlob *bk_blob_hold(BkBlob *blob);
void bk_blob_drop(BkBlob *blob);
