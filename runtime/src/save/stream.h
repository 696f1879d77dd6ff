/* Writing and reading the small parts of a saved world. It may come from a stranger: whatever is out of place jumps to
 * the pool's escape. */
#pragma once

#include "sim/world/world.h"

typedef enum BkPurpose { BK_FOR_SAVE, BK_FOR_HASH, BK_FOR_MARKING } BkPurpose;

typedef struct BkWriter {
    const BkSim *sim;
    BkPurpose purpose;
    uint8_t *bytes;
    size_t capacity, size;
    uint64_t hash;
    uint8_t tag; /* of the section, until its first byte is written */
} BkWriter;

typedef struct BkReader {
    BkSim *sim;
    const uint8_t *at, *end;
    uint32_t version;
    bool is_damaged, has_same_map;
    BkTable reported;
    BK_LIST(BkRun *) claims;
    BK_LIST(BkObject *) changed; /* agents whose runs cannot go on */
} BkReader;

void bk_put_bytes(BkWriter *w, const void *bytes, size_t size);
void bk_put_fixed(BkWriter *w, uint64_t value, size_t size);
void bk_put(BkWriter *w, uint64_t value);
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
uint64_t bk_get_any(BkReader *r);
uint64_t bk_get_up_to(BkReader *r, uint64_t most);
uint32_t bk_get_count(BkReader *r); /* of things that take a byte or more each */
bool bk_get_flag(BkReader *r);
double bk_get_number(BkReader *r, double largest);
int32_t bk_get_integer(BkReader *r);
BkVector bk_get_vector(BkReader *r);
BkSymbol bk_get_symbol(BkReader *r);
const char *bk_get_text(BkReader *r);
int32_t bk_get_value(BkReader *r, BkCell *value); /* returns its type */
