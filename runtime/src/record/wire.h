/* The bytes of recordings and commands. Both are a row of records; docs/link.md has the layout. */
#pragma once

#include "base/buffer.h"

#define BK_RECORDING_MAGIC "BKRN"

enum {
    BK_MAGIC_SIZE = 4,
    BK_RECORD_HEAD = 6, /* the kind, the length, and a byte that checks those */
    BK_RECORD_TAIL = 4, /* a checksum */
    BK_MAX_RECORD_BYTES = 1 << 30,
    BK_MAX_RECORDING_BYTES = INT32_MAX, /* in memory, with its libraries */
    BK_MAX_RECORDING_LIBRARIES = 4096,
    BK_MAX_COMMAND_BYTES = 64 << 20,
    BK_MAX_BREAKPOINTS = 1024
};

/* The first three never change, so that any version finds the snapshots of any other. */
typedef enum BkRecordKind {
    BK_RECORD_VERSION = 'V',
    BK_RECORD_PACKAGES = 'P',
    BK_RECORD_SNAPSHOT = 'S',
    BK_RECORD_CALL = 'C', /* the call, then notes */
    BK_RECORD_TICK = 'T', /* notes */
    BK_RECORD_STATUS = 'N'
} BkRecordKind;

typedef enum BkNoteKind {
    BK_NOTE_DISTANCES = 1,
    BK_NOTE_CALL, /* of a debugger, before the tick's nth node */
    BK_NOTE_HASH
} BkNoteKind;

uint64_t bk_checksum(uint64_t hash, const void *bytes, size_t size); /* eight bytes at a time */

static inline uint64_t bk_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* ---- Writing. A failure is remembered in the buffer. ---- */

typedef struct BkPen {
    BkBuffer *buffer;
    size_t start; /* of the record that is being written */
    /* Null lets the buffer grow. It may move the record. */
    bool (*make_room)(struct BkPen *pen, size_t size);
} BkPen;

enum { BK_WHOLE_ROOM = 10, BK_VECTOR_ROOM = 27 };

bool bk_pen_make_room(BkPen *pen, size_t size);

/* Room for `size` bytes, or null. Fill it with the `bk_lay` functions, and say where they ended. */
static inline uint8_t *bk_pen_room(BkPen *pen, size_t size) {
    BkBuffer *buffer = pen->buffer;
    if (buffer->failed || (size > buffer->capacity - buffer->size && !bk_pen_make_room(pen, size)))
        return NULL;
    return (uint8_t *)buffer->bytes + buffer->size;
}

static inline void bk_pen_reached(BkPen *pen, const uint8_t *end) {
    pen->buffer->size = (size_t)((const char *)end - pen->buffer->bytes);
}

static inline uint8_t *bk_lay_word(uint8_t *at, uint64_t word) {
    const uint8_t bytes[] = {(uint8_t)word,         (uint8_t)(word >> 8),  (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24), (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                             (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
    memcpy(at, bytes, sizeof bytes);
    return at + sizeof bytes;
}

/* Seven bits a byte, the lowest first. */
static inline uint8_t *bk_lay_whole(uint8_t *at, uint64_t value) {
    for (; value > 0x7f; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at = (uint8_t)value;
    return at + 1;
}

/* A count of bytes, and that many of the highest. Round numbers and floats need few. */
static inline uint8_t *bk_lay_number(uint8_t *at, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    uint32_t zeros = bits ? bk_lowest_bit(bits) / 8 : 8;
    *at = (uint8_t)(8 - zeros);
    bk_lay_word(at + 1, bits >> (zeros * 8 & 63));
    return at + 9 - zeros;
}

static inline uint8_t *bk_lay_vector(uint8_t *at, BkVector vector) {
    return bk_lay_number(bk_lay_number(bk_lay_number(at, vector.x), vector.y), vector.z);
}

void bk_write_bytes(BkPen *pen, const void *bytes, size_t size);
void bk_write_whole(BkPen *pen, uint64_t value);
void bk_write_number(BkPen *pen, double number);
void bk_write_text(BkPen *pen, const char *text); /* may be null */

void bk_record_open(BkPen *pen, int kind);
bool bk_record_close(BkPen *pen); /* false if anything failed */

/* ---- Reading what a stranger may have written. After a fault all reads as zero. ---- */

typedef struct BkLens {
    uint8_t *at, *end;
    bool is_garbled;
} BkLens;

static inline bool bk_lens_require(BkLens *lens, bool condition) {
    if (!condition) {
        lens->is_garbled = true;
        lens->at = lens->end;
    }
    return !lens->is_garbled;
}

static inline size_t bk_lens_left(const BkLens *lens) {
    return (size_t)(lens->end - lens->at);
}

uint8_t *bk_take_bytes(BkLens *lens, uint64_t size);
uint64_t bk_take_whole(BkLens *lens);
uint32_t bk_take_up_to(BkLens *lens, uint32_t most);
uint32_t bk_take_count(BkLens *lens, size_t least_bytes); /* of things that take that much each */
double bk_take_number(BkLens *lens);
BkVector bk_take_vector(BkLens *lens);
const char *bk_take_text(BkLens *lens);      /* in place, where it is mended to UTF-8; may be null */
const char *bk_take_some_text(BkLens *lens); /* never null */

typedef struct BkRecord {
    int kind;
    BkLens content;
    size_t size; /* with its head and tail */
} BkRecord;

typedef enum BkFraming { BK_FRAME_WHOLE, BK_FRAME_CUT, BK_FRAME_GARBLED } BkFraming;

/* Finds the record at the start of `bytes`. One with more than `most` of content is garbled. */
BkFraming bk_record_find(void *bytes, size_t size, size_t most, BkRecord *record);
size_t bk_record_size(const void *record); /* of one's own */
