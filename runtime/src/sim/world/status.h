/* What an object has of effects, ageing items, carrying, gatherings and jobs. One that has none of them has no status.
 */
#pragma once

#include "sim/world/world.h"

typedef struct BkBorne {
    const BkEffect *effect;
    uint32_t stacks;
    uint64_t since, until;
} BkBorne;
typedef BK_LIST(BkBorne) BkBorneList; /* in the order in which they began */

typedef struct BkBatch {
    uint64_t since;
    uint32_t count;
} BkBatch;

/* How old the units of one item are. */
typedef struct BkAges {
    const BkItem *item;
    uint64_t total;
    BK_LIST(BkBatch) batches; /* the oldest first */
} BkAges;

/* A reason that an agent works at. */
typedef struct BkDuty {
    const BkReason *reason;
    const BkWorks *works;                  /* of its placement or definition; may be null */
    int32_t games_priority, games_urgency; /* negative where the game has set none */
    BkJobId tried;                         /* the job after which its next look goes on, or 0 */
} BkDuty;

typedef struct BkGathering {
    BkObject *object; /* null once it is destroyed */
    const BkOffer *offer;
    BK_LIST(BkRun *) members; /* in order of joining; the first is the host */
    uint32_t finished;
    uint64_t deadline;
    uint64_t starts_at; /* 0 while it takes members */
} BkGathering;

typedef enum BkParty { BK_AS_POSTER, BK_AS_WHAT, BK_AS_TARGET, BK_PARTIES } BkParty;

typedef struct BkStatus {
    BkBorneList effects;
    BK_LIST(BkAges) ages; /* by item */
    BkObject *holder;
    BK_LIST(BkObject *) held; /* in the order in which they came */
    BkGathering *gathering;
    struct BkJob *jobs[BK_PARTIES]; /* the newest that it is that party to */
    BK_LIST(BkDuty) duties;         /* by reason */
    uint64_t jobs_look_at;
    BkJobId offered; /* a new job; it counts only in the tick `offered_at` */
    uint64_t offered_at, has_looked_at;
} BkStatus;

BkStatus *bk_status(BkSim *sim, BkObject *object);
void bk_status_free(BkSim *sim, BkObject *object);

/* Null if it has none. */
static inline BkStatus *bk_status_of(const BkObject *object) {
    return object->extra ? object->extra->status : NULL;
}

static inline BkGathering *bk_gathering_at(const BkObject *object) {
    return bk_status_of(object) ? object->extra->status->gathering : NULL;
}

static inline BkGathering *bk_gathering_of(const BkRun *run) {
    return run->aside ? run->aside->gathering : NULL;
}

BkGathering *bk_agents_gathering(const BkObject *agent); /* the innermost that it is in; accepts any object, and null */
