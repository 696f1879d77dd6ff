/* Shortcuts from one major corner to the next ones, past the minor corners between them: a long walk then costs as much
 * in a furnished building as in an empty one. They are a cache, as the graph's edges are. */
#pragma once

#include "sim/nav/corners.h"

/* Words, like all in the store. */
typedef struct BkShortcut {
    uint32_t node, low, high;
} BkShortcut;

/* The shortcuts of a major corner. */
typedef struct BkJunction {
    BkProof proof;
    uint16_t west, north, east, south; /* round the minor corners that it is the last major one before */
    uint16_t count, room; /* none if its plain edges serve as well, or if too many minor corners lie round it */
    BkShortcut shortcuts[];
} BkJunction;

/* With the graph's first search: a small map may see its first long walk only after days. */
void bk_shortcuts_make_room(BkCornerGraph *graph, BkPool *pool);

const BkJunction *bk_junction_mend(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node);

/* Of a major corner, with its current edges. */
static inline const BkJunction *bk_junction(BkCornerGraph *graph, BkPool *pool, const BkNav *nav, uint32_t node,
                                            const BkEdges *edges) {
    const BkJunction *junction = bk_words(&graph->store, edges->junction);
    return edges->junction && junction->proof.checked == graph->now ? junction
                                                                    : bk_junction_mend(graph, pool, nav, node);
}

static inline BkPatch bk_junction_passed(const BkJunction *junction) {
    return (BkPatch){junction->west, junction->north, junction->east, junction->south, 0};
}

static inline uint64_t bk_shortcut_cost(const BkShortcut *shortcut) {
    return (uint64_t)shortcut->high << 32 | shortcut->low;
}
