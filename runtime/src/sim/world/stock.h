/* The items that objects hold, and those of them that runs have reserved. */
#pragma once

#include "sim/world/world.h"

BkStock *bk_stock(const BkObject *object, uint32_t item); /* null if it has never held the item */
uint64_t bk_reserved_by_others(const BkObject *object, const BkStock *stock, const BkObject *agent);
uint32_t bk_unreserved(const BkObject *object, const BkStock *stock, const BkObject *agent); /* by other agents */
double bk_stock_count(const BkSim *sim, const BkObject *object, BkSymbol label);
void bk_stock_set(BkSim *sim, BkObject *object, uint32_t item, uint32_t count);
void bk_stock_restore(BkSim *sim, BkObject *object, uint32_t item, uint32_t count); /* adds quietly */
void bk_stock_spoil(BkSim *sim, BkObject *object, const BkItem *item, uint32_t count);
void bk_stock_add(BkSim *sim, BkObject *object, uint32_t item, uint32_t count);

/* The item to reserve: one of which `count` are unreserved, in the order of `wanted`. BK_NO_INDEX if there is none. */
uint32_t bk_stock_pick(const BkSim *sim, const BkObject *object, const BkObject *agent, const BkLabels *offered,
                       const BkLabels *wanted, uint32_t count);

typedef struct BkTransfer {
    BkObject *from, *to; /* a null `to` consumes them */
    const BkObject *agent;
    BkRun *run; /* whose reserved item goes first; may be null */
    const BkLabels *labels;
    uint32_t count;
} BkTransfer;

uint64_t bk_transferable(const BkSim *sim, const BkTransfer *transfer); /* how many could be moved */
bool bk_transfer(BkSim *sim, const BkTransfer *transfer);               /* all or nothing */
