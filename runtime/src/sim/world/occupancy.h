/* Who has claimed an object's slots. A slot counts agents, so an agent's second claim is free. */
#pragma once

#include "sim/world/world.h"

typedef struct BkLoad {
    uint32_t others; /* agents */
    bool is_mine;
    BkObjectId holder; /* one of the others */
} BkLoad;

BkLoad bk_slot_load(const BkObject *object, uint32_t slot, const BkObject *agent, bool admitted_only);
uint32_t bk_count_claimers(const BkObject *object, const BkObject *except, bool users_only);
bool bk_claim_covers(const BkRun *run, uint32_t slot);
bool bk_claim_counts(const BkRun *run, uint32_t slot, bool admitted_only); /* and is the one of its agent's that does */
void bk_note_fullness(BkSim *sim, const BkObject *object);                 /* in its grid */
