/* What objects, agents and their runs consist of.
 *
 * One rule holds the simulation together: a turn that an object did not need changes nothing. So when an object next
 * needs one follows from its state, timers are never saved or hashed, and whatever may end a wait early only has to
 * poke the one who waits. */
#pragma once

#include "base/assert.h"
#include "base/pool.h"
#include "base/vector.h"
#include "compile/program.h"
#include "sim/nav/nav.h"
#include "sim/state/cause.h"
#include "sim/state/timers.h"

typedef struct BkObject BkObject;
typedef struct BkRun BkRun;

#define BK_NEVER UINT64_MAX

/* Caps on what content can pile up. Each is in the manual. */
enum {
    BK_MAX_NODES_WITHOUT_WAITING = 10000,
    BK_MAX_NESTING = 32,
    BK_MAX_QUEUE = 64,
    BK_MAX_JOBS = 100000,
    BK_MAX_PILE = 32,        /* objects that hold one another */
    BK_MAX_CREATED = 100000, /* alive at once, and in one tick */
    BK_MAX_STOCK = 1000000000,
    BK_MAX_EVENTS = 1000000,  /* unread, beyond a few for each object */
    BK_MAX_RANK = 1000000000, /* an urgency or a priority */
    BK_CLEANUP_MINUTES = 60
};

/* An id is a serial number above a place in memory, so that ids compare by age. */
enum { BK_PLACE_BITS = 24, BK_MAX_OBJECTS = 1 << BK_PLACE_BITS };
#define BK_LAST_SERIAL (UINT64_MAX >> BK_PLACE_BITS)

static inline BkObjectId bk_id_of(uint64_t serial, uint32_t place) {
    return serial << BK_PLACE_BITS | place;
}

static inline uint32_t bk_id_place(BkObjectId id) {
    return id & (BK_MAX_OBJECTS - 1);
}

static inline uint64_t bk_id_serial(BkObjectId id) {
    return id >> BK_PLACE_BITS;
}

enum { BK_URGENCY_FREE_WILL = 10, BK_URGENCY_JOB = 20, BK_URGENCY_ORDER = 50 };

/* A need: `value` at tick `anchor`, changing by `rate` a tick. */
typedef struct BkLevel {
    double value, rate;
    uint64_t anchor : 47;
    uint64_t boosts : 17; /* the `satisfy` nodes whose rates stand in for the drift */
} BkLevel;

#define BK_LAST_TICK ((UINT64_C(1) << 47) - 1)
#define BK_MOST_BOOSTS ((UINT64_C(1) << 17) - 1)

typedef struct BkBoost {
    uint32_t level;
    double amount, rate;
} BkBoost;

typedef enum BkWaitKind {
    BK_WAIT_NONE,
    BK_WAIT_TIME,
    BK_WAIT_WALK,
    BK_WAIT_TASK,
    BK_WAIT_DISMOUNT, /* the game's, after which what was begun is begun again */
    /* The interpreter's own */
    BK_WAIT_JOB,       /* `token` is the job's id; the frame's `used` is who has done it */
    BK_WAIT_SIGNALLED, /* the frame's `used` is the signal's target */
    BK_WAIT_MEETING
} BkWaitKind;

typedef struct BkWait {
    BkWaitKind kind;
    uint64_t deadline;
    BkToken token;
    BkObjectId subject; /* who walks, or whose needs are satisfied */
} BkWait;

typedef enum BkFrameState {
    BK_FRAME_ENTERING,
    BK_FRAME_WAITING,
    BK_FRAME_CALLING,   /* a graph or a run is under way above it */
    BK_FRAME_SUCCEEDED, /* its node has, and the edge is still to be followed */
    BK_FRAME_FAILED
} BkFrameState;

typedef enum BkCut { BK_CUT_NONE, BK_CUT_CLEAN, BK_CUT_SKIP } BkCut;

/* A walk to something that may move. */
typedef struct BkChase {
    BkObjectId quarry;
    BkVector offset, goal; /* from the quarry; where that was when the walk set out */
    bool has_moved;
    BkVector counted_to; /* where the walker was when `walked` was last added to */
    double walked;       /* since the quarry first moved */
} BkChase;

/* A graph under way. */
typedef struct BkFrame {
    struct BkFrame *caller;
    const BkGraph *graph;
    uint32_t node;
    uint8_t depth, state, cut; /* a BkFrameState; a BkCut */
    uint64_t cleanup_deadline; /* not 0 while it cleans up */
    BkWait wait;
    uint64_t began, poll_at;
    BkObjectId used; /* by the `use` that has just returned */
    BK_LIST(BkBoost) boosts;
    BkChase *chase; /* of a `go` */
    BkCell locals[];
} BkFrame;

static inline size_t bk_frame_size(const BkGraph *graph) {
    return sizeof(BkFrame) + graph->locals.count * sizeof(BkCell);
}

typedef enum BkFrom {
    BK_FROM_ORDER,
    BK_FROM_THEN,
    BK_FROM_TRIGGER,
    BK_FROM_FREE_WILL,
    BK_FROM_FIRST,
    BK_FROM_USE,
    BK_FROM_JOB,
    BK_FROM_SIGNAL,
    BK_FROM_INVITATION
} BkFrom;

/* How the search for a request is going. */
typedef struct BkPursuit {
    uint64_t look_at;
    uint64_t since : 47;  /* when it began to hold out, or 0 */
    uint64_t blocked : 1; /* a release is worth another look */
    uint64_t said : 1;    /* a trigger has reported that nothing serves it */
    /* A trigger's condition cannot hold before the agent's next whole turn, so its polls are left out, and `look_at`
     * stands still meanwhile. */
    uint64_t is_dozing : 1;
} BkPursuit;

typedef enum BkCredit { BK_CREDIT_NONE, BK_CREDIT_OPEN, BK_CREDIT_IN_USE } BkCredit;

/* The time that a request has spent at one node that waits, on its latest visit. */
typedef struct BkStint {
    uint64_t shape; /* of the graph */
    BkSymbol node;
    BkCredit credit;
    uint64_t spent, left; /* ticks */
} BkStint;

/* Where an interrupted request was. */
typedef struct BkBookmark {
    BkObjectId object; /* 0 if it has not been interrupted */
    const BkOffer *offer;
    BkFrame *top; /* null if its graph must start again */
    BkVector stood;
    uint32_t reserved; /* items that it had not taken yet */
    bool was_mounted;
} BkBookmark;

/* What few requests need. */
typedef struct BkErrand {
    BkOrderId order;
    BkJobId job;
    const BkTrigger *trigger;        /* that a signal has set off */
    uint64_t lapses_at;              /* with a `trigger` */
    BK_LIST(const BkReason *) thens; /* that led to it, itself included */
    BkBookmark bookmark;
    BK_LIST(BkStint) stints;
} BkErrand;

/* A request, with its expressions evaluated. With neither reason nor object it is free will; with both, it is a
 * job that only that object may serve. */
typedef struct BkWant {
    const BkReason *reason;
    BkObjectId object, target;
    const BkLabels *items, *labels;
    BkSymbol interaction, category;
    uint32_t count;
    int32_t urgency;
    BkFrom from;
    bool resume;
    BkErrand *errand; /* its own */
} BkWant;

typedef struct BkQueued {
    BkWant want;
    BkPursuit pursuit;
    BkObjectId pusher; /* with the number of its run that pushed it */
    uint64_t pusher_run;
} BkQueued;

/* An interaction of an object that an agent leaves alone. */
typedef struct BkMiss {
    BkObjectId object;
    const BkOffer *offer;
    uint64_t until;
} BkMiss;
typedef BK_LIST(BkMiss) BkMisses;

typedef enum BkPhase { BK_SEEKING, BK_PREPARING, BK_WALKING, BK_IN_LINE, BK_ACTING, BK_LEAVING, BK_HELD } BkPhase;

typedef enum BkEnding { BK_GOING_ON, BK_ENDS_FINISHED, BK_ENDS_FAILED, BK_ENDS_INTERRUPTED } BkEnding;

/* What few runs need. It goes with their claim. */
typedef struct BkAside {
    BkCause cause; /* of its ending, or of the failure that is on its way out of its graphs */
    BkChase chase;
    struct BkGathering *gathering;
    BkObjectId rider;    /* another agent that its graph mounted */
    uint64_t object_key; /* with the name: of an object that the run has lost */
    BkSymbol object_name;
    bool has_arrived;   /* at its gathering */
    bool repeats_first; /* it has lost a share of the items that it was gathering */
} BkAside;

/* A request under way and, unless it is seeking, its claim. One that is held and has not started is a share of a
 * `first`, booked until its turn comes. */
struct BkRun {
    BkRun *parent;                              /* the run that it is inside, or that holds it */
    BkRun *next_on_object, *previous_on_object; /* the first one's previous is the last */
    BkRun *next_own;
    BkObject *agent, *object; /* `object` is null once it is destroyed, or taken from it */
    const BkOffer *offer;     /* null without a claim */
    BkFrame *top;
    const BkWant *want; /* its own, or bk_free_will */
    BkAside *aside;
    uint8_t phase, ending; /* a BkPhase; a BkEnding */
    uint8_t depth;
    bool has_lined_up : 1; /* and has no place yet */
    bool admitted : 1;     /* it has one of the slot's places */
    bool started : 1, holds : 1, spared : 1, final : 1, raised : 1;
    uint32_t first;        /* the next prerequisite */
    uint32_t slot, access; /* BK_NO_INDEX with no slot */
    uint32_t item, reserved;
    BkObjectId object_id;
    uint64_t order; /* sorts an object's claims */
    int32_t priority;
    BkVector point;
    BkWait wait;
    BkPursuit pursuit;
    BkMisses tried;
};

/* A built-in walk, from the agent's stored position by way of `corners` to `goal`; or the game's. */
typedef struct BkWalk {
    BkToken token;           /* 0 while it stands */
    uint64_t start, arrival; /* `arrival` is 0 if the game does the walking */
    BkObjectId waiter;
    BkVector goal;
    BkCorners corners;
} BkWalk;

/* A preference that the game has set. */
typedef struct BkPreference {
    const BkReason *reason;
    BkSymbol label;
    int32_t priority;
    BkObjectId object;
} BkPreference;

typedef struct BkUse {
    BkObjectId object;
    BkSymbol interaction;
    bool is_placed;
    uint64_t count;
} BkUse;

/* An agent that has found nothing because an object is taken or locked out. */
typedef struct BkWaiter {
    struct BkWaiter *next, *previous; /* for the same object; first those with a `kept_until` */
    BkObject *agent, *object;
    const BkOffer *offer;
    const BkReason *reason; /* what it looked for; null for free will */
    int32_t urgency;
    uint64_t since;
    uint64_t kept_until; /* the last tick in which a place is kept for it, or 0 */
    uint32_t kept_slot;
    bool has_declined; /* the place that was freed last */
} BkWaiter;

/* What few agents need. */
typedef struct BkMind {
    BK_LIST(BkQueued) queue; /* the next to be taken first */
    BkMisses backoffs;
    BkMisses letdowns; /* ruled out once on the way; a second time backs off */
    BK_LIST(BkPreference) preferences;
    BK_LIST(BkSymbol) areas;
    BK_LIST(BkUse) uses; /* counted only in a scene */
    const BkPlace *place;
} BkMind;

typedef struct BkAgent {
    BkRun *run;     /* the innermost */
    BkRun *pending; /* claimed, and waiting for `run` to clean up */
    BkRun *claims;
    BkMind *mind;
    BkWaiter *waiter;
    uint64_t look_at;    /* for free will, besides on its beats */
    uint64_t free_at;    /* it decides nothing before */
    uint64_t busy_until; /* unless it is poked, a turn before this tick has nothing to do but decide */
    BkWalk walk;
    struct BkJourney *journey; /* null unless its walk leads through passages */
    uint64_t run_count;
    BkObjectId mounted_on;
    BkVector stand;      /* where dismounting puts it */
    BkPursuit *pursuits; /* one for each of its herd's triggers */
    /* While it stands and the world's supply is `quiet_in`, nothing can pass its threshold before `quiet_until`. That
     * only spares it searches, and so is not saved. */
    uint64_t quiet_until;
    uint32_t quiet_in;
    bool is_tempted; /* by something near that it may not use, so that it need not try to doze here */
    bool is_manual, deferred, granted;
    BkLevel levels[];
} BkAgent;

typedef struct BkTag {
    BkSymbol symbol;
    bool present; /* false hides a tag of the definition */
} BkTag;

typedef struct BkStock {
    uint32_t item, count;
    uint64_t reserved;
} BkStock;

/* A relation, or a remembered attribute. */
typedef struct BkNote {
    BkObjectId about;
    BkSymbol name;
    int32_t type;
    BkCell value;
} BkNote;
typedef BK_LIST(BkNote) BkNotes;

typedef enum BkStage { BK_STAGE_DONE, BK_STAGE_INIT, BK_STAGE_MAIN } BkStage;

/* Who wait for something to change. They are not saved. */
typedef BK_LIST(BkObjectId) BkWatchers;

/* What few objects need. */
typedef struct BkExtra {
    BkFrame *top; /* of its own thread */
    BkStage stage;
    uint64_t start_at; /* of the stage's graph */
    BkSymbol name, group;
    BkObject *next_in_group;
    BkObjectId owner;
    BkObject *owned, *next_owned; /* the first that it owns; the next that its owner does */
    uint64_t locked_until;        /* for free will */
    BkMisses lockouts;            /* for reasons */
    BK_LIST(BkTag) tags;
    BK_LIST(BkStock) stock; /* by item */
    BkNotes relations, memories;
    BkWatchers watchers;  /* others, for it to change, move or go */
    struct BkGate *gates; /* one for each of its passages */
    struct BkStatus *status;
    struct BkCrowd *crowd; /* once it has had many claims */
} BkExtra;

struct BkObject {
    BkObjectId id; /* 0 in a free place, and for a scene's script */
    const BkType *type;
    BkAgent *agent;
    BkExtra *extra;
    BkRun *claims;     /* on it */
    BkWaiter *waiters; /* for it */
    BkVector position; /* of a walker: where it set out */
    BkAlarm alarm;
    uint32_t rank, entry;              /* its places in the order of age and in its herd's grid */
    bool disabled, doomed, is_created; /* `is_created`: by a graph */
    bool is_held;
    bool is_unsifted; /* it has changed since its sieves were asked */
    bool is_poked;    /* since its last turn */
    bool is_awaited;  /* it has waited for a change of its own, since its last whole turn began */
    bool is_watched;  /* it has watchers */
    double facing_x, facing_y;
    BkCell *values;
    uint64_t random, user_key;
};

static inline BkVector bk_facing(const BkObject *object) {
    return (BkVector){object->facing_x, object->facing_y, 0};
}

static inline void bk_face(BkObject *object, BkVector direction) {
    direction = bk_direction(direction, bk_facing(object));
    object->facing_x = direction.x;
    object->facing_y = direction.y;
}

static inline uint64_t bk_sooner(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* SplitMix64. */
static inline uint64_t bk_random_next(uint64_t *state) {
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* From 0 up to 1. */
static inline double bk_random(uint64_t *state) {
    return (double)(bk_random_next(state) >> 11) * 0x1p-53;
}

static inline bool bk_may_refuse(const BkPrefers *prefers) {
    for (uint32_t i = 0; i < prefers->count; i++)
        if (prefers->items[i].priority <= 0)
            return true;
    return false;
}

static inline bool bk_is_direct(const BkWant *want) {
    return want->object && !want->reason;
}
