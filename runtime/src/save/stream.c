/* The small parts of a saved world, each written and read. */
#include "save/stream.h"

#include "sim/world/texts.h"
#include "tree/utf8.h"

#include <float.h>
#include <string.h>

void bk_get_damaged(BkReader *r) {
    r->is_damaged = true;
    longjmp(*r->sim->pool.arena.escape, 1);
}

void bk_put_bytes(BkWriter *w, const void *bytes, size_t size) {
    if (w->tag) {
        uint8_t tag = w->tag;
        w->tag = 0;
        bk_put_bytes(w, &tag, 1);
    }
    if (size && w->size + size <= w->capacity)
        memcpy(w->bytes + w->size, bytes, size);
    w->hash = bk_hash_bytes(w->hash, bytes, size);
    w->size += size;
}

void bk_put_fixed(BkWriter *w, uint64_t value, size_t size) {
    uint8_t bytes[8];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    bk_put_bytes(w, bytes, size);
}

uint64_t bk_get_fixed(BkReader *r, size_t size) {
    bk_require(r, (size_t)(r->end - r->at) >= size);
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)*r->at++ << 8 * i;
    return value;
}

/* Seven bits a byte, the lowest first. */
void bk_put(BkWriter *w, uint64_t value) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; value > 0x7f; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    bk_put_bytes(w, bytes, size);
}

/* To the hash, a living object is its place, and all that are gone are alike. */
void bk_put_id(BkWriter *w, BkObjectId id) {
    bk_put(w, w->purpose != BK_FOR_HASH || !id ? id : bk_object(w->sim, id) ? bk_id_place(id) + 2 : 1);
}

void bk_put_token(BkWriter *w, uint64_t token) {
    bk_put(w, w->purpose == BK_FOR_HASH ? token != 0 : token);
}

uint64_t bk_get_any(BkReader *r) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        bk_require(r, r->at < r->end && shift < 64);
        value |= (uint64_t)(*r->at & 0x7f) << shift;
        if (*r->at++ < 0x80)
            return value;
    }
}

uint64_t bk_get_up_to(BkReader *r, uint64_t most) {
    uint64_t value = bk_get_any(r);
    bk_require(r, value <= most);
    return value;
}

uint32_t bk_get_count(BkReader *r) {
    uint64_t count = bk_get_up_to(r, INT32_MAX);
    bk_require(r, count <= (size_t)(r->end - r->at));
    return (uint32_t)count;
}

bool bk_get_flag(BkReader *r) {
    return bk_get_up_to(r, 1);
}

/* Adding 0 turns -0 into 0. */
void bk_put_number(BkWriter *w, double number) {
    bk_put_fixed(w, (BkCell){.number = number + 0.0}.bits, 8);
}

double bk_get_number(BkReader *r, double largest) {
    double number = (BkCell){.bits = bk_get_fixed(r, 8)}.number;
    bk_require(r, fabs(number) <= largest);
    return number;
}

int32_t bk_get_integer(BkReader *r) {
    return (int32_t)bk_get_number(r, INT32_MAX - 1);
}

void bk_put_vector(BkWriter *w, BkVector vector) {
    bk_put_number(w, vector.x);
    bk_put_number(w, vector.y);
    bk_put_number(w, vector.z);
}

/* An offset can carry a point a little beyond where objects may stand. */
BkVector bk_get_vector(BkReader *r) {
    BkVector vector;
    vector.x = bk_get_number(r, 4 * BK_FAR);
    vector.y = bk_get_number(r, 4 * BK_FAR);
    vector.z = bk_get_number(r, 4 * BK_FAR);
    return vector;
}

void bk_put_text(BkWriter *w, const char *text) {
    if (w->purpose == BK_FOR_MARKING)
        bk_text_mark(w->sim, text);
    size_t length = text ? strlen(text) : 0;
    bk_put(w, length);
    bk_put_bytes(w, text, length);
}

void bk_put_symbol(BkWriter *w, BkSymbol symbol) {
    bk_put_text(w, bk_text(w->sim, symbol));
}

/* Games are promised UTF-8. Refusing the save instead would lose a player's work over one name. */
static const char *mended(BkReader *r, const char *text, uint32_t length) {
    uint32_t at = 0;
    while (at < length && !(text[at] & 0x80))
        at++;
    if (at == length)
        return text;
    char *copy = bk_arena_text(&r->sim->pool.arena, text, length);
    while ((at += (uint32_t)bk_utf8_valid_size(copy + at, length - at)) < length)
        copy[at] = '?';
    return copy;
}

BkSymbol bk_get_symbol(BkReader *r) {
    uint32_t length = bk_get_count(r);
    const char *text = (const char *)r->at;
    bk_require(r, !memchr(text, 0, length));
    r->at += length;
    return bk_intern_span(r->sim, mended(r, text, length), length);
}

const char *bk_get_text(BkReader *r) {
    return bk_text(r->sim, bk_get_symbol(r));
}

void bk_put_value(BkWriter *w, int32_t type, BkCell value) {
    bk_put(w, (uint64_t)type);
    if (type == BK_NUMBER)
        bk_put_number(w, value.number);
    else if (type == BK_TEXT)
        bk_put_symbol(w, (BkSymbol)value.bits);
    else if (type == BK_FLAG)
        bk_put(w, value.number != 0);
    else if (type)
        bk_put_id(w, value.bits);
}

int32_t bk_get_value(BkReader *r, BkCell *value) {
    int32_t type = (int32_t)bk_get_up_to(r, BK_OBJECT);
    if (type == BK_NUMBER || type == BK_FLAG)
        value->number = type == BK_FLAG ? bk_get_flag(r) : bk_get_number(r, DBL_MAX);
    else
        value->bits = type == BK_TEXT ? bk_get_symbol(r) : type ? bk_get_any(r) : 0;
    return type;
}

void bk_put_ids(BkWriter *w, const BkObjectId *ids, uint32_t count) {
    bk_put(w, count);
    for (uint32_t i = 0; i < count; i++)
        bk_put_id(w, ids[i]);
}

void bk_put_end(BkWriter *w) {
    if (!w->tag)
        bk_put(w, 0);
}
