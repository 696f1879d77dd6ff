/* Shortcuts from one major corner to the next ones, past the minor corners between them: a long walk then costs as much
 * in a furnished building as in an empty one. They are a cache, as the graph's edges are. */
#pragma once

#include "sim/nav/corners.h"

/* Null if its plain edges serve as well, or if too many minor corners lie round it. It may move the nodes, and is void
 * after the next call. */
const BkJunction *bk_junction_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node);

/* Of a major corner whose edges are current. */
static inline const BkJunction *bk_junction(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node) {
    uint32_t index = graph->edges.items[graph->nodes.items[node].edges - BK_JUNCTION_WORD];
    const BkJunction *junction = index ? &graph->junctions.items[index - 1] : NULL;
    if (!junction || junction->checked != graph->now)
        return bk_junction_mend(graph, pool, nav, node);
    return junction->count ? junction : NULL;
}
