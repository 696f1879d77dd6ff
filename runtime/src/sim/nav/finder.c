/* Shortest walks on a map: A*, whose settled tiles stay valid for the next goal from the same origin. */
#include "sim/nav/finder.h"

#include <string.h>

/* Costs are integers, so that equal walks compare equal. DIAGONAL is odd, so a cost's low bits give the count of
 * diagonal steps back, and a distance is made from the counts. */
#define STRAIGHT (UINT64_C(1) << 28)
#define DIAGONAL UINT64_C(379625063)
#define PER_DIAGONAL UINT64_C(175349079) /* its inverse, modulo STRAIGHT */
#define ROOT_TWO 1.4142135623730951

enum { PAGE_BITS = 4, PAGE_SIDE = 1 << PAGE_BITS, PAGE = PAGE_SIDE * PAGE_SIDE };
enum { UNSEEN, OPEN, SETTLED };

typedef struct BkSpot {
    uint64_t state : 2, step : 3, cost : 59;
} BkSpot;

#define COST_MASK ((UINT64_C(1) << 59) - 1)

typedef struct BkLead {
    uint64_t total;
    uint32_t remaining; /* the estimate, coarsely: of equal totals, the one nearer the goal goes first */
    uint16_t x, y;
} BkLead;

static const int STEP_X[] = {1, 0, -1, 0, 1, -1, -1, 1}, STEP_Y[] = {0, 1, 0, -1, 1, 1, -1, -1};

typedef struct Flood {
    BkFinder *finder;
    BkPool *pool;
    const BkMap *map;
    int goal_x, goal_y;
} Flood;

static uint32_t pages_across(const BkMap *map) {
    return (map->width >> PAGE_BITS) + 1;
}

static void add_page(const Flood *flood, uint32_t page) {
    BkFinder *finder = flood->finder;
    BK_RESERVE(flood->pool, finder->spots, PAGE);
    BK_PUSH(flood->pool, finder->used_pages, page);
    memset(finder->spots.items + finder->spots.count, 0, PAGE * sizeof(BkSpot));
    finder->pages[page] = finder->spots.count + 1;
    finder->spots.count += PAGE;
}

/* Void once another page is added. */
static inline BkSpot *spot_at(const Flood *flood, int x, int y) {
    BkFinder *finder = flood->finder;
    uint32_t page = ((uint32_t)y >> PAGE_BITS) * pages_across(flood->map) + ((uint32_t)x >> PAGE_BITS);
    if (!finder->pages[page])
        add_page(flood, page);
    return &finder->spots.items[finder->pages[page] - 1 + (uint32_t)(y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE)];
}

static inline BkLead lead_at(const Flood *flood, int x, int y, uint64_t cost) {
    uint64_t dx = (uint64_t)(x > flood->goal_x ? x - flood->goal_x : flood->goal_x - x);
    uint64_t dy = (uint64_t)(y > flood->goal_y ? y - flood->goal_y : flood->goal_y - y);
    uint64_t remaining = dx > dy ? (dx - dy) * STRAIGHT + dy * DIAGONAL : (dy - dx) * STRAIGHT + dx * DIAGONAL;
    return (BkLead){cost + remaining, (uint32_t)(remaining >> 12), (uint16_t)x, (uint16_t)y};
}

static bool goes_before(BkLead a, BkLead b) {
    return (a.total < b.total) | ((a.total == b.total) & (a.remaining < b.remaining));
}

static void sift_down(BkFinder *finder, uint32_t at, BkLead lead) {
    BkLead *leads = finder->leads.items;
    for (uint32_t child; (child = 2 * at + 1) < finder->leads.count; at = child) {
        child += child + 1 < finder->leads.count && goes_before(leads[child + 1], leads[child]);
        if (!goes_before(leads[child], lead))
            break;
        leads[at] = leads[child];
    }
    leads[at] = lead;
}

static void add_lead(const Flood *flood, BkLead lead) {
    BkFinder *finder = flood->finder;
    BK_RESERVE(flood->pool, finder->leads, 1);
    uint32_t at = finder->leads.count++;
    for (; at && goes_before(lead, finder->leads.items[(at - 1) / 2]); at = (at - 1) / 2)
        finder->leads.items[at] = finder->leads.items[(at - 1) / 2];
    finder->leads.items[at] = lead;
}

static void restart(const Flood *flood, uint32_t origin) {
    BkFinder *finder = flood->finder;
    const BkMap *map = flood->map;
    if (!finder->pages)
        finder->pages =
            bk_pool_take(flood->pool, (size_t)pages_across(map) * ((map->height >> PAGE_BITS) + 1), sizeof(uint32_t));
    while (finder->used_pages.count)
        finder->pages[finder->used_pages.items[--finder->used_pages.count]] = 0;
    finder->spots.count = finder->leads.count = 0;
    finder->origin = origin;
    int x = (int)(origin % map->width), y = (int)(origin / map->width);
    spot_at(flood, x, y)->state = OPEN;
    add_lead(flood, lead_at(flood, x, y, 0));
}

static void aim(const Flood *flood) {
    BkFinder *finder = flood->finder;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < finder->leads.count; i++) {
        BkLead lead = finder->leads.items[i];
        const BkSpot *spot = spot_at(flood, lead.x, lead.y);
        if (spot->state == OPEN)
            finder->leads.items[kept++] = lead_at(flood, lead.x, lead.y, spot->cost);
    }
    finder->leads.count = kept;
    for (uint32_t i = kept / 2; i--;)
        sift_down(finder, i, finder->leads.items[i]);
}

static unsigned is_floor(const BkMap *map, int x, int y) {
    if ((uint32_t)x >= map->width || (uint32_t)y >= map->height)
        return 0;
    return map->tiles[(uint32_t)y * map->width + (uint32_t)x] == BK_TILE_FLOOR;
}

/* A bit for each step that can be taken. A diagonal one needs the two straight ones beside it. */
static unsigned open_steps(const BkMap *map, int x, int y) {
    unsigned floors = 0;
#pragma GCC unroll 8
    for (unsigned step = 0; step < 8; step++)
        floors |= is_floor(map, x + STEP_X[step], y + STEP_Y[step]) << step;
    unsigned straight = floors & 15, next_round = straight >> 1 | (straight & 1) << 3;
    return floors & (15 | (straight & next_round) << 4);
}

static uint64_t step_cost(unsigned step) {
    return step < 4 ? STRAIGHT : DIAGONAL;
}

/* Which neighbours are open, and which of them are nearer this way, cannot be predicted: it works both out as bits. */
static void settle(const Flood *flood, int x, int y) {
    BkSpot *spot = spot_at(flood, x, y);
    if (spot->state == SETTLED)
        return;
    spot->state = SETTLED;
    flood->finder->flooded++;
    uint64_t here = spot->cost;
    unsigned steps = open_steps(flood->map, x, y);
    bool is_inside_page =
        (unsigned)(x % PAGE_SIDE - 1) < PAGE_SIDE - 2 && (unsigned)(y % PAGE_SIDE - 1) < PAGE_SIDE - 2;
    if (is_inside_page) {
#pragma GCC unroll 8
        for (unsigned step = 0; step < 8; step++) {
            const BkSpot *next = spot + STEP_X[step] + (ptrdiff_t)STEP_Y[step] * PAGE_SIDE;
            steps &= ~((unsigned)((next->state != UNSEEN) & (next->cost <= here + step_cost(step))) << step);
        }
    }
    for (; steps; steps &= steps - 1) {
        unsigned step = bk_lowest_bit(steps);
        int next_x = x + STEP_X[step], next_y = y + STEP_Y[step];
        uint64_t cost = here + step_cost(step);
        BkSpot *next = spot_at(flood, next_x, next_y);
        if (next->state != UNSEEN && next->cost <= cost)
            continue;
        *next = (BkSpot){OPEN, step & 7U, cost & COST_MASK};
        add_lead(flood, lead_at(flood, next_x, next_y, cost));
    }
}

static bool is_cut_off(const BkMap *map, uint32_t origin, uint32_t goal) {
    if (origin == BK_NO_TILE || goal == BK_NO_TILE || map->tiles[goal] != BK_TILE_FLOOR)
        return true;
    return map->regions_version == map->version && map->tiles[origin] == BK_TILE_FLOOR &&
           map->regions[origin] != map->regions[goal];
}

double bk_find_distance(BkFinder *finder, BkPool *pool, const BkMap *map, BkVector from, BkVector to, double cutoff) {
    uint32_t origin = bk_map_tile(map, from), goal = bk_map_tile(map, to);
    if (origin == goal && goal != BK_NO_TILE)
        return 0;
    if (is_cut_off(map, origin, goal))
        return BK_UNREACHABLE;
    Flood flood = {finder, pool, map, (int)(goal % map->width), (int)(goal / map->width)};
    uint64_t limit = (uint64_t)((bk_clamp(cutoff, 0, 1e8) * (1 + 1e-8) + 1e-8) * (double)STRAIGHT);
    uint64_t least = lead_at(&flood, (int)(origin % map->width), (int)(origin / map->width), 0).total;
    if (least > limit)
        return (double)least / (double)STRAIGHT;
    bool is_current = finder->version == map->version && finder->origin == origin;
    finder->version = 0; /* in case memory fails half way */
    if (!is_current) {
        restart(&flood, origin);
        finder->goal = goal;
    }
    double distance = BK_UNREACHABLE;
    for (;;) {
        const BkSpot *spot = spot_at(&flood, flood.goal_x, flood.goal_y);
        if (spot->state == SETTLED) {
            uint64_t cost = spot->cost, diagonals = cost * PER_DIAGONAL % STRAIGHT;
            uint64_t straights = (cost - diagonals * DIAGONAL) / STRAIGHT;
            distance = (double)straights + (double)diagonals * ROOT_TWO;
            break;
        }
        if (finder->goal != goal) {
            aim(&flood);
            finder->goal = goal;
        }
        if (!finder->leads.count)
            break;
        BkLead lead = finder->leads.items[0];
        if (lead.total > limit) {
            distance = (double)lead.total / (double)STRAIGHT;
            break;
        }
        finder->leads.count--;
        sift_down(finder, 0, finder->leads.items[finder->leads.count]);
        settle(&flood, lead.x, lead.y);
    }
    finder->version = map->version;
    return distance;
}

double bk_find_way(BkFinder *finder, BkPool *pool, const BkMap *map, BkVector from, BkVector to, BkCorners *corners) {
    finder->version = 0;
    double distance = bk_find_distance(finder, pool, map, from, to, INFINITY);
    if (distance <= 0)
        return distance;
    Flood flood = {.finder = finder, .pool = pool, .map = map};
    int x = (int)(finder->goal % map->width), y = (int)(finder->goal / map->width);
    for (int after = -1; (uint32_t)y * map->width + (uint32_t)x != finder->origin;) {
        int step = spot_at(&flood, x, y)->step;
        if (after >= 0 && step != after)
            BK_PUSH(pool, *corners, (BkVector){x, y, from.z});
        x -= STEP_X[step], y -= STEP_Y[step];
        after = step;
    }
    for (uint32_t i = 0, k = corners->count; i + 1 < k; i++, k--) {
        BkVector corner = corners->items[i];
        corners->items[i] = corners->items[k - 1];
        corners->items[k - 1] = corner;
    }
    return distance;
}
