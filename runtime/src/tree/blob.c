/* Blobs, and who holds them. */
#include "tree/blob.h"

BkBytes *bk_bytes_new(const BkAllocator *allocator, size_t size) {
    BkBytes *bytes = size < SIZE_MAX / 2 ? bk_reallocate(allocator, NULL, 1, sizeof *bytes + size + 1) : NULL;
    if (bytes) {
        bytes->size = size;
        bytes->bytes[size] = '\0';
    }
    return bytes;
}

BkBlob *bk_blob_new_empty(const BkAllocator *allocator, size_t room) {
    BkBlob *blob = bk_allocate(allocator, 1, room);
    if (!blob)
        return NULL;
    if (allocator)
        blob->allocator = *allocator;
    atomic_init(&blob->holders, 1);
    atomic_init(&blob->loaded, NULL);
    return blob;
}

BkBlob *bk_blob_new(const BkAllocator *allocator, const void *bytes, size_t size) {
    BkBytes *copy = bk_bytes_new(allocator, size);
    BkBlob *blob = copy ? bk_blob_new_empty(allocator, sizeof *blob) : NULL;
    if (!blob) {
        bk_free(allocator, copy);
        return NULL;
    }
    if (size)
        memcpy(copy->bytes, bytes, size);
    blob->size = size;
    atomic_store(&blob->loaded, copy);
    return blob;
}

BkBlob *bk_blob_hold(BkBlob *blob) {
    if (blob)
        atomic_fetch_add(&blob->holders, 1);
    return blob;
}

void bk_blob_drop(BkBlob *blob) {
    if (!blob || atomic_fetch_sub(&blob->holders, 1) != 1)
        return;
    BkAllocator allocator = blob->allocator;
    if (blob->forget)
        blob->forget(blob);
    bk_free(&allocator, atomic_load(&blob->loaded));
    bk_free(&allocator, blob);
}
