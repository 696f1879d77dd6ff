/* The navigation against plain Dijkstra, in random buildings whose tiles and doors change. */
#include "sim/nav/nav.h"

#include <glib.h>

enum { LINKS = 24, SOLIDS = 12, AGENTS = 3 };

typedef struct Building {
    GRand *rand;
    BkPool pool;
    BkNav nav;
    BkNavScratch warm;
    int width, height, floors;
    BkLink links[LINKS];
    uint32_t admits[LINKS]; /* a bit for each agent */
    BkFootprint solids[SOLIDS];
    double *costs; /* Dijkstra's, for each tile */
} Building;

static int below(Building *b, int limit) {
    return g_rand_int_range(b->rand, 0, limit);
}

static BkVector any_point(Building *b) {
    int x = below(b, b->width), y = below(b, b->height);
    return (BkVector){x, y, 3 * below(b, b->floors)};
}

static BkVector point_near(Building *b, BkVector point, int radius) {
    int x = (int)point.x + below(b, 2 * radius + 1) - radius, y = (int)point.y + below(b, 2 * radius + 1) - radius;
    return (BkVector){CLAMP(x, 0, b->width - 1), CLAMP(y, 0, b->height - 1), point.z};
}

static bool is_free(const Building *b, int x, int y, int floor) {
    return x >= 0 && y >= 0 && x < b->width && y < b->height &&
           bk_nav_floor(&b->nav, (uint32_t)floor).tiles[y * b->width + x] == BK_TILE_FLOOR;
}

static BkVector free_point(Building *b) {
    BkVector point = any_point(b);
    for (int tries = 0; tries < 100 && !bk_nav_is_free(&b->nav, point); tries++)
        point = any_point(b);
    return point;
}

static int index_of(const Building *b, BkVector point) {
    return ((int)point.z / 3 * b->height + (int)point.y) * b->width + (int)point.x;
}

static bool admits(const void *building, BkObjectId agent, const BkLink *link) {
    return ((const Building *)building)->admits[link->owner] >> agent & 1;
}

static BkNavQuery query_for(Building *b, BkNavScratch *scratch, BkObjectId agent) {
    return (BkNavQuery){&b->nav, scratch, &b->pool, agent, false};
}

/* Rooms with gaps in their walls, clutter, both or neither. */
static void add_floor(Building *b, int floor) {
    static const int CLUTTER[] = {0, 0, 2, 20, 100, 250, 400}; /* in a thousand */
    int clutter = CLUTTER[below(b, G_N_ELEMENTS(CLUTTER))], room = below(b, 3) ? 3 + below(b, 30) : 0;
    g_autofree uint8_t *tiles = g_malloc((gsize)b->width * (gsize)b->height);
    for (int y = 0; y < b->height; y++)
        for (int x = 0; x < b->width; x++) {
            bool is_wall = room && (x % room == 0 || y % room == 0) && below(b, room + 4);
            tiles[y * b->width + x] = is_wall || below(b, 1000) < clutter ? BK_TILE_WALL : BK_TILE_FLOOR;
        }
    BkFloorView view = {3 * floor, (uint32_t)b->width, (uint32_t)b->height, tiles};
    bk_nav_put_floor(&b->nav, &b->pool, bk_nav_make_floor(&b->nav, &b->pool, view));
}

static void move_link(Building *b, int index, bool is_askew) {
    BkLink *link = &b->links[index];
    bk_nav_unlink(&b->nav, link);
    *link = (BkLink){.owner = (BkObjectId)index, .both_ways = below(b, 4)};
    BkVector from = free_point(b), to = point_near(b, from, below(b, 8) ? 3 : 60);
    to.z = below(b, 2) ? to.z : any_point(b).z;
    to.x = is_askew ? to.x : from.x;
    bk_nav_link(&b->nav, link, from, to, below(b, 2) ? 0 : g_rand_double_range(b->rand, 0, 9));
    b->admits[index] = (uint32_t)below(b, 1 << AGENTS);
}

static void change(Building *b, BkVector near, int links, bool is_askew) {
    int kind = below(b, links ? 4 : 2);
    BkVector at = below(b, 2) ? point_near(b, near, 8) : any_point(b), far = point_near(b, at, below(b, 4) ? 0 : 6);
    if (kind == 0) {
        uint8_t tiles[13 * 13];
        memset(tiles, below(b, 2) ? BK_TILE_WALL : BK_TILE_FLOOR, sizeof tiles);
        BkPatch patch = {(int)MIN(at.x, far.x), (int)MIN(at.y, far.y), (int)MAX(at.x, far.x), (int)MAX(at.y, far.y),
                         (uint32_t)at.z / 3};
        bk_nav_set_walls(&b->nav, patch, tiles);
    } else if (kind == 1) {
        BkFootprint *solid = &b->solids[below(b, SOLIDS)];
        if (solid->width > 0)
            bk_nav_cover(&b->nav, *solid, false);
        *solid = (BkFootprint){.position = at, .facing = BK_SOUTH, .width = 1 + below(b, 3), .depth = 1};
        bk_nav_cover(&b->nav, *solid, true);
    } else if (kind == 2) {
        move_link(b, below(b, links), is_askew);
    } else {
        b->admits[below(b, links)] ^= 1U << below(b, AGENTS);
    }
}

static int by_cost(gconstpointer a, gconstpointer b, gpointer unused) {
    (void)unused;
    const double *x = a, *y = b;
    return *x < *y ? -1 : *x > *y ? 1 : (x > y) - (x < y);
}

static void offer(GTree *open, double *cost, double better) {
    if (better >= *cost)
        return;
    g_tree_remove(open, cost);
    *cost = better;
    g_tree_insert(open, cost, NULL);
}

static void run_dijkstra(Building *b, BkVector from, uint32_t agents) {
    g_autoptr(GTree) open = g_tree_new_with_data(by_cost, NULL);
    for (int i = 0; i < b->width * b->height * b->floors; i++)
        b->costs[i] = INFINITY;
    offer(open, &b->costs[index_of(b, from)], 0);
    for (GTreeNode *first; (first = g_tree_node_first(open));) {
        double *cost = g_tree_node_key(first);
        g_tree_remove(open, cost);
        int index = (int)(cost - b->costs), x = index % b->width, y = index / b->width % b->height;
        int floor = index / b->width / b->height;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                if (is_free(b, x + dx, y + dy, floor) && is_free(b, x + dx, y, floor) && is_free(b, x, y + dy, floor))
                    offer(open, &b->costs[index + dy * b->width + dx], *cost + sqrt(dx * dx + dy * dy));
        for (const BkLink *link = b->links; link < b->links + LINKS; link++)
            for (int end = 0; link->is_on_tiles && b->admits[link->owner] & agents && end <= link->both_ways; end++)
                if (index_of(b, link->ends[end].point) == index && bk_nav_is_free(&b->nav, link->ends[!end].point))
                    offer(open, &b->costs[index_of(b, link->ends[!end].point)], *cost + link->length);
    }
}

static double walk_straight(const Building *b, BkVector from, BkVector to) {
    int x = (int)from.x, y = (int)from.y, floor = (int)from.z / 3;
    int dx = (to.x > x) - (to.x < x), dy = (to.y > y) - (to.y < y);
    g_assert_true(from.z == to.z && (!dx || !dy || fabs(to.x - x) == fabs(to.y - y)));
    for (; x != (int)to.x || y != (int)to.y; x += dx, y += dy)
        g_assert_true(is_free(b, x + dx, y + dy, floor) && is_free(b, x + dx, y, floor) &&
                      is_free(b, x, y + dy, floor));
    return bk_distance(from, to);
}

/* Leg by leg, as a walker does. Each is the same with no cache and no pause at all. */
static double walk(Building *b, BkObjectId agent, BkVector at, BkVector goal) {
    BkPool pool = {.arena.escape = b->pool.arena.escape};
    double length = 0;
    for (const BkLinkEnd *entrance = b->links->ends; entrance;) {
        BkCorners corners = {0}, cold = {0};
        BkNavQuery query = query_for(b, &(BkNavScratch){0}, agent);
        query.pool = &pool;
        for (int tries = below(b, 3) * below(b, 40); tries; tries--) /* not, partly or wholly searched ahead */
            bk_nav_search_ahead(query_for(b, &b->warm, agent), at, goal, b->warm.effort + 300);
        BkLeg leg = bk_nav_leg(query_for(b, &b->warm, agent), at, goal, &corners);
        entrance = leg.entrance;
        g_assert_true(bk_nav_leg(query, at, goal, &cold).entrance == entrance);
        g_assert_cmpuint(corners.count, ==, cold.count);
        for (uint32_t i = 0; i < cold.count; i++)
            g_assert_true(bk_same_point(corners.items[i], cold.items[i]));
        BK_PUSH(&b->pool, corners, entrance ? entrance->point : goal);
        double walked = 0;
        for (uint32_t i = 0; i < corners.count; at = corners.items[i++])
            walked += walk_straight(b, at, corners.items[i]);
        g_assert_cmpfloat_with_epsilon(walked, leg.length, 1e-6);
        g_assert_true(!entrance || (admits(b, agent, entrance->link) &&
                                    (entrance->link->both_ways || entrance == entrance->link->ends)));
        length += walked + (entrance ? entrance->link->length : 0);
        at = entrance ? bk_other_end(entrance)->point : at;
        BK_GIVE_LIST(&b->pool, corners);
    }
    bk_pool_clear(&pool);
    return length;
}

typedef struct Seen {
    guint reached, cut_off, too_far, barred;
} Seen;

static void compare(Building *b, BkObjectId agent, BkVector from, Seen *seen) {
    BkNavQuery query = query_for(b, &b->warm, agent);
    run_dijkstra(b, from, 1U << agent);
    for (int i = 0; i < 24; i++) {
        BkVector goal = below(b, 3) ? free_point(b) : point_near(b, from, 12);
        double cutoff = below(b, 2) ? HUGE_VAL : below(b, 80), expected = b->costs[index_of(b, goal)];
        query.is_curt = !below(b, 3);
        double distance = bk_nav_distance(query, from, goal, cutoff);
        if (isinf(expected)) {
            g_assert_true(distance == BK_UNREACHABLE || (query.is_curt && distance > cutoff));
            const BkLink *obstacle = bk_nav_obstacle(query, from, goal);
            g_assert_true(!obstacle || !obstacle->both_ways || !admits(b, agent, obstacle));
            seen->barred += obstacle != NULL;
            seen->cut_off++;
        } else if (expected > cutoff + 1e-6) {
            g_assert_cmpfloat(distance, >, cutoff);
            seen->too_far++;
        } else {
            g_assert_cmpfloat_with_epsilon(distance, expected, 1e-6);
            seen->reached++;
        }
        if (i >= 20 && !isinf(expected))
            g_assert_cmpfloat_with_epsilon(walk(b, agent, from, goal), expected, 1e-6);
    }
}

static void try_building(guint32 seed, Seen *seen) {
    jmp_buf escape;
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autofree Building *b = g_new0(Building, 1);
    b->rand = rand;
    b->nav = (BkNav){.is_open = admits, .context = b};
    b->pool.arena.escape = &escape;
    b->width = 1 + below(b, seed % 2 ? 40 : 140);
    b->height = 1 + below(b, seed % 4 == 1 ? 140 : 70);
    b->floors = seed % 3 ? 1 : 1 + below(b, 3);
    b->costs = g_new(double, (gsize)b->width *(gsize)b->height *(gsize)b->floors);
    for (int floor = b->floors; floor--;)
        add_floor(b, floor);
    int links = seed % 5 ? 1 + below(b, LINKS) : 0;
    bool is_askew = below(b, 2);
    for (int i = 0; i < links; i++)
        move_link(b, i, is_askew);
    BkVector from = free_point(b);
    for (int round = 0; round < 10; round++) {
        from = below(b, 2) ? from : free_point(b);
        if (bk_nav_is_free(&b->nav, from))
            compare(b, (BkObjectId)below(b, AGENTS), from, seen);
        for (int changes = below(b, 2) * below(b, 8); changes; changes--)
            change(b, from, links, is_askew);
    }
    g_free(b->costs);
    bk_pool_clear(&b->pool);
}

static void test_random_buildings(void) {
    Seen seen = {0};
    for (guint32 seed = 1; seed <= (g_test_slow() ? 3000 : 150); seed++) {
        g_test_message("seed %u", seed);
        try_building(seed, &seen);
    }
    g_assert_cmpuint(MIN(MIN(seen.reached, seen.cut_off), MIN(seen.too_far, seen.barred)), >, 100);
}

/* Rows of '#', '.', 'o' for a solid and 'D' for a door, with '/' between. */
static void draw(BkNav *nav, BkPool *pool, const char *picture) {
    g_auto(GStrv) rows = g_strsplit(picture, "/", -1);
    BkFloorView view = {0, (uint32_t)strlen(rows[0]), g_strv_length(rows), NULL};
    bk_nav_put_floor(nav, pool, bk_nav_make_floor(nav, pool, view));
    for (int y = 0; rows[y]; y++)
        for (int x = 0; rows[y][x]; x++)
            if (rows[y][x] == '#')
                bk_nav_set_walls(nav, (BkPatch){x, y, x, y, 0}, &(uint8_t){BK_TILE_WALL});
            else if (rows[y][x] != '.')
                bk_nav_cover(nav, (BkFootprint){{x, y, 0}, BK_SOUTH, 1, 1, rows[y][x] == 'D'}, true);
}

static void test_stepping_out(void) {
    static const struct {
        const char *picture;
        BkVector from, to;
    } CASES[] = {
        {".#ooo.", {2, 0, 0}, {5, 0, 0}},    {".Dooo.", {2, 0, 0}, {5, 0, 0}},
        {".#ooD.", {2, 0, 0}, {2, 0, 0}},    {"#DDD..", {1, 0, 0}, {4, 0, 0}},
        {".#./o#o", {1.2, 0, 0}, {2, 0, 0}}, {"ooo./oooo/oo.o", {0, 0, 0}, {2, 2, 0}},
        {"o#/#.", {0, 0, 0}, {0, 0, 0}},     {"oooooooooooooooooooooooo.", {0, 0, 0}, {24, 0, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        BkPool pool = {0};
        BkNav nav = {0};
        g_test_message("%s", CASES[i].picture);
        draw(&nav, &pool, CASES[i].picture);
        BkVector point = CASES[i].from;
        g_assert_cmpint(bk_nav_step_out(&nav, &pool, &point), ==, !bk_same_point(CASES[i].from, CASES[i].to));
        g_assert_true(bk_same_point(point, CASES[i].to));
        bk_pool_clear(&pool);
    }
}

static void test_walls_between(void) {
    static const struct {
        const char *picture;
        BkVector to;
        bool has_wall;
    } CASES[] = {
        {".#.", {2, 0, 0}, true},      {".o.", {2, 0, 0}, false},  {"#.#", {2, 0, 0}, false},
        {".#/..", {1, 1, 0}, false},   {".#/#.", {1, 1, 0}, true}, {".#./...", {2, 1, 0}, true},
        {"..#/#..", {2, 1, 0}, false}, {".#.", {900, 0, 0}, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        BkPool pool = {0};
        BkNav nav = {0};
        g_test_message("%s", CASES[i].picture);
        draw(&nav, &pool, CASES[i].picture);
        g_assert_cmpint(bk_nav_has_wall_between(&nav, (BkVector){0}, CASES[i].to), ==, CASES[i].has_wall);
        g_assert_cmpint(bk_nav_has_wall_between(&nav, CASES[i].to, (BkVector){0}), ==, CASES[i].has_wall);
        bk_pool_clear(&pool);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/distances/equal-dijkstras-in-random-buildings", test_random_buildings);
    g_test_add_func("/distances/a-step-out-crosses-only-solids", test_stepping_out);
    g_test_add_func("/distances/a-wall-between-is-one-either-way", test_walls_between);
    return g_test_run();
}
