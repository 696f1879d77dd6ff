/* The flight recorder's memory. */
#include "record/ring.h"

void bk_ring_empty(BkRing *ring, BkPen *pen) {
    *ring = (BkRing){.size = ring->size};
    pen->start = pen->buffer->size = 0;
    pen->buffer->capacity = ring->size;
    pen->buffer->failed = false;
}

static bool forget_oldest(BkRing *ring) {
    if (ring->mark_count < 2)
        return false;
    if (ring->marks[1] < ring->marks[0])
        ring->turn = 0;
    memmove(ring->marks, ring->marks + 1, --ring->mark_count * sizeof *ring->marks);
    return true;
}

bool bk_ring_make_room(BkRing *ring, BkPen *pen, size_t size) {
    BkBuffer *buffer = pen->buffer;
    size_t begun = buffer->size - pen->start;
    for (;;) {
        buffer->capacity = ring->turn ? ring->marks[0] : ring->size;
        if (size <= buffer->capacity - buffer->size)
            return true;
        if (!ring->turn && ring->mark_count && begun + size <= ring->marks[0]) {
            memmove(buffer->bytes, buffer->bytes + pen->start, begun);
            ring->turn = pen->start;
            pen->start = 0;
            buffer->size = begun;
        } else if (!forget_oldest(ring)) {
            return false;
        }
    }
}

void bk_ring_mark(BkRing *ring, size_t snapshot, size_t since_last) {
    if (ring->mark_count > 1 && ring->between_marks < ring->size / BK_RING_PARTS) {
        ring->mark_count--;
        since_last += ring->between_marks;
    }
    ring->marks[ring->mark_count++] = snapshot;
    ring->between_marks = since_last;
}

const char *bk_ring_next(const BkRing *ring, const BkPen *pen, const char *record) {
    const char *block = pen->buffer->bytes;
    if (!record)
        return ring->mark_count ? block + ring->marks[0] : NULL;
    size_t next = (size_t)(record - block) + bk_record_size(record);
    next = next == ring->turn ? 0 : next;
    return next == pen->start ? NULL : block + next;
}
