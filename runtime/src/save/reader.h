/* Reading a saved world, which may come from a stranger. Whatever is out of place jumps to the pool's escape. */
#pragma once

#include "save/save.h"
#include "sim/runs.h"

typedef struct BkReader {
    BkSim *sim;
    const uint8_t *at, *end;
    bool is_damaged;
    BkObjectId last_id; /* whose threads were read */
    BkTable reported;
    BK_LIST(BkRun *) claims;
    BK_LIST(BkObject *) changed; /* agents whose runs cannot go on */
} BkReader;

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
BkPursuit bk_get_pursuit(BkReader *r);

/* These find what is named by its id or a former one. What is gone gives null, and is reported. */
const void *bk_get_definition(BkReader *r, BkKindId kind, bool *is_gone);
const BkOffer *bk_offer_once_called(const BkType *type, BkSymbol interaction);
void bk_get_variables(BkReader *r, const BkVariables *variables, BkCell *values,
                      const char *owner); /* all may be null */
void bk_get_misses(BkReader *r, BkMisses *misses);
void bk_report_dropped(BkReader *r, const char *what, const char *name, const char *owner); /* once for each */

void bk_load_object(BkReader *r, BkObjectId id);
bool bk_load_threads(BkReader *r); /* of one object; false after the last */
void bk_link_loaded_claims(BkReader *r);
