/* The state that the files of the session share. */
#pragma once

#include "core/session/session-world.h"
#include "replay/playhead.h"

/* Restarting gives objects new ids, so a choice is kept by its placed id too. */
typedef struct EdChoice {
    BkObjectId id;
    char *name;
} EdChoice;

/* While the world is a game's or a file's. */
typedef struct EdWatching {
    EdFeed *feed;
    guint timer;
    char *scene;
    char *divergence;
    bool live;              /* it keeps to the game's present; `playing` then says only that no breakpoint holds it */
    bool resumes;           /* the game is to go on once the replica has caught up with it */
    bool has_sent_at_stop;  /* an input, which shows when the tick ends */
    uint64_t step_asked_at; /* the last tick from which a debugger's step has had the game go on */
    GBytes *breakpoints;    /* as the game has them */
    guint64 announced[4];   /* what the last signal was about */
} EdWatching;

struct _EdSession {
    GObject parent;
    EdVersion *latest;
    char *scene, *wanted_scene, *failure;
    const char *refusal; /* of the last input, if it never reached a world */
    uint64_t seed;

    BkRecording *recording; /* the session's own, or the feed's */
    size_t most_recorded;
    BkPlayhead *playhead;
    uint64_t opened_at;
    EdVersion *version; /* the world's at the last signal */
    BkTracer tracer;
    GArray *clocks; /* where the world's clock has jumped */
    EdHistory *history;
    EdDebugger *debugger;
    GArray *waiting;        /* inputs that wait for the end of a tick or of a seek */
    uint64_t first_meddled; /* the tick of the first input or edit; ED_NEVER without one */
    EdWatching watching;

    double speed, auto_speed, fraction;
    uint64_t goal;
    gint64 deadline;

    EdChoice agent, object;
    char *awaited; /* the label of what to select once a seek is over */

    bool stale, playing, seeking, interrupted;
    bool broken;          /* the playhead cannot step */
    bool edit_waiting;    /* the latest version waits, as those inputs do */
    bool begun, reloaded; /* since the last signal */
};

/* session.c */
BkWorld *ed_session_world(EdSession *self);
bool ed_session_is_stopped(EdSession *self);
void ed_session_announce(EdSession *self);
void ed_session_fail(EdSession *self, const char *what, const char *why);
void ed_session_clear(EdSession *self);  /* leaves it without a world, a selection by id or a feed */
void ed_session_settle(EdSession *self); /* applies what was waiting, if the world is now at rest */

/* session-replay.c. None of these emits a signal, so they may run on the debugger's thread. */
GArray *ed_clocks_new(void);
void ed_replay_take(EdSession *self, BkPlayhead *playhead); /* in place of the one that it has */
void ed_replay_tell(EdSession *self);                       /* takes the unread events into the history */
void ed_replay_make_for(EdSession *self, uint64_t tick);    /* puts the playhead where steps best lead there */
bool ed_replay_has_forgotten(EdSession *self, uint64_t tick);
bool ed_replay_lags(EdSession *self); /* so far behind the end that it had better jump */
BkPlay ed_replay_step(EdSession *self);
void ed_replay_catch_up(EdSession *self);

/* session-time.c */
void ed_session_leave_breakpoint(EdSession *self);

/* session-feed.c */
void ed_watching_clear(EdSession *self);
bool ed_watching_steers(EdSession *self); /* the transport acts on the game itself */
void ed_watching_pause(EdSession *self, bool paused);
void ed_watching_step(EdSession *self);
void ed_watching_follow_up(EdSession *self); /* after the replica has run */
BkResult ed_watching_input(EdSession *self, const EdInput *input);
