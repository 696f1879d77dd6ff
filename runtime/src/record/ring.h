/* The flight recorder's memory: one block, in which new records take the place of the oldest. What it holds always
 * begins with a snapshot, and no record is divided. */
#pragma once

#include "record/wire.h"

enum { BK_RING_PARTS = 16 }; /* it forgets at least one such part at a time */

/* The pen's buffer is the whole block, but its `capacity` ends where the oldest records begin. */
typedef struct BkRing {
    size_t size;
    size_t turn;                     /* where the older records end, while newer ones lie before them; else 0 */
    size_t marks[BK_RING_PARTS + 4]; /* snapshots at which it may begin, the oldest first; always the latest too */
    uint32_t mark_count;
    size_t between_marks; /* bytes between the last two */
} BkRing;

void bk_ring_empty(BkRing *ring, BkPen *pen);
bool bk_ring_make_room(BkRing *ring, BkPen *pen, size_t size); /* false if the latest snapshot would have to go */
void bk_ring_mark(BkRing *ring, size_t snapshot, size_t since_last);

/* The first record for null, else the next; null past the last whole one. */
const char *bk_ring_next(const BkRing *ring, const BkPen *pen, const char *record);
