/* Sieves: marks that tell a sweep which objects can meet a condition, so that one which few objects meet is not asked
 * of all. A sieve is made once enough visits have been in vain, and costs nothing until then. */
#pragma once

#include "sim/world/evaluate.h"

/* A part of a condition. Its `measure` reads nothing but `object`, and is held against a value that is the same for all
 * objects: `sign` times it is above `limit`, or with a `sign` of 0, it equals that. */
typedef struct BkSieve {
    const BkExpression *measure;
    double sign;
    BkCell limit;
    bool is_inclusive; /* of a part that is asked for: the limit itself passes too */
    uint64_t stamp;
} BkSieve;

typedef struct BkDemands {
    uint32_t count;
    BkSieve parts[4];
} BkDemands;

/* Its value changes only when bk_note_change() or bk_note_value() is called on `object`, or with its stamp. */
bool bk_is_intrinsic(const BkSim *sim, const BkType *type, const BkExpression *expression);
uint64_t bk_stamp_of(const BkSim *sim, const BkExpression *expression);

uint32_t bk_sieve_marks(const BkHerd *herd, const BkDemands *demands); /* that whatever meets them has */

/* Only in a turn. With `may_replace`, no other sweep is under way. */
void bk_note_vain_visits(BkSim *sim, BkHerd *herd, const BkDemands *demands, uint32_t visits, bool may_replace);
void bk_sift(BkSim *sim, BkObject *object); /* after a change, which has given it every sieve's mark */
