/* Writing and reading the small parts of a saved world. It may come from a stranger: whatever is out of place jumps to
 * the pool's escape. */
#pragma once

#include "sim/world/world.h"

typedef enum BkPurpose { BK_FOR_SAVE, BK_FOR_HASH, BK_FOR_MARKING } BkPurpose;

/* A short text is kept in a slot that its bytes choose, and is written as that slot's number while it stays. */
enum { BK_TEXT_SLOTS = 512, BK_LONGEST_KEPT = 64 };

enum { BK_BATCH = 2048, BK_LONGEST_PUT = 10 }; /* bytes */

/* Set the first group of fields, zero the rest, and call bk_writer_begin(). */
typedef struct BkWriter {
    const BkSim *sim;
    BkPurpose purpose;
    uint8_t *bytes;
    size_t capacity;
    const BkAllocator *grows; /* with it, `bytes` are made as large as they must be; or freed, if that fails */

    size_t size;       /* of the batches that are done */
    uint64_t hash;     /* likewise */
    size_t section_at; /* where the section's content begins */
    uint8_t *at;       /* in the batch */
    const char *kept[BK_TEXT_SLOTS];
    uint16_t slots_by_address[BK_TEXT_SLOTS]; /* guesses */
    uint8_t batch[BK_BATCH + BK_LONGEST_PUT];
} BkWriter;

typedef struct BkFound {
    BkSymbol id;
    BkKindId kind;
    const void *definition;
} BkFound;

typedef struct BkReader {
    BkSim *sim;
    const uint8_t *at, *end;
    uint32_t version;
    bool is_damaged, has_same_map;
    BkSymbol kept[BK_TEXT_SLOTS];
    BkFound found[256];  /* definitions that it has looked up */
    uint32_t next_place; /* of the scene: the one that the next object most likely came from */
    BkTable reported;
    BK_LIST(BkRun *) claims;
    BK_LIST(BkObject *) changed; /* agents whose runs cannot go on */
} BkReader;

void bk_writer_begin(BkWriter *w);
void bk_writer_flush(BkWriter *w); /* a full batch */
void bk_writer_end(BkWriter *w);

void bk_section_begin(BkWriter *w, uint8_t tag);
void bk_section_end(BkWriter *w); /* one that is empty is left out */

static inline uint8_t *bk_room_to_put(BkWriter *w) {
    if (w->at >= w->batch + BK_BATCH)
        bk_writer_flush(w);
    return w->at;
}

/* Seven bits a byte, the lowest first. */
static inline void bk_put(BkWriter *w, uint64_t value) {
    uint8_t *at = bk_room_to_put(w);
    for (; value > 0x7f; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at = (uint8_t)value;
    w->at = at + 1;
}

void bk_put_bytes(BkWriter *w, const void *bytes, size_t size);
void bk_put_fixed(BkWriter *w, uint64_t value, size_t size);
void bk_put_id(BkWriter *w, BkObjectId id);
void bk_put_token(BkWriter *w, uint64_t token); /* of a task, a walk, an order or a job */
void bk_put_number(BkWriter *w, double number);
void bk_put_vector(BkWriter *w, BkVector vector);
void bk_put_text(BkWriter *w, const char *text);
void bk_put_symbol(BkWriter *w, BkSymbol symbol);
void bk_put_value(BkWriter *w, int32_t type, BkCell value);
void bk_put_ids(BkWriter *w, const BkObjectId *ids, uint32_t count);
void bk_put_end(BkWriter *w); /* the 0 behind a section's list, unless the section is empty */

_Noreturn void bk_get_damaged(BkReader *r);

static inline void bk_require(BkReader *r, bool condition) {
    if (!condition)
        bk_get_damaged(r);
}

uint64_t bk_get_fixed(BkReader *r, size_t size);
uint64_t bk_get_long(BkReader *r);

static inline uint64_t bk_get_any(BkReader *r) {
    return r->at < r->end && *r->at < 0x80 ? *r->at++ : bk_get_long(r);
}

static inline uint64_t bk_get_up_to(BkReader *r, uint64_t most) {
    uint64_t value = bk_get_any(r);
    bk_require(r, value <= most);
    return value;
}

uint32_t bk_get_count(BkReader *r); /* of things that take a byte or more each */
bool bk_get_flag(BkReader *r);
double bk_get_number(BkReader *r, double largest);
int32_t bk_get_integer(BkReader *r);
BkVector bk_get_vector(BkReader *r);
BkSymbol bk_get_symbol(BkReader *r);
BkSymbol bk_get_likely_symbol(BkReader *r, BkSymbol likely); /* quicker if it is that one */
const char *bk_get_text(BkReader *r);
int32_t bk_get_value(BkReader *r, BkCell *value); /* returns its type */
