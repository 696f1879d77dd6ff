/* Bytes that grow. A failed allocation is remembered, so that writers check once, at the end. */
#pragma once

#include "base/memory.h"

/* Zero it, then set the allocator. Once anything is added, `bytes` ends in a NUL that `size` does not count. */
typedef struct BkBuffer {
    BkAllocator allocator;
    char *bytes;
    size_t size, capacity;
    bool failed;
} BkBuffer;

bool bk_buffer_reserve(BkBuffer *buffer, size_t size); /* room for that many more */
void bk_buffer_add(BkBuffer *buffer, const void *bytes, size_t size);
void bk_buffer_add_text(BkBuffer *buffer, const char *text);
void bk_buffer_clear(BkBuffer *buffer);
