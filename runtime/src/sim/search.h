/* Searching for what serves a request: the culls, the ranking, and the two ways to apply them to a world. */
#pragma once

#include "sim/evaluate.h"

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

/* ---- culls.c ---- */

BkSearch bk_search_new(const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkWant *want);
BkWhy bk_cull_wishes(BkSearch *search, BkChoice *choice);  /* `condition` and `refused`; sets the priority */
BkWhy bk_cull_cheaply(BkSearch *search, BkChoice *choice); /* all up to `taken` */
double bk_lure_gain(BkSearch *search, const BkAdvertisement *advertisement, uint32_t level); /* for `view.object` */
double bk_gain(BkSearch *search, const BkOffer *offer);                                      /* likewise */
int32_t bk_best_priority(BkSearch *search, const BkOffer *offer); /* no object of the offer's has a higher one */

/* ---- distance.c ---- */

/* As bk_find_distance(), by whatever means the world has. */
double bk_walk_distance(const BkSim *sim, BkScratch *scratch, const BkObject *agent, BkVector from, BkVector to,
                        double cutoff);
uint32_t bk_wait_ahead(const BkSearch *search, BkChoice *choice, uint32_t slot); /* BK_NO_INDEX: no room */

/* Picks the slot and access point of least cost. One that costs more than `most` counts as too far. */
BkWhy bk_measure(BkSearch *search, BkChoice *choice, double most, bool ignores_room);
bool bk_nearest_access(const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkObject *object,
                       uint32_t *slot, uint32_t *access); /* of `*slot`, or of any for BK_NO_INDEX */

/* ---- prerequisites.c ---- */

BkWhy bk_cull_prerequisites(BkSearch *search, BkChoice *choice);
bool bk_lacks_for_all(
    const BkChoice *choice); /* it lacks a prerequisite that every other object of its kind lacks too */
void bk_add_blockers(BkSearch *search, const BkChoice *choice); /* whose release might free a choice that is held up */

/* ---- search.c ---- */

void bk_judge(BkSearch *search, BkChoice *choice); /* every cull, in order */
bool bk_ranks_before(const BkSearch *search, const BkChoice *a, const BkChoice *b);
bool bk_is_looked_at(const BkSearch *search, const BkObject *object, const BkOffer *offer);
double bk_score(const BkChoice *choice);
void bk_keep(const BkSearch *search, const BkChoice *choice); /* if it is among the best */
const BkChoice *bk_last_kept(const BkSearch *search);         /* the one to beat, once the list is full */

/* Leaves the best in `scratch->best`: one, or for free will the agent's `top`. */
void bk_search(BkSearch *search);

/* ---- pruning.c ---- */

/* Visits at least those objects of the offer's that the agent may use after a walk no longer than `walk`. */
void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, double walk);
uint32_t bk_skippable(const BkSearch *search); /* for a sweep that has no use for what is taken */
void bk_prune_free_will(BkSearch *search);
void bk_prune_reason(BkSearch *search);

/* ---- seek.c ---- */

typedef enum BkSought { BK_FOUND, BK_HOLDING_OUT, BK_NOTHING } BkSought;

/* One look for a request: searches, draws, holds out, and sets when to look again. */
BkSought bk_seek(BkSim *sim, BkObject *agent, const BkWant *want, const BkRun *run, BkPursuit *pursuit,
                 BkChoice *choice);
