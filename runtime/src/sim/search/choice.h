/* A search for what serves a request, and its verdict on one interaction of one object. */
#pragma once

#include "sim/world/evaluate.h"

/* Which rule lies behind a `condition`, `refused`, `taken` or `prerequisite`. */
typedef enum BkRule {
    BK_RULE_NONE,
    BK_RULE_SERVE,
    BK_RULE_ACCEPT,
    BK_RULE_PREFER,
    BK_RULE_PLACED_PREFER,
    BK_RULE_GAMES_PREFER,
    BK_RULE_HOLDING_OUT, /* `rule_index` is the serve's */
    BK_RULE_INSIDE,
    BK_RULE_BUSY,
    BK_RULE_EFFECTS_ACCEPT, /* `rule_index` is the accept's, in `effect` */
    BK_RULE_EFFECTS_PREFER,
    BK_RULE_GATHERING, /* the object holds one that has no room for the agent */
    BK_RULE_FIRST
} BkRule;

struct BkChoice {
    const BkObject *object;
    const BkOffer *offer;
    BkWhy why;
    bool is_held_up; /* only others' claims or a lockout, its own or a prerequisite's, have ruled it out so far */
    int32_t priority;
    uint32_t slot, access, item, count;
    uint32_t shortage; /* how many of `count` must be taken over from free will */
    double distance;
    double cost; /* the distance, with the line's cost and a prerequisite's walk on */
    double gain, score;
    BkRule rule;
    uint32_t rule_index; /* also of the `first` that has no candidate */
    BkObjectId holder;
    const BkEffect *effect; /* whose rule it is */
};

typedef struct BkSearch {
    const BkSim *sim;
    BkScratch *scratch;
    const BkObject *agent;
    const BkWant *want;
    const BkRun *run;             /* that seeks; null for a decision */
    const struct BkSearch *outer; /* whose prerequisite this is */
    BkView view;
    BkVector here, origin; /* where the agent is, and where its walk would start */
    double within;
    double slop;     /* how much further than a walk is long anything can be, for the agent's part */
    uint32_t places; /* among the best */
    bool is_direct, needs_free_place, is_hypothetical; /* `is_hypothetical`: as if the agent were free */
    bool is_wishful;                                   /* as if nothing were taken or locked out */
    bool takes_over;                                   /* the items that free will has reserved */
    bool is_moving;                                    /* `run` is in line, and would give up its claim */
    bool is_resuming;                                  /* at a bookmark, behind which the items and prerequisites lie */
    bool is_repeat;          /* of a search in the same decision, whose distances still hold */
    int32_t highest_held_up; /* no choice above the best that is held up has a higher priority */
    uint32_t *lookups_left;
    uint32_t first_lookup; /* of those in the scratch memory that are its own */
} BkSearch;

typedef enum BkAvailability { BK_ABSENT, BK_HELD_UP, BK_AVAILABLE } BkAvailability;

/* A prerequisite that this decision has looked up. */
typedef struct BkLookup {
    BkWant want;
    BkAvailability availability;
} BkLookup;

static inline bool bk_is_free_will(const BkWant *want) {
    return !want->reason && !want->object;
}

/* Whether it may keep in the world what it has found out. There may be many readers at once. */
static inline bool bk_may_write(const BkSearch *search) {
    return search->scratch == &search->sim->scratch;
}

/* The longest walk for a request. */
static inline double bk_within(const BkWant *want, const BkObject *agent) {
    return bk_is_direct(want) ? INFINITY : want->reason ? want->reason->within : agent->type->within;
}

/* The straight line that culls and prunes. A walk on a map is never shorter than the level one. */
static inline double bk_beeline(const BkSim *sim, BkVector from, BkVector to) {
    return bk_nav_has_tiles(&sim->nav) ? bk_level_distance(from, to) : bk_distance(from, to);
}

static inline bool bk_serves(const BkInteraction *interaction, const BkReason *reason) {
    for (uint32_t i = 0; i < interaction->serves.count; i++)
        if (interaction->serves.items[i].reason == reason)
            return true;
    return false;
}

static inline const BkServers *bk_servers(const BkSearch *search) {
    return &search->sim->servers[search->want->reason->named.index];
}
