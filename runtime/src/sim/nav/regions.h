/* Whether there is any walk between two tiles. A *piece* is what hangs together within one block, and a *region* is
 * pieces that are known to hang together. Both are a cache: a change drops its block's pieces and all regions, and a
 * query joins pieces again only as far as it must. */
#pragma once

#include "sim/nav/floor.h"

/* Zero it. */
typedef struct BkRegions {
    struct BkPieceTable *tables; /* for each floor */
    uint32_t table_count;
    BK_LIST(struct BkPiece) pieces;
    BK_LIST(uint16_t) labels;
    BK_LIST(struct BkExit) exits;
    BK_LIST(uint32_t) queues[2];
    uint64_t plan, version;
    uint32_t era, flood; /* they count the changes that it has met, and its floods */
    uint32_t waste;      /* pieces that are out of date */
    bool is_busy;        /* still so in the next query if memory has failed */
} BkRegions;

/* Of two free tiles. With `forces`, every link counts as open both ways. */
bool bk_regions_connect(BkRegions *regions, const BkNavQuery *query, BkSpot from, BkSpot to, bool forces);
