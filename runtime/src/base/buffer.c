/* Bytes that grow. */
#include "base/buffer.h"

#include <string.h>

bool bk_buffer_reserve(BkBuffer *buffer, size_t size) {
    if (!buffer->failed && size >= buffer->capacity - buffer->size) {
        size_t capacity = buffer->size + size + buffer->capacity + 64;
        char *larger = bk_reallocate(&buffer->allocator, buffer->bytes, capacity, 1);
        buffer->failed = !larger;
        if (!larger)
            return false;
        buffer->bytes = larger;
        buffer->capacity = capacity;
    }
    return !buffer->failed;
}

void bk_buffer_add(BkBuffer *buffer, const void *bytes, size_t size) {
    if (!bk_buffer_reserve(buffer, size))
        return;
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void bk_buffer_add_text(BkBuffer *buffer, const char *text) {
    bk_buffer_add(buffer, text, strlen(text));
}

void bk_buffer_clear(BkBuffer *buffer) {
    bk_free(&buffer->allocator, buffer->bytes);
    *buffer = (BkBuffer){.allocator = buffer->allocator};
}
