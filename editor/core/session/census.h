/* The census: how each agent of a crowd is faring at the moment on show, and what they are all doing. */
#pragma once

#include "core/session/session.h"

/* An agent may be in several of these at once. */
typedef enum EdPlight {
    ED_PLIGHT_STUCK = 1,   /* see ed_lane_progress() */
    ED_PLIGHT_IN_WANT = 2, /* a need is in the lowest quarter of its range */
    ED_PLIGHT_WAITING = 4, /* in line, or for a taken object */
    ED_PLIGHT_IDLE = 8
} EdPlight;

/* What a lane says of an agent. Its pointers are the history's. */
typedef struct EdProgressNote {
    const EdSpan *run;          /* the innermost under way, or null */
    const EdSpan *last_failure; /* a failed run or an unserved request, or null */
    guint failures;             /* since it last finished anything */
    uint64_t since;             /* when it lined up, or first failed; else when its last run began or ended */
    bool in_line, acting;
    /* It runs no graph, and has failed three times running; or it failed, or began to wait, half an hour ago and has
     * got nowhere since. */
    bool stuck;
} EdProgressNote;

EdProgressNote ed_lane_progress(EdSession *session, const EdAgentLane *lane);
const EdSpan *ed_partners_run(EdSession *session, BkObjectId agent); /* of whoever has claimed it, or null */

typedef struct EdHead {
    const EdAgentLane *lane;
    const char *definition;
    EdProgressNote progress;
    unsigned plights;     /* EdPlight */
    const char *activity; /* its own, or that of which it is the partner; null if it is idle */
    const char *need;     /* the lowest for its range; null if it has none */
    double need_value, need_share;
} EdHead;

typedef enum EdHeadOrder { ED_BY_PLIGHT, ED_BY_NAME, ED_BY_ACTIVITY, ED_BY_NEED, ED_BY_FAILURE } EdHeadOrder;

/* These arrays point into the session, and are void after its next signal. */
GArray *ed_census_take(EdSession *session); /* of EdHead, oldest first */
void ed_census_sort(GArray *heads, EdHeadOrder order);

typedef struct EdActivityCount {
    const char *activity;   /* null for the idle */
    const char *definition; /* of one object at which it is done */
    guint all, acting, waiting;
} EdActivityCount;

GArray *ed_census_activities(const GArray *heads); /* of EdActivityCount, the commonest first */
