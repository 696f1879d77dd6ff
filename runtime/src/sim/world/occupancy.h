/* Who has claimed an object's slots. A slot counts agents, so an agent's second claim is free. */
#pragma once

#include "sim/world/world.h"

typedef struct BkLoad {
    uint32_t others;   /* agents */
    uint32_t yielding; /* those of them who give way to a more urgent request */
    bool is_mine;
} BkLoad;

BkLoad bk_slot_load(const BkObject *object, uint32_t slot, const BkObject *agent, bool admitted_only);
BkObjectId bk_slot_holder(const BkObject *object, uint32_t slot, const BkObject *agent); /* the first other, or 0 */

/* An object with many claims keeps count of them. Whatever changes an agent's claims on it, or their urgency or
 * admission, takes that agent out of the count first, and puts it back afterwards. */
void bk_crowd_count(const BkObject *object, const BkObject *agent, int by);
void bk_crowd_note_claim(BkSim *sim, BkObject *object); /* after a new one, in place of putting its agent back */
void bk_crowd_free(BkSim *sim, BkObject *object);
void bk_set_admission(BkSim *sim, BkRun *run, bool is_admitted); /* it has arrived */
void bk_set_urgency(BkSim *sim, BkRun *run, int32_t urgency);
bool bk_may_have_line(const BkObject *object);
bool bk_may_have_repeated_claims(const BkObject *object); /* several of one agent */

uint32_t bk_count_claimers(const BkObject *object, const BkObject *except, bool users_only);
bool bk_claim_covers(const BkRun *run, uint32_t slot);
bool bk_claim_counts(const BkRun *run, uint32_t slot, bool admitted_only); /* and is the one of its agent's that does */
bool bk_is_sole_claim(const BkRun *run);                                   /* of its agent on its object */
bool bk_claim_yields(const BkRun *run); /* it has no place yet, and is no more urgent than free will */

/* The tick from which no lockout keeps such a request from the interaction. */
uint64_t bk_lockout_end(const BkObject *object, const BkOffer *offer, bool is_reason);
uint64_t bk_miss_end(const BkMisses *misses, BkObjectId object, const BkOffer *offer); /* 0 if it is not listed */
void bk_miss_add(BkSim *sim, BkMisses *misses, BkMiss miss); /* in place of its like, and of those that are over */

/* Where they are true, these spare counting. */
bool bk_has_free_place(const BkObject *object);        /* in some slot */
const uint64_t *bk_full_slots(const BkObject *object); /* a bit for each; null if it keeps no count */

void bk_note_fullness(BkSim *sim, BkObject *object); /* in its grid */

/* False if every slot is certain to have room. */
static inline bool bk_is_contested(const BkObject *object) {
    return object->claims || object->waiters;
}
