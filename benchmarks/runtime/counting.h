/* An allocator that counts its bytes. */
#pragma once

#include <stddef.h>

void *count_bytes(void *user, void *block, size_t size); /* for a BkAllocator */
size_t bytes_in_use(void);
