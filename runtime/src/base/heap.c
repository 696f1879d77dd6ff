/* A binary heap. */
#include "base/heap.h"

#include "base/assert.h"

#include <string.h>

static void swap(char *a, char *b, size_t size) {
    BK_ASSERT(size % sizeof(uint64_t) == 0);
    for (size_t i = 0; a != b && i < size; i += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, a + i, sizeof word);
        memcpy(a + i, b + i, sizeof word);
        memcpy(b + i, &word, sizeof word);
    }
}

void bk_heap_rise(void *items, uint32_t count, size_t size, BkHeapOrder goes_before) {
    char *base = items;
    for (size_t at = count - 1; at && goes_before(base + at * size, base + (at - 1) / 2 * size); at = (at - 1) / 2)
        swap(base + at * size, base + (at - 1) / 2 * size, size);
}

/* The first goes behind the `count` that stay. */
void bk_heap_sink(void *items, uint32_t count, size_t size, BkHeapOrder goes_before) {
    char *base = items;
    swap(base, base + count * size, size);
    for (size_t at = 0, child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && goes_before(base + (child + 1) * size, base + child * size);
        if (!goes_before(base + child * size, base + at * size))
            break;
        swap(base + at * size, base + child * size, size);
    }
}
