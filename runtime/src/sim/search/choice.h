/* A search for what serves a request, and its verdict on one interaction of one object. */
#pragma once

#include "sim/world/evaluate.h"

/* In the order in which they are tried. */
typedef enum BkWhy {
    BK_WHY_NONE,
    BK_WHY_SELF,
    BK_WHY_DISABLED,
    BK_WHY_ROLE,
    BK_WHY_AREA,
    BK_WHY_OWNER,
    BK_WHY_CONDITION,
    BK_WHY_REFUSED,
    BK_WHY_STOCK,
    BK_WHY_BACKOFF,
    BK_WHY_TOO_FAR,
    BK_WHY_LOCKOUT,
    BK_WHY_TAKEN,
    BK_WHY_UNREACHABLE,
    BK_WHY_PREREQUISITE,
    BK_WHY_LOW_SCORE
} BkWhy;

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
    BK_RULE_FIRST
} BkRule;

struct BkChoice {
    const BkObject *object;
    const BkOffer *offer;
    BkWhy why;
    bool is_held_up; /* only others' claims or a lockout, its own or a prerequisite's, have ruled it out so far */
    int32_t priority;
    uint32_t slot, access, item, count;
    double distance;
    double cost; /* the distance, with the line's cost */
    double gain, score;
    BkRule rule;
    uint32_t rule_index; /* also of the `first` that has no candidate */
    BkObjectId holder;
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
    bool is_direct, needs_free_place, is_hypothetical; /* `is_hypothetical`: as if the agent were free */
    int32_t highest_held_up; /* no choice above the best that is held up has a higher priority */
    uint32_t *lookups_left;
    uint32_t first_lookup; /* of those in the scratch memory that are its own */
} BkSearch;

typedef enum BkAvailability { BK_ABSENT, BK_HELD_UP, BK_AVAILABLE } BkAvailability;

/* A prerequisite that this decision has looked up. */
typedef struct BkLookup {
    BkWant want;
    BkAvailability availability;
    bool is_collected; /* its blockers are */
} BkLookup;
