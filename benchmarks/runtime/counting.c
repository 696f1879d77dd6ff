/* An allocator that counts its bytes. */
#include "counting.h"

#include <glib.h>
#include <malloc.h>

static size_t in_use;

void *count_bytes(void *user, void *block, size_t size) {
    (void)user;
    in_use -= malloc_usable_size(block);
    block = g_realloc(block, size);
    in_use += malloc_usable_size(block);
    return block;
}

size_t bytes_in_use(void) {
    return in_use;
}
