/* The small parts of a saved world, each written and read. */
#include "save/stream.h"

#include "base/portable.h"
#include "sim/world/texts.h"
#include "tree/utf8.h"

#include <float.h>
#include <string.h>

void bk_get_damaged(BkReader *r) {
    r->is_damaged = true;
    longjmp(*r->sim->pool.arena.escape, 1);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static void grow(BkWriter *w) {
    size_t capacity = 2 * w->capacity + 2 * (size_t)BK_BATCH;
    uint8_t *bytes = bk_reallocate(w->grows, w->bytes, capacity, 1);
    if (!bytes) {
        bk_free(w->grows, w->bytes);
        w->grows = NULL;
    }
    w->bytes = bytes;
    w->capacity = bytes ? capacity : 0;
}

static void pass_on(BkWriter *w, size_t size) {
    for (size_t i = 0; w->purpose == BK_FOR_HASH && i < size; i += 8)
        w->hash = mix(w->hash, bk_load_word(w->batch + i));
    if (w->grows && w->size + size > w->capacity)
        grow(w);
    if (size && w->size + size <= w->capacity)
        memcpy(w->bytes + w->size, w->batch, size);
    w->size += size;
}

void bk_writer_begin(BkWriter *w) {
    w->at = w->batch;
}

void bk_writer_flush(BkWriter *w) {
    pass_on(w, BK_BATCH);
    memcpy(w->batch, w->batch + BK_BATCH, BK_LONGEST_PUT);
    w->at -= BK_BATCH;
}

void bk_writer_end(BkWriter *w) {
    bk_store_word(bk_room_to_put(w), 0);
    pass_on(w, (size_t)(w->at - w->batch));
    w->hash = mix(w->hash, w->size);
}

static size_t written(const BkWriter *w) {
    return w->size + (size_t)(w->at - w->batch);
}

void bk_section_begin(BkWriter *w, uint8_t tag) {
    bk_put_fixed(w, tag, 1);
    w->section_at = written(w);
}

void bk_section_end(BkWriter *w) {
    w->at -= written(w) == w->section_at;
}

void bk_put_bytes(BkWriter *w, const void *bytes, size_t size) {
    for (size_t done = 0, part; done < size; done += part) {
        part = (size_t)(w->batch + sizeof w->batch - bk_room_to_put(w));
        part = part < size - done ? part : size - done;
        memcpy(w->at, (const uint8_t *)bytes + done, part);
        w->at += part;
    }
}

void bk_put_fixed(BkWriter *w, uint64_t value, size_t size) {
    bk_store_word(bk_room_to_put(w), value);
    w->at += size;
}

uint64_t bk_get_fixed(BkReader *r, size_t size) {
    size_t left = (size_t)(r->end - r->at);
    uint8_t last[8] = {0};
    bk_require(r, left >= size);
    uint64_t word = bk_load_word(left >= 8 ? r->at : memcpy(last, r->at, left));
    r->at += size;
    return word & ~(UINT64_MAX << 4 * size << 4 * size);
}

/* To the hash, a living object is its place, and all that are gone are alike. */
void bk_put_id(BkWriter *w, BkObjectId id) {
    bk_put(w, w->purpose != BK_FOR_HASH || !id ? id : bk_object(w->sim, id) ? bk_id_place(id) + 2 : 1);
}

void bk_put_token(BkWriter *w, uint64_t token) {
    bk_put(w, w->purpose == BK_FOR_HASH ? token != 0 : token);
}

uint64_t bk_get_long(BkReader *r) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        bk_require(r, r->at < r->end && shift < 64);
        value |= (uint64_t)(*r->at & 0x7f) << shift;
        if (*r->at++ < 0x80)
            return value;
    }
}

uint32_t bk_get_count(BkReader *r) {
    uint64_t count = bk_get_up_to(r, INT32_MAX);
    bk_require(r, count <= (size_t)(r->end - r->at));
    return (uint32_t)count;
}

bool bk_get_flag(BkReader *r) {
    return bk_get_up_to(r, 1);
}

/* A count, then so many of its highest bytes: the rest are 0. Adding 0 turns -0 into 0. */
void bk_put_number(BkWriter *w, double number) {
    uint64_t bits = (BkCell){.number = number + 0.0}.bits;
    uint32_t zeros = bk_lowest_bit(bits | UINT64_C(1) << 63) / 8, size = bits ? 8 - zeros : 0;
    uint8_t *at = bk_room_to_put(w);
    *at = (uint8_t)size;
    bk_store_word(at + 1, bits >> 8 * zeros);
    w->at = at + 1 + size;
}

double bk_get_number(BkReader *r, double largest) {
    size_t size = r->version == 1 ? 8 : (size_t)bk_get_up_to(r, 8);
    double number = (BkCell){.bits = bk_get_fixed(r, size) << 4 * (8 - size) << 4 * (8 - size)}.number;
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

static uint16_t slot_for(const char *text, size_t length) {
    return (uint16_t)(mix(0, bk_hash_bytes(BK_HASH_START, text, length)) >> 32) % BK_TEXT_SLOTS;
}

/* An odd number stands for a slot; an even one is twice the length of the bytes that follow. */
void bk_put_text(BkWriter *w, const char *text) {
    if (w->purpose == BK_FOR_MARKING)
        bk_text_mark(w->sim, text);
    if (w->purpose == BK_FOR_MARKING || !text || !*text) {
        bk_put(w, 0);
        return;
    }
    uint16_t *slot = &w->slots_by_address[((uintptr_t)text * UINT64_C(0x9e3779b97f4a7c15) >> 32) % BK_TEXT_SLOTS];
    if (w->kept[*slot] == text) {
        bk_put(w, 2 * (uint64_t)*slot + 1);
        return;
    }
    size_t length = strlen(text);
    bool is_kept = false;
    if (length <= BK_LONGEST_KEPT) {
        *slot = slot_for(text, length);
        is_kept = w->kept[*slot] && strcmp(w->kept[*slot], text) == 0;
        w->kept[*slot] = text;
    }
    bk_put(w, is_kept ? 2 * (uint64_t)*slot + 1 : 2 * (uint64_t)length);
    bk_put_bytes(w, text, is_kept ? 0 : length);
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

static BkSymbol get_spelled_out(BkReader *r, uint64_t length, BkSymbol likely) {
    const char *text = (const char *)r->at, *guess = bk_text(r->sim, likely);
    bk_require(r, length <= INT32_MAX && length <= (size_t)(r->end - r->at) && !memchr(text, 0, (size_t)length));
    uint32_t size = (uint32_t)length;
    r->at += size;
    BkSymbol symbol = likely && strncmp(guess, text, size) == 0 && !guess[size]
                          ? likely
                          : bk_intern_span(r->sim, mended(r, text, size), size);
    if (size <= BK_LONGEST_KEPT)
        r->kept[slot_for(text, size)] = symbol;
    return symbol;
}

BkSymbol bk_get_likely_symbol(BkReader *r, BkSymbol likely) {
    uint64_t code = bk_get_any(r);
    if (r->version == 1 || code % 2 == 0)
        return code ? get_spelled_out(r, r->version == 1 ? code : code / 2, likely) : 0;
    bk_require(r, code / 2 < BK_TEXT_SLOTS && r->kept[code / 2]);
    return r->kept[code / 2];
}

BkSymbol bk_get_symbol(BkReader *r) {
    return bk_get_likely_symbol(r, 0);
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
    if (written(w) > w->section_at)
        bk_put(w, 0);
}
