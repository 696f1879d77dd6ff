/* The bytes of recordings and commands: records, and their small parts. */
#include "record/wire.h"

#include "tree/utf8.h"

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++)
        word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

uint64_t bk_checksum(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    hash = bk_mix(hash, size);
    for (; size >= 8; size -= 8, at += 8)
        hash = bk_mix(hash, (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
                                (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
                                (uint64_t)at[7] << 56);
    return bk_mix(bk_mix(hash, little_endian(at, size)), 0);
}

/* ---- Writing ---- */

bool bk_pen_make_room(BkPen *pen, size_t size) {
    bool has_room = size <= BK_MAX_RECORD_BYTES &&
                    (pen->make_room ? pen->make_room(pen, size) : bk_buffer_reserve(pen->buffer, size));
    pen->buffer->failed |= !has_room;
    return has_room;
}

void bk_write_bytes(BkPen *pen, const void *bytes, size_t size) {
    uint8_t *at = size ? bk_pen_room(pen, size) : NULL;
    if (at)
        bk_pen_reached(pen, (uint8_t *)memcpy(at, bytes, size) + size);
}

void bk_write_whole(BkPen *pen, uint64_t value) {
    uint8_t *at = bk_pen_room(pen, BK_WHOLE_ROOM);
    if (at)
        bk_pen_reached(pen, bk_lay_whole(at, value));
}

void bk_write_number(BkPen *pen, double number) {
    uint8_t *at = bk_pen_room(pen, BK_WHOLE_ROOM);
    if (at)
        bk_pen_reached(pen, bk_lay_number(at, number));
}

void bk_write_text(BkPen *pen, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    bk_write_whole(pen, size);
    bk_write_bytes(pen, text, size);
}

static uint8_t head_check(const uint8_t *head) {
    return (uint8_t)(bk_mix(1, little_endian(head, BK_RECORD_HEAD - 1)) >> 56);
}

void bk_record_open(BkPen *pen, int kind) {
    pen->start = pen->buffer->size;
    bk_write_bytes(pen, (uint8_t[BK_RECORD_HEAD]){(uint8_t)kind}, BK_RECORD_HEAD);
}

bool bk_record_close(BkPen *pen) {
    uint8_t *tail = bk_pen_room(pen, BK_RECORD_TAIL);
    size_t length = pen->buffer->size - pen->start - BK_RECORD_HEAD;
    pen->buffer->failed |= length > BK_MAX_RECORD_BYTES;
    if (pen->buffer->failed)
        return false;
    uint8_t *head = (uint8_t *)pen->buffer->bytes + pen->start;
    uint64_t checksum = bk_checksum(head[0], head + BK_RECORD_HEAD, length);
    for (int i = 0; i < 4; i++) {
        head[1 + i] = (uint8_t)(length >> 8 * i);
        tail[i] = (uint8_t)(checksum >> 8 * i);
    }
    head[BK_RECORD_HEAD - 1] = head_check(head);
    pen->start = pen->buffer->size += BK_RECORD_TAIL;
    return true;
}

/* ---- Reading ---- */

uint8_t *bk_take_bytes(BkLens *lens, uint64_t size) {
    if (!bk_lens_require(lens, size <= bk_lens_left(lens)))
        return NULL;
    lens->at += size;
    return lens->at - size;
}

uint64_t bk_take_whole(BkLens *lens) {
    uint64_t value = 0;
    for (unsigned shift = 0; bk_lens_require(lens, lens->at < lens->end && shift < 64); shift += 7) {
        value |= (uint64_t)(*lens->at & 0x7f) << shift;
        if (*lens->at++ < 0x80)
            return value;
    }
    return 0;
}

uint32_t bk_take_up_to(BkLens *lens, uint32_t most) {
    uint64_t value = bk_take_whole(lens);
    return bk_lens_require(lens, value <= most) ? (uint32_t)value : 0;
}

uint32_t bk_take_count(BkLens *lens, size_t least_bytes) {
    uint32_t count = bk_take_up_to(lens, INT32_MAX);
    return bk_lens_require(lens, count <= bk_lens_left(lens) / least_bytes) ? count : 0;
}

double bk_take_number(BkLens *lens) {
    uint32_t size = bk_take_up_to(lens, 8);
    const uint8_t *bytes = bk_take_bytes(lens, size);
    uint64_t bits = bytes && size ? little_endian(bytes, size) << 8 * (8 - size) : 0;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

BkVector bk_take_vector(BkLens *lens) {
    BkVector vector;
    vector.x = bk_take_number(lens);
    vector.y = bk_take_number(lens);
    vector.z = bk_take_number(lens);
    return vector;
}

const char *bk_take_text(BkLens *lens) {
    size_t size = bk_take_count(lens, 1);
    char *text = size ? (char *)bk_take_bytes(lens, size) : NULL;
    if (!text || !bk_lens_require(lens, bk_strnlen(text, size) == size - 1))
        return NULL;
    for (size_t at = 0; (at += bk_utf8_valid_size(text + at, size - 1 - at)) < size - 1;)
        text[at] = '?';
    return text;
}

const char *bk_take_some_text(BkLens *lens) {
    const char *text = bk_take_text(lens);
    bk_lens_require(lens, text);
    return text ? text : "";
}

size_t bk_record_size(const void *record) {
    return BK_RECORD_HEAD + (size_t)little_endian((const uint8_t *)record + 1, 4) + BK_RECORD_TAIL;
}

BkFraming bk_record_find(void *bytes, size_t size, size_t most, BkRecord *record) {
    uint8_t *head = bytes;
    if (size < BK_RECORD_HEAD)
        return BK_FRAME_CUT;
    size_t length = (size_t)little_endian(head + 1, 4);
    if (head[BK_RECORD_HEAD - 1] != head_check(head) || length > most)
        return BK_FRAME_GARBLED;
    if (size < bk_record_size(head))
        return BK_FRAME_CUT;
    uint8_t *content = head + BK_RECORD_HEAD;
    *record = (BkRecord){head[0], {.at = content, .end = content + length}, bk_record_size(head)};
    bool matches = little_endian(content + length, BK_RECORD_TAIL) == (uint32_t)bk_checksum(head[0], content, length);
    return matches ? BK_FRAME_WHOLE : BK_FRAME_GARBLED;
}
