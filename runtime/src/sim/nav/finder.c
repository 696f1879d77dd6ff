/* Shortest walks on floors: A* over the graph of corners. What it has settled stays valid for the next goal from the
 * same origin. No comparison looks at a node's number, so a fresh search takes the same way whatever is cached. */
#include "sim/nav/finder.h"

#include "sim/nav/ladder.h"
#include "sim/nav/regions.h"
#include "sim/nav/shortcuts.h"

enum {
    MOST_STARTS = BK_PASSING_NODES - 1,
    PASSING_GOAL = MOST_STARTS,
    BUNDLE = 32,
    PATIENCE = 32 /* corners after which it makes sure that there is a way, and a fresh search takes shortcuts */
};

enum { FIRST_RUNG_BITS = 30, LAST_RUNG_BITS = 34 }; /* a quarter of a tile, and four */
enum { ROUNDING = 64 };                             /* by which a discounted total may fall along a way */

enum { QUERY_EFFORT = 500, RESTART_EFFORT = 1000, SETTLING_EFFORT = 110 };

typedef enum Arrival { BY_EDGE, BY_LINK, BY_SHORTCUT } Arrival;

#define PER_DIAGONAL UINT64_C(188339543) /* its inverse, modulo BK_STRAIGHT */
#define ROOT_TWO 1.4142135623730951
#define LONG_WAY (64 * BK_STRAIGHT) /* shortcuts do not pay on a shorter one */
#define NO_NODE UINT32_MAX
#define FORCING (BK_STRAIGHT << 21) /* the price of a shut link, when it looks for one */

/* A free tile at which the walk may begin. There are several only for a blocked origin. */
typedef struct Start {
    BkSpot spot;
    uint64_t cost;
} Start;

/* A link that the search has asked about. A node that was reached by one has its number as the parent. */
typedef struct Hop {
    const BkLinkEnd *entrance;
    uint32_t from;
    bool is_open;
} Hop;

/* A node of the way that was found. */
typedef struct Bend {
    BkSpot spot;
    bool is_left_by_shortcut;
} Bend;

/* A node that the search has left by shortcuts alone. */
typedef struct Skimmed {
    BkPatch passed;
    uint32_t node;
} Skimmed;

/* Where a fresh search has stopped that was made ahead of need. The next one for that way goes on from there. */
typedef struct HeadStart {
    bool is_there;
    uint32_t settled, last;
    uint64_t best;
} HeadStart;

typedef struct BkFinder {
    BkCornerGraph graph;
    BkRegions regions;
    BkLeads leads;
    BkLadder ladder;
    BK_LIST(Skimmed) skimmed;
    BK_LIST(BkPatch) bundles; /* round what each BUNDLE of those has passed */
    BK_LIST(Bend) bends;
    BK_LIST(Hop) hops;
    uint32_t search;
    uint64_t version; /* of the navigation that it has searched; 0 if it cannot go on */
    BkSpot origin, start, goal;
    HeadStart head_start;
    bool may_be_resumed; /* the last search could pause, and so the next that can must find its corners still there */
    uint32_t doubts;     /* after a goal that no way leads to, so many searches ask first whether one does */
    bool is_busy;        /* still so in the next query if memory has failed */
} BkFinder;

typedef struct Search {
    BkFinder *finder;
    const BkNavQuery *query;
    BkSpot origin, goal;
    Start starts[MOST_STARTS];
    uint32_t start_count;
    BkPatch round_goal; /* its neighbours */
    bool is_fresh;      /* it starts anew, and leaves a way that does not depend on earlier searches */
    bool forces;
    bool is_plain; /* it takes neither links nor shortcuts */
    bool is_known_to_connect, has_paused;
    uint64_t pause_at; /* an effort; 0 for never */
    bool discounts;    /* some link is shorter than the estimate */
    uint64_t best;     /* of the ways that it knows */
    uint32_t last;     /* the node from which that one goes to the goal; NO_NODE for one in plain view */
    uint32_t direct;   /* the start of that */
} Search;

static inline BkCorner *corner_of(const BkFinder *finder, uint32_t node) {
    return bk_corner(&finder->graph.store, node);
}

static void add_starts(Search *s, BkVector from) {
    const BkNav *nav = s->query->nav;
    BkSpot at = s->origin;
    const BkFloor *floor = nav->floors.items[at.floor];
    if (bk_is_open(floor, at.x, at.y)) {
        s->starts[s->start_count++] = (Start){at, 0};
        return;
    }
    for (int32_t dy = -1; dy <= 1; dy++)
        for (int32_t dx = -1; dx <= 1; dx++)
            if (bk_can_step(floor, at.x, at.y, dx, dy))
                s->starts[s->start_count++] = (Start){{at.x + dx, at.y + dy, at.floor}, bk_octile(dx, dy)};
    if (!s->start_count && bk_nav_step_out(nav, s->query->pool, &from) && bk_spot_at(nav, from, &at))
        s->starts[s->start_count++] = (Start){at, bk_octile(at.x - s->origin.x, at.y - s->origin.y)};
}

/* A straight line is over 58/64 of the walk across open ground. */
static inline uint64_t discounted(const Search *s, uint64_t open_ground) {
    return s->discounts ? (open_ground >> 6) * 58 : open_ground;
}

static inline uint64_t to_goal(const Search *s, int32_t x, int32_t y) {
    return bk_octile(x - s->goal.x, y - s->goal.y);
}

static inline BkLead lead_of(const Search *s, const BkCorner *corner, uint32_t node) {
    uint64_t remaining = discounted(s, to_goal(s, corner->x, corner->y));
    return (BkLead){corner->cost + remaining, (uint32_t)(remaining >> 16), node};
}

static inline void consider_ending(Search *s, const BkCorner *corner, uint32_t node) {
    uint64_t total = corner->cost + to_goal(s, corner->x, corner->y);
    if (total < s->best)
        s->best = total, s->last = node;
}

static inline bool improves(const BkFinder *finder, const BkCorner *corner, uint64_t cost) {
    return (corner->search != finder->search) | (cost < corner->cost);
}

/* There is room for its lead. */
static inline void reach(Search *s, uint32_t node, uint64_t cost, uint32_t parent, Arrival arrival) {
    BkFinder *finder = s->finder;
    BkCorner *corner = corner_of(finder, node);
    corner->cost = cost;
    corner->search = finder->search;
    corner->parent = parent;
    corner->is_settled = false;
    corner->is_by_link = arrival == BY_LINK;
    corner->is_by_shortcut = arrival == BY_SHORTCUT;
    BK_PREFETCH(bk_words(&finder->graph.store, corner->edges));
    if (corner->sees_goal)
        consider_ending(s, corner, node);
    if (s->is_fresh) {
        bk_leads_add(&finder->leads, lead_of(s, corner, node));
    } else {
        finder->leads.items[finder->leads.count] = lead_of(s, corner, node);
        bk_ladder_hang(&finder->ladder, finder->leads.items, finder->leads.count++);
    }
}

static bool is_open(const BkNavQuery *query, const BkLinkEnd *entrance) {
    const BkLink *link = entrance->link;
    return (link->both_ways || entrance == link->ends) && bk_admits(query, link);
}

static void follow_links(Search *s, uint32_t node) {
    BkFinder *finder = s->finder;
    const BkNavQuery *query = s->query;
    BkCorner here = *corner_of(finder, node);
    const BkFloor *floor = query->nav->floors.items[here.floor];
    for (const BkLinkEnd *end = floor->blocks[bk_block_index(floor, here.x, here.y)].ends; end; end = end->next) {
        if (!bk_same_spot(end->spot, bk_corner_spot(&here)))
            continue;
        BkSpot beyond = bk_other_end(end)->spot;
        uint64_t cost = here.cost + end->link->cost;
        if (!bk_is_open(query->nav->floors.items[beyond.floor], beyond.x, beyond.y))
            continue;
        uint32_t next =
            bk_store_node(&finder->graph.store, query->pool, query->nav->floors.items[beyond.floor], beyond);
        if (!improves(finder, corner_of(finder, next), cost))
            continue;
        Hop hop = {end, node, is_open(query, end)};
        BK_PUSH(query->pool, finder->hops, hop);
        BK_RESERVE(query->pool, finder->leads, 1);
        cost += hop.is_open ? 0 : FORCING;
        if ((hop.is_open || s->forces) && improves(finder, corner_of(finder, next), cost))
            reach(s, next, cost, finder->hops.count - 1, BY_LINK);
    }
}

static inline void follow_edges(Search *s, uint32_t node, const uint32_t *edges) {
    BkFinder *finder = s->finder;
    const BkCorner *corner = corner_of(finder, node);
    BK_RESERVE(s->query->pool, finder->leads, corner->edge_count);
    int32_t x = corner->x, y = corner->y;
    uint64_t here = corner->cost;
    for (const uint32_t *end = edges + corner->edge_count; edges < end;) {
        uint32_t better[BUNDLE], count = 0; /* which they are cannot be predicted, so no branch gathers them */
        uint64_t costs[BUNDLE];
        for (const uint32_t *pause = end - edges > BUNDLE ? edges + BUNDLE : end; edges < pause; edges++) {
            const BkCorner *next = corner_of(finder, better[count] = *edges);
            costs[count] = here + bk_octile(next->x - x, next->y - y);
            count += improves(finder, next, costs[count]) ? 1 : 0;
        }
        for (uint32_t i = 0; i < count; i++)
            reach(s, better[i], costs[i], node, BY_EDGE);
    }
}

static void note_skimmed(const Search *s, uint32_t node, BkPatch passed) {
    BkFinder *finder = s->finder;
    if (finder->skimmed.count % BUNDLE == 0)
        BK_PUSH(s->query->pool, finder->bundles, passed);
    BK_PUSH(s->query->pool, finder->skimmed, (Skimmed){passed, node});
    BkPatch *bundle = &finder->bundles.items[finder->bundles.count - 1];
    *bundle = bk_patch_with(bk_patch_with(*bundle, passed.west, passed.north), passed.east, passed.south);
}

/* False if it has none, or if they may pass the goal by. */
static inline bool follow_shortcuts(Search *s, uint32_t node, const BkEdges *edges) {
    BkFinder *finder = s->finder;
    const BkJunction *junction = bk_junction(&finder->graph, s->query->pool, s->query->nav, node, edges);
    BkPatch passed = bk_junction_passed(junction);
    if (!junction->count || bk_patches_overlap(&passed, &s->round_goal))
        return false;
    if (passed.east >= passed.west)
        note_skimmed(s, node, passed);
    BK_RESERVE(s->query->pool, finder->leads, junction->count);
    const BkShortcut *shortcut = junction->shortcuts, *end = shortcut + junction->count;
    for (uint64_t here = corner_of(finder, node)->cost; shortcut < end; shortcut++)
        if (improves(finder, corner_of(finder, shortcut->node), here + bk_shortcut_cost(shortcut)))
            reach(s, shortcut->node, here + bk_shortcut_cost(shortcut), node, BY_SHORTCUT);
    return true;
}

static inline const BkEdges *edges_of(const Search *s, uint32_t node) {
    return bk_edges(&s->finder->graph, s->query->pool, s->query->nav, node);
}

static inline void settle(Search *s, uint32_t node, bool is_far) {
    const BkEdges *edges = edges_of(s, node);
    BkCorner *corner = corner_of(s->finder, node);
    corner->is_settled = true;
    if (!is_far || !corner->is_major || !follow_shortcuts(s, node, edges))
        follow_edges(s, node, edges->nodes);
    if (corner->has_link && !s->is_plain)
        follow_links(s, node);
}

/* It can if it starts alike, and the links are open to this asker as they were to the last. */
static bool can_go_on(const Search *s) {
    const BkFinder *finder = s->finder;
    if (finder->version != s->query->nav->version || !bk_same_spot(finder->origin, s->origin) ||
        !bk_same_spot(finder->start, s->starts[0].spot))
        return false;
    for (uint32_t i = 0; i < finder->hops.count; i++)
        if (is_open(s->query, finder->hops.items[i].entrance) != finder->hops.items[i].is_open)
            return false;
    return true;
}

static void restart(Search *s) {
    BkFinder *finder = s->finder;
    finder->search++;
    finder->graph.store.effort += RESTART_EFFORT;
    finder->leads.count = finder->hops.count = finder->skimmed.count = finder->bundles.count = 0;
    finder->origin = s->origin;
    finder->goal = s->goal;
    finder->start = s->starts[0].spot;
    BK_RESERVE(s->query->pool, finder->leads, s->start_count);
    for (uint32_t i = 0; i < s->start_count; i++) {
        uint32_t node = bk_store_end(&finder->graph.store, s->query->pool, s->query->nav, s->starts[i].spot, i, false);
        reach(s, node, s->starts[i].cost, NO_NODE, BY_EDGE);
    }
}

/* Shortcuts that were taken for another goal may have passed this one by. */
static void look_again(Search *s) {
    BkFinder *finder = s->finder;
    for (uint32_t bundle = 0; bundle < finder->bundles.count; bundle++) {
        if (!bk_patches_overlap(&finder->bundles.items[bundle], &s->round_goal))
            continue;
        for (uint32_t i = bundle * BUNDLE; i < finder->skimmed.count && i < (bundle + 1) * BUNDLE; i++)
            if (bk_patches_overlap(&finder->skimmed.items[i].passed, &s->round_goal)) {
                finder->skimmed.items[i].passed = BK_NO_PATCH;
                uint32_t node = finder->skimmed.items[i].node;
                follow_edges(s, node, edges_of(s, node)->nodes);
            }
    }
}

/* Drops the leads that have been followed, and returns the least total of the rest. */
static uint64_t aim(Search *s) {
    BkFinder *finder = s->finder;
    BkLead *leads = finder->leads.items;
    uint32_t kept = 0;
    uint64_t least = BK_ENDLESS;
    for (uint32_t i = 0, count = finder->leads.count; i < count; i++) {
        const BkCorner *corner = corner_of(finder, leads[i].node);
        leads[kept] = lead_of(s, corner, leads[i].node);
        uint64_t total = leads[kept].total | (uint64_t)corner->is_settled << 63;
        least = total < least ? total : least;
        kept += !corner->is_settled;
    }
    finder->leads.count = kept;
    return least;
}

/* The goal and its neighbours are where a way can end. */
static void mark_goal(Search *s, uint32_t goal, bool sees_goal) {
    const BkEdges *edges = edges_of(s, goal);
    for (uint32_t i = 0, count = corner_of(s->finder, goal)->edge_count; i <= count; i++) {
        uint32_t node = i < count ? edges->nodes[i] : goal;
        BkCorner *corner = corner_of(s->finder, node);
        corner->sees_goal = sees_goal;
        if (sees_goal)
            s->round_goal = bk_patch_with(s->round_goal, corner->x, corner->y);
        if (sees_goal && corner->search == s->finder->search)
            consider_ending(s, corner, node);
    }
}

static bool connects(Search *s) {
    enum { DOUBTS = 64 };
    for (uint32_t i = 0; !s->is_known_to_connect && i < s->start_count; i++)
        s->is_known_to_connect =
            bk_regions_connect(&s->finder->regions, s->query, s->starts[i].spot, s->goal, s->forces);
    s->finder->doubts = s->is_known_to_connect ? s->finder->doubts : DOUBTS;
    return s->is_known_to_connect;
}

static bool must_pause(const Search *s, uint32_t settled) {
    uint64_t effort = s->query->scratch->effort + s->finder->graph.store.effort + (uint64_t)settled * SETTLING_EFFORT;
    return effort >= s->pause_at;
}

static void count_settled(const Search *s, uint32_t settled) {
    s->query->scratch->work += settled;
    s->finder->graph.store.effort += (uint64_t)settled * SETTLING_EFFORT;
}

/* A fresh search. Returns the cost of the way, or BK_ENDLESS. */
static uint64_t explore(Search *s, uint32_t settled_before) {
    BkFinder *finder = s->finder;
    uint32_t settled = settled_before;
    while (finder->leads.count && finder->leads.items[0].total < s->best && !s->has_paused) {
        if (settled == PATIENCE && !s->is_plain && !connects(s))
            break;
        BkLead lead = bk_leads_take(&finder->leads);
        if (!corner_of(finder, lead.node)->is_settled) {
            settle(s, lead.node, settled >= PATIENCE && lead.total > LONG_WAY && !s->is_plain);
            settled++;
            s->has_paused = s->pause_at && must_pause(s, settled - settled_before);
        }
    }
    count_settled(s, settled - settled_before);
    finder->head_start = (HeadStart){s->pause_at, settled, s->last, s->best};
    return s->best;
}

/* Follows the leads on the ladder. Returns the least that a way by any other can cost, or 0 if it has run out. */
static uint64_t climb(Search *s, uint64_t limit, uint32_t *settled) {
    BkFinder *finder = s->finder;
    while (finder->ladder.held) {
        uint64_t least = bk_ladder_least(&finder->ladder);
        if (least >= s->best || least > limit)
            return least;
        BkLead lead = bk_ladder_take(&finder->ladder, finder->leads.items);
        if (lead.total >= s->best || corner_of(finder, lead.node)->is_settled)
            continue;
        if (*settled == PATIENCE && !connects(s))
            return BK_ENDLESS;
        settle(s, lead.node, lead.total > LONG_WAY);
        ++*settled;
        s->has_paused = s->pause_at && must_pause(s, *settled);
        if (s->has_paused)
            return BK_ENDLESS;
    }
    return 0;
}

/* Returns the cost of the way; what it costs at least, if that is over the limit; or BK_ENDLESS. The further a way
 * winds, the fewer totals lie close together, so each ladder has wider rungs than the last. */
static uint64_t measure(Search *s, uint64_t limit) {
    BkFinder *finder = s->finder;
    uint32_t settled = 0;
    uint64_t least = 0;
    look_again(s);
    for (uint32_t shift = FIRST_RUNG_BITS; !least && (least = aim(s)) < s->best && least <= limit;
         shift += shift < LAST_RUNG_BITS) {
        bk_ladder_set_up(&finder->ladder, &finder->leads, least > ROUNDING ? least - ROUNDING : 0, shift);
        least = climb(s, limit, &settled);
    }
    count_settled(s, settled);
    if (s->best <= least || s->has_paused)
        return s->best;
    return s->best < BK_ENDLESS || s->query->is_curt || connects(s) ? least : BK_ENDLESS;
}

static uint64_t search_corners(Search *s, uint64_t limit) {
    BkFinder *finder = s->finder;
    BkCornerStore *store = &finder->graph.store;
    const BkNavQuery *query = s->query;
    HeadStart start = finder->head_start;
    finder->head_start.is_there = false;
    bool resumes = start.is_there && s->is_fresh && !s->forces && !s->is_plain && bk_same_spot(finder->goal, s->goal) &&
                   can_go_on(s);
    bool keeps = resumes || (finder->may_be_resumed && s->pause_at && !s->is_fresh && can_go_on(s));
    finder->may_be_resumed = s->pause_at;
    bool must_drop = finder->is_busy || finder->search == UINT32_MAX ||
                     (!keeps && store->nodes && bk_store_is_overgrown(store, query->nav));
    finder->is_busy = true;
    if (bk_corners_catch_up(&finder->graph, query->pool, query->nav, must_drop)) {
        bk_shortcuts_make_room(&finder->graph, query->pool);
        finder->search = 0, finder->version = 0, resumes = false;
    }
    if (!resumes && (s->is_fresh || !can_go_on(s)))
        restart(s);
    uint32_t goal = bk_store_end(store, query->pool, query->nav, s->goal, PASSING_GOAL, true);
    s->round_goal = BK_NO_PATCH;
    mark_goal(s, goal, true);
    if (resumes)
        s->best = start.best, s->last = start.last;
    uint64_t cost = s->is_fresh ? explore(s, resumes ? start.settled : 0) : measure(s, limit);
    mark_goal(s, goal, false);
    finder->version = s->forces || s->is_plain ? 0 : query->nav->version;
    finder->is_busy = false;
    query->scratch->effort += store->effort + QUERY_EFFORT;
    store->effort = 0;
    return cost;
}

/* As measure(). A fresh search has no limit. */
static uint64_t search(Search *s, const BkNavQuery *query, BkVector from, BkVector to, uint64_t limit, bool is_fresh) {
    const BkNav *nav = query->nav;
    s->query = query;
    s->is_fresh = is_fresh;
    s->start_count = s->direct = 0;
    s->is_known_to_connect = s->has_paused = false;
    s->discounts = nav->short_links;
    s->best = BK_ENDLESS;
    s->last = NO_NODE;
    if (!bk_spot_at(nav, from, &s->origin) || !bk_spot_at(nav, to, &s->goal))
        return BK_ENDLESS;
    s->starts[0] = (Start){s->origin, 0};
    if (bk_same_spot(s->origin, s->goal))
        return 0;
    const BkFloor *floor = nav->floors.items[s->goal.floor];
    if (!bk_is_open(floor, s->goal.x, s->goal.y))
        return BK_ENDLESS;
    if (!query->scratch->finder)
        query->scratch->finder = BK_TAKE(query->pool, BkFinder);
    s->finder = query->scratch->finder;
    add_starts(s, from);
    uint64_t least = discounted(s, to_goal(s, s->origin.x, s->origin.y));
    if (least > limit || !s->start_count)
        return (query->is_curt && s->start_count) || connects(s) ? least : BK_ENDLESS;
    if (s->finder->doubts && !is_fresh) {
        s->finder->doubts--;
        if (!connects(s))
            return BK_ENDLESS;
    }
    for (uint32_t i = 0; i < s->start_count && s->origin.floor == s->goal.floor; i++) {
        uint64_t cost = s->starts[i].cost + to_goal(s, s->starts[i].spot.x, s->starts[i].spot.y);
        if (cost < s->best && bk_is_in_plain_view(floor, s->starts[i].spot, s->goal))
            s->best = cost, s->direct = i;
    }
    return s->best == least ? least : search_corners(s, limit);
}

/* BK_DIAGONAL is odd, so the low bits of a cost that is all steps give the count of diagonal ones back. */
static double length_of(uint64_t cost) {
    if (cost >= BK_ENDLESS)
        return BK_UNREACHABLE;
    uint64_t diagonals = cost * PER_DIAGONAL % BK_STRAIGHT;
    if (diagonals > cost / BK_DIAGONAL)
        return (double)(int64_t)cost / (double)BK_STRAIGHT;
    uint64_t straights = (cost - diagonals * BK_DIAGONAL) / BK_STRAIGHT;
    return (double)(int64_t)straights + (double)(int64_t)diagonals * ROOT_TWO;
}

double bk_find_distance(const BkNavQuery *query, BkVector from, BkVector to, double cutoff) {
    Search s;
    s.forces = s.is_plain = false;
    s.pause_at = query->scratch->pause_at;
    double limit = (bk_clamp(cutoff, 0, 1e9) * (1 + 1e-8) + 1e-8) * (double)BK_STRAIGHT;
    if (query->scratch->has_paused)
        return BK_UNREACHABLE;
    uint64_t cost = search(&s, query, from, to, (uint64_t)(int64_t)limit, false);
    query->scratch->has_paused = s.has_paused;
    return length_of(cost);
}

/* A way that is being traced back from its end. */
typedef struct Trail {
    BkPool *pool;
    BkCorners *corners;
    BkSpot at;
    int32_t dx, dy; /* of the last stretch */
    double z;
} Trail;

static void trace_straight(Trail *trail, int32_t x, int32_t y) {
    int32_t dx = bk_sign(x - trail->at.x), dy = bk_sign(y - trail->at.y);
    if (!dx && !dy)
        return;
    if ((trail->dx || trail->dy) && (dx != trail->dx || dy != trail->dy))
        BK_PUSH(trail->pool, *trail->corners, (BkVector){trail->at.x, trail->at.y, trail->z});
    trail->at.x = x, trail->at.y = y;
    trail->dx = dx, trail->dy = dy;
}

/* An edge is free the way that it was scanned: diagonally first, from the end that it belongs to. */
static void trace_edge(Trail *trail, BkSpot to, bool is_own) {
    BkSpot owner = is_own ? trail->at : to, other = is_own ? to : trail->at;
    int32_t dx = bk_sign(other.x - owner.x), dy = bk_sign(other.y - owner.y);
    int32_t steps = bk_least((other.x - owner.x) * dx, (other.y - owner.y) * dy);
    trace_straight(trail, owner.x + dx * steps, owner.y + dy * steps);
    trace_straight(trail, to.x, to.y);
}

/* The first hop of the way that was found, or the first that is shut. */
static const Hop *first_hop(const Search *s, bool must_be_shut) {
    const Hop *first = NULL;
    for (uint32_t node = s->last; node != NO_NODE;) {
        const BkCorner *corner = corner_of(s->finder, node);
        const Hop *hop = corner->is_by_link ? &s->finder->hops.items[corner->parent] : NULL;
        first = hop && !(must_be_shut && hop->is_open) ? hop : first;
        node = hop ? hop->from : corner->parent;
    }
    return first;
}

static BkVector point_of(const BkNav *nav, BkSpot spot) {
    return (BkVector){spot.x, spot.y, nav->floors.items[spot.floor]->z};
}

/* A shortcut keeps only its cost, so the way that it stands for is found again. */
static void trace_shortcut(Trail *trail, const BkNavQuery *query, BkSpot to) {
    Search s = {.is_plain = true};
    search(&s, query, point_of(query->nav, to), point_of(query->nav, trail->at), BK_ENDLESS, true);
    if (s.last == NO_NODE)
        trace_edge(trail, to, false);
    for (uint32_t node = s.last; node != NO_NODE; node = corner_of(s.finder, node)->parent)
        trace_edge(trail, bk_corner_spot(corner_of(s.finder, node)), node == s.last);
}

static void trace_from(Trail *trail, const Search *s, uint32_t last) {
    BkFinder *finder = s->finder;
    bool is_left_by_shortcut = false;
    finder->bends.count = 0;
    for (uint32_t node = last; node != NO_NODE; node = corner_of(finder, node)->parent) {
        BK_PUSH(trail->pool, finder->bends, (Bend){bk_corner_spot(corner_of(finder, node)), is_left_by_shortcut});
        is_left_by_shortcut = corner_of(finder, node)->is_by_shortcut;
    }
    if (last == NO_NODE)
        trace_edge(trail, s->starts[s->direct].spot, false);
    for (uint32_t i = 0; i < finder->bends.count; i++)
        if (finder->bends.items[i].is_left_by_shortcut)
            trace_shortcut(trail, s->query, finder->bends.items[i].spot);
        else
            trace_edge(trail, finder->bends.items[i].spot, i == 0);
}

BkLeg bk_find_leg(const BkNavQuery *query, BkVector from, BkVector to, BkCorners *corners) {
    Search s = {0};
    uint64_t cost = search(&s, query, from, to, BK_ENDLESS, true);
    if (!cost || cost >= BK_ENDLESS)
        return (BkLeg){length_of(cost), NULL};
    const Hop *hop = first_hop(&s, false);
    BkLeg leg = {length_of(hop ? corner_of(s.finder, hop->from)->cost : cost), hop ? hop->entrance : NULL};
    Trail trail = {.pool = query->pool, .corners = corners, .at = hop ? hop->entrance->spot : s.goal, .z = from.z};
    uint32_t first = corners->count;
    trace_from(&trail, &s, hop ? hop->from : s.last);
    if (!bk_same_spot(trail.at, s.origin) && (trail.dx || trail.dy)) /* it steps out first */
        BK_PUSH(query->pool, *corners, (BkVector){trail.at.x, trail.at.y, trail.z});
    for (uint32_t i = first, k = corners->count; i + 1 < k; i++, k--) {
        BkVector corner = corners->items[i];
        corners->items[i] = corners->items[k - 1];
        corners->items[k - 1] = corner;
    }
    return leg;
}

bool bk_find_ahead(const BkNavQuery *query, BkVector from, BkVector to, uint64_t pause_at) {
    Search s = {.pause_at = pause_at};
    search(&s, query, from, to, BK_ENDLESS, true);
    return !s.has_paused;
}

const BkLink *bk_find_obstacle(const BkNavQuery *query, BkVector from, BkVector to) {
    Search s = {.forces = true};
    const Hop *hop = search(&s, query, from, to, BK_ENDLESS, true) < BK_ENDLESS ? first_hop(&s, true) : NULL;
    return hop ? hop->entrance->link : NULL;
}
