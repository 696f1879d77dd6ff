/* The definitions of a library's packages as bytes: their documents, and the names of their assets. */
#pragma once

#include "record/wire.h"
#include "tree/source.h"

typedef struct BkDefinitions {
    BkBuffer bytes;
    uint64_t fingerprint; /* of the documents */
} BkDefinitions;

/* Set the buffer's allocator first. False without memory. */
bool bk_definitions_write(BkDefinitions *definitions, const BkSource *const *sources, uint32_t count);

/* Reads the next package, with empty assets. Null if the lens is garbled, and without memory. */
BkSource *bk_take_source(const BkAllocator *allocator, BkLens *lens);
