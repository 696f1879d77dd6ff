/* The passages of objects, and the walks that lead through them. */
#pragma once

#include "sim/world/world.h"

#define BK_AT_ENTRANCE 0.75 /* how near to it a walker stands */

typedef enum BkJourneyStage {
    BK_JOURNEY_BETWEEN_LEGS,
    BK_JOURNEY_ON_A_LEG,
    BK_JOURNEY_IN_LINE,
    BK_JOURNEY_INSIDE, /* in the passage's graph, or crossing one that has none */
    BK_JOURNEY_OVER    /* until its waiter has seen that */
} BkJourneyStage;

/* A walk through passages. It is a thread of the walker's own, which makes an ordinary walk of each leg and runs each
 * passage's graph; whoever asked for the walk waits for its token alone. */
typedef struct BkJourney {
    BkObject *agent;
    BkToken token; /* 0 once nobody waits for it, and it only cleans up */
    BkObjectId waiter, target;
    BkVector goal;
    BkJourneyStage stage;
    BkWhy why;           /* it has failed; or will, if there is no other way */
    BkObjectId passage;  /* the object of the one that it is at or making for; 0 on the last leg */
    uint32_t index, end; /* which of its passages, and the end at which it enters */
    uint32_t place;      /* in line, while it is being loaded */
    uint32_t setbacks;   /* passages that were shut, or let it down */
    BkWait wait;         /* outside a graph */
    BkFrame *top;
    BkVector entrance, exit; /* as they were when it came */
    double length;
    bool is_returning; /* `cross` walks back to the entrance first */
    bool is_crossing, has_crossed;
    bool is_cut, must_cut; /* from outside, which is not held against the passage; its graph is yet to be told */
} BkJourney;

typedef struct BkBar {
    BkObjectId agent;
    uint64_t until;
} BkBar;

/* One passage of one object. */
typedef struct BkGate {
    BkLink link;
    BK_LIST(BkJourney *) users; /* as they came: the first `capacity` are inside, or may enter */
    BK_LIST(BkBar) bars;        /* those to whom it is shut for a while */
} BkGate;

typedef enum BkShut { BK_IS_OPEN, BK_SHUT_BY_HOLDER, BK_SHUT_BY_FOR, BK_SHUT_BY_WHEN, BK_SHUT_BY_BACKOFF } BkShut;

static inline BkGate *bk_gate(const BkObject *object, uint32_t index) {
    return object && index < object->type->passages.count ? &object->extra->gates[index] : NULL;
}

static inline bool bk_is_at_passage(const BkObject *agent) {
    const BkJourney *journey = agent->agent->journey;
    return journey && (journey->stage == BK_JOURNEY_IN_LINE || journey->stage == BK_JOURNEY_INSIDE);
}

static inline BkVector bk_nearer_end(const BkJourney *journey, BkVector point) {
    return bk_distance(point, journey->exit) <= bk_distance(point, journey->entrance) ? journey->exit
                                                                                      : journey->entrance;
}

void bk_link_passages(BkSim *sim, const BkObject *object, bool links);
void bk_free_passages(BkSim *sim, BkObject *object);
BkShut bk_passage_shut(const BkSim *sim, const BkObject *agent, const BkObject *object, uint32_t index);
bool bk_passage_admits(const void *sim, BkObjectId agent, const BkLink *link); /* for the navigation */
void bk_bar(BkSim *sim, const BkJourney *journey);                             /* from its passage, for `backoff` */

void bk_join_passage(BkSim *sim, BkJourney *journey); /* of its passage */
void bk_leave_passage(BkSim *sim, BkJourney *journey);
bool bk_may_enter(const BkSim *sim, const BkJourney *journey);
const char *bk_verify_passages(const BkSim *sim, const BkObject *object);
