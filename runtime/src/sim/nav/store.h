/* The memory of the graph of corners. It grows by pages, so nothing in it moves and no step of growth is large; and it
 * is emptied when it has outgrown its share. */
#pragma once

#include "sim/nav/floor.h"

enum { BK_NODE_PAGE_BITS = 10, BK_WORD_PAGE_BITS = 14 }; /* large enough for the pool to take each by itself */

/* The first so many nodes are *passing*: each stands for whatever tile the current search needs, and no edge leads to
 * it. The page of words with the same number is its own. */
enum { BK_PASSING_NODES = 9 };

typedef struct BkCorner {
    uint64_t cost;   /* from the origin, if `search` is the current one */
    uint32_t search; /* the last that reached it */
    uint32_t parent;
    uint16_t x, y;
    uint8_t floor;
    bool has_link : 1;
    bool is_major : 1; /* it has a link, or lies off a long wall and not off a piece of furniture */
    bool is_settled : 1, sees_goal : 1, is_by_link : 1, is_by_shortcut : 1, has_edges : 1;
    uint16_t edge_count;
    uint32_t edges; /* their place among the words */
    uint32_t next;  /* in its square of tiles; 0 ends them */
} BkCorner;

typedef struct BkWordPage {
    uint32_t *words;
    uint32_t size;
} BkWordPage;

/* Zero it. */
typedef struct BkCornerStore {
    BK_LIST(BkCorner *) node_pages;
    BK_LIST(BkWordPage) word_pages;
    BK_LIST(uint32_t) blocks; /* for each of all floors: the place of its squares' first nodes, or 0 */
    uint32_t nodes, words;    /* the next that are free */
    uint32_t guests, spurned; /* nodes of goals that are no corners; such goals that have found no room */
    uint64_t effort;          /* not yet passed on to the asker */
} BkCornerStore;

bool bk_store_is_overgrown(const BkCornerStore *store, const BkNav *nav);
void bk_store_empty(BkCornerStore *store, BkPool *pool, const BkNav *nav);   /* also before its first use */
uint32_t bk_store_words(BkCornerStore *store, BkPool *pool, uint32_t count); /* returns their place, never 0 */
uint32_t bk_store_passing_words(BkCornerStore *store, BkPool *pool, uint32_t node, uint32_t count);

uint32_t bk_store_node(BkCornerStore *store, BkPool *pool, const BkFloor *floor, BkSpot spot); /* finds or makes it */

/* The node of an origin or a goal: its own if it has or deserves one, else the `passing` one. */
uint32_t bk_store_end(BkCornerStore *store, BkPool *pool, const BkNav *nav, BkSpot spot, uint32_t passing,
                      bool is_goal);

static inline BkCorner *bk_corner(const BkCornerStore *store, uint32_t node) {
    return store->node_pages.items[node >> BK_NODE_PAGE_BITS] + node % (1 << BK_NODE_PAGE_BITS);
}

static inline void *bk_words(const BkCornerStore *store, uint32_t place) {
    return store->word_pages.items[place >> BK_WORD_PAGE_BITS].words + place % (1 << BK_WORD_PAGE_BITS);
}

static inline BkSpot bk_corner_spot(const BkCorner *corner) {
    return (BkSpot){corner->x, corner->y, corner->floor};
}
