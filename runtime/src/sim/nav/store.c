/* The memory of the graph of corners. */
#include "sim/nav/store.h"

enum { NODE_PAGE = 1 << BK_NODE_PAGE_BITS, WORD_PAGE = 1 << BK_WORD_PAGE_BITS, CACHE_LINE = 64 };
enum { SQUARE = 4, SQUARES_ACROSS = BK_BLOCK / SQUARE };
enum { PASSING_WORDS = 64, USUAL_WORDS = 12, MOST_FIRST_NODES = 2048 };

/* Its share. A solid object brings corners of its own, and points from which it is used. */
enum { BYTES_A_TILE = 9, BYTES_A_SOLID = 208, LEAST_BYTES = 640 << 10, MOST_BYTES = 1 << 30 };
enum { GUESTS_A_SOLID = 2, LEAST_GUESTS = 512 };
enum { SPURNED_A_NODE = 64 }; /* after so many, the guests are taken to be goals of the past */

enum { EFFORT_A_BYTE = 1 }; /* of a new page */

bool bk_store_is_overgrown(const BkCornerStore *store, const BkNav *nav) {
    uint64_t bytes = (uint64_t)store->nodes * sizeof(BkCorner) +
                     (uint64_t)(store->words - BK_PASSING_NODES * WORD_PAGE) * sizeof(uint32_t);
    uint64_t share = nav->tile_count * BYTES_A_TILE + (uint64_t)nav->solids * BYTES_A_SOLID;
    return (bytes > LEAST_BYTES && (bytes > share || bytes > MOST_BYTES)) ||
           store->spurned / SPURNED_A_NODE > store->nodes;
}

static void add_node_page(BkCornerStore *store, BkPool *pool) {
    BK_RESERVE(pool, store->node_pages, 1);
    char *page = bk_pool_take(pool, NODE_PAGE * sizeof(BkCorner) + CACHE_LINE, 1);
    BK_PUSH(pool, store->node_pages, (BkCorner *)(void *)(page + (0 - (uintptr_t)page) % CACHE_LINE));
    store->effort += NODE_PAGE * sizeof(BkCorner) * EFFORT_A_BYTE;
}

static void see_to_page(BkCornerStore *store, BkPool *pool, uint32_t index, uint32_t size) {
    if (index == store->word_pages.count)
        BK_PUSH(pool, store->word_pages, (BkWordPage){0});
    BkWordPage old = store->word_pages.items[index];
    if (old.size >= size)
        return;
    store->word_pages.items[index] = (BkWordPage){bk_pool_take(pool, size, sizeof *old.words), size};
    bk_pool_give(pool, old.words, old.size, sizeof *old.words);
    store->effort += size * sizeof *old.words * EFFORT_A_BYTE;
}

/* Any tile that someone walks to may become a node, so a small map would go on allocating for days. */
static void make_first_room(BkCornerStore *store, BkPool *pool, const BkNav *nav) {
    uint32_t nodes = nav->tile_count < MOST_FIRST_NODES ? (uint32_t)nav->tile_count : MOST_FIRST_NODES;
    while (store->node_pages.count * NODE_PAGE < BK_PASSING_NODES + nodes)
        add_node_page(store, pool);
    for (uint32_t i = 0; i <= BK_PASSING_NODES + nodes * USUAL_WORDS / WORD_PAGE; i++)
        see_to_page(store, pool, i, i < BK_PASSING_NODES ? PASSING_WORDS : WORD_PAGE);
}

void bk_store_empty(BkCornerStore *store, BkPool *pool, const BkNav *nav) {
    make_first_room(store, pool, nav);
    store->blocks.count = 0;
    BK_RESERVE(pool, store->blocks, nav->block_count);
    memset(store->blocks.items, 0, nav->block_count * sizeof *store->blocks.items);
    store->nodes = BK_PASSING_NODES;
    store->words = BK_PASSING_NODES * WORD_PAGE;
    store->guests = store->spurned = 0;
}

/* More than a page's worth get a page of their own size. */
uint32_t bk_store_words(BkCornerStore *store, BkPool *pool, uint32_t count) {
    uint32_t place = store->words;
    if (place % WORD_PAGE && place % WORD_PAGE + count > WORD_PAGE)
        place += WORD_PAGE - place % WORD_PAGE;
    if (place % WORD_PAGE == 0)
        see_to_page(store, pool, place / WORD_PAGE, count > WORD_PAGE ? count : WORD_PAGE);
    store->words = place + (count > WORD_PAGE ? WORD_PAGE : count);
    return place;
}

uint32_t bk_store_passing_words(BkCornerStore *store, BkPool *pool, uint32_t node, uint32_t count) {
    see_to_page(store, pool, node, count);
    return node * WORD_PAGE;
}

static inline uint32_t *square_of(BkCornerStore *store, BkPool *pool, const BkFloor *floor, BkSpot spot) {
    uint32_t *block = &store->blocks.items[floor->first_block + bk_block_index(floor, spot.x, spot.y)];
    if (!*block) {
        *block = bk_store_words(store, pool, SQUARES_ACROSS * SQUARES_ACROSS);
        memset(bk_words(store, *block), 0, sizeof(uint32_t[SQUARES_ACROSS * SQUARES_ACROSS]));
    }
    uint32_t *squares = bk_words(store, *block);
    return &squares[(uint32_t)spot.y % BK_BLOCK / SQUARE * SQUARES_ACROSS + (uint32_t)spot.x % BK_BLOCK / SQUARE];
}

/* 0 if it has none. */
static inline uint32_t find(const BkCornerStore *store, uint32_t node, BkSpot spot) {
    for (const BkCorner *corner; node; node = corner->next) {
        corner = bk_corner(store, node);
        if ((corner->x == spot.x) & (corner->y == spot.y))
            break;
    }
    return node;
}

static BkCorner corner_at(BkSpot spot, uint32_t next) {
    return (BkCorner){.x = (uint16_t)spot.x, .y = (uint16_t)spot.y, .floor = (uint8_t)spot.floor, .next = next};
}

static uint32_t add(BkCornerStore *store, BkPool *pool, uint32_t *square, BkSpot spot) {
    if (store->nodes / NODE_PAGE == store->node_pages.count)
        add_node_page(store, pool);
    *bk_corner(store, store->nodes) = corner_at(spot, *square);
    return *square = store->nodes++;
}

uint32_t bk_store_node(BkCornerStore *store, BkPool *pool, const BkFloor *floor, BkSpot spot) {
    uint32_t *square = square_of(store, pool, floor, spot), node = find(store, *square, spot);
    return node ? node : add(store, pool, square, spot);
}

uint32_t bk_store_end(BkCornerStore *store, BkPool *pool, const BkNav *nav, BkSpot spot, uint32_t passing,
                      bool is_goal) {
    const BkFloor *floor = nav->floors.items[spot.floor];
    uint32_t *square = square_of(store, pool, floor, spot), node = find(store, *square, spot);
    if (node || bk_is_stop(floor, spot.x, spot.y))
        return node ? node : add(store, pool, square, spot);
    if (is_goal && store->guests < LEAST_GUESTS + (uint64_t)nav->solids * GUESTS_A_SOLID) {
        store->guests++;
        return add(store, pool, square, spot);
    }
    store->spurned += is_goal;
    *bk_corner(store, passing) = corner_at(spot, 0);
    return passing;
}
