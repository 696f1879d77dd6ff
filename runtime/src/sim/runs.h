/* What agents do: their bodies, the game's tasks, claims, runs, queues and decisions. */
#pragma once

#include "sim/evaluate.h"
#include "sim/objects.h"

typedef enum BkProgress { BK_DONE, BK_FAILS, BK_WAITS, BK_AGAIN } BkProgress;

/* ---- body.c. Each act that may take time fills `wait`, and pokes `waiter` when it ends. ---- */

/* Where an object is, `fraction` of a tick from now, and the way that it faces. */
BkVector bk_pose(const BkSim *sim, const BkObject *object, double fraction, BkVector *facing);

static inline BkVector bk_position(const BkSim *sim, const BkObject *object) {
    return object->agent && object->agent->walk.arrival ? bk_pose(sim, object, 0, NULL) : object->position;
}

/* Where an agent's next walk starts. */
static inline BkVector bk_origin(const BkSim *sim, const BkObject *agent) {
    return agent->agent->mounted_on ? agent->agent->stand : bk_position(sim, agent);
}

BkVector bk_offset_point(const BkSim *sim, const BkObject *object, BkVector offset);
BkVector bk_access_point(const BkSim *sim, const BkObject *object, uint32_t slot, uint32_t access);
uint32_t bk_corners_passed(const BkSim *sim, const BkObject *agent);
BkProgress bk_walk(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector goal, BkObjectId target);
void bk_walk_stop(BkSim *sim, BkObject *agent);
void bk_walk_around_new_solids(BkSim *sim);
uint64_t bk_track_walker(BkSim *sim, const BkObject *agent); /* updates its grid; returns when to again */
BkProgress bk_turn(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, BkVector facing,
                   BkObjectId target);
BkProgress bk_mount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent, const BkRun *run);
BkProgress bk_dismount(BkSim *sim, BkWait *wait, const BkObject *waiter, BkObject *agent); /* at once for a null wait */
void bk_move(BkSim *sim, BkObject *object, BkVector position, BkVector facing);            /* from outside */

/* ---- tasks.c ---- */

/* Null `wait` and the tasks that the game did not ask for are the stand-ins'. */
static inline bool bk_is_hosted(const BkSim *sim, const BkWait *wait, int32_t kind) {
    return wait && sim->settings.host_tasks & (uint32_t)kind;
}

BkTaskRecord *bk_task_begin(BkSim *sim, BkWait *wait, const BkObject *waiter, BkTask task);
BkTaskRecord *bk_task(const BkSim *sim, BkToken token); /* null if it is forgotten; void once another begins */
void bk_task_announce(BkSim *sim, const BkTaskRecord *record, int32_t phase);
void bk_task_settle(BkSim *sim, BkTaskRecord *record, bool succeeded);
void bk_task_cancel(BkSim *sim, BkTaskRecord *record);
void bk_tasks_cancel_for(BkSim *sim, const BkObject *object);

BkProgress bk_wait_for(BkSim *sim, BkWait *wait, uint64_t ticks);
BkProgress bk_wait_poll(BkSim *sim, BkWait *wait); /* unless it goes on, the wait is over */
uint64_t bk_wait_wake(const BkSim *sim, const BkWait *wait);
void bk_wait_abandon(BkSim *sim, BkWait *wait);

/* ---- claims.c ---- */

typedef struct BkLoad {
    uint32_t others; /* agents */
    bool is_mine;
    BkObjectId holder; /* one of the others */
} BkLoad;

BkLoad bk_slot_load(const BkObject *object, uint32_t slot, const BkObject *agent, bool admitted_only);
uint32_t bk_count_claimers(const BkObject *object, const BkObject *except, bool users_only);
bool bk_claim_covers(const BkRun *run, uint32_t slot);
void bk_claim_link(BkSim *sim, BkRun *run); /* into its agent's and its object's lists, with its reservation */
void bk_claim(BkSim *sim, BkRun *run, const BkChoice *choice);
void bk_detach(BkSim *sim, BkRun *run); /* from its object, which is about to go */
void bk_release(BkSim *sim, BkRun *run);
void bk_release_held(BkSim *sim, BkRun *run); /* a claim that is on no stack; frees it */
bool bk_holds_mount(const BkRun *run);        /* ending it would dismount its agent */
bool bk_take_place(BkSim *sim, BkRun *run);   /* on arrival: false if it has to wait */
bool bk_would_deadlock(const BkRun *run);
void bk_wait_for_release(BkSim *sim, BkObject *object, const BkObject *agent);

/* ---- The interpreter: graph.c and nodes.c ---- */

/* An object's own thread or an agent's runs, for one turn. */
typedef struct BkThread {
    BkSim *sim;
    BkObject *owner;
    BkRun *run; /* null in its own thread */
    BkFrame **top;
    BkView view;
    uint32_t nodes_run;
    bool has_erred;
    bool hurries;       /* a party is being destroyed: nothing waits */
    const BkRun *until; /* it stops when this run's claim has ended */
} BkThread;

BkFrame *bk_frame_new(BkSim *sim, const BkGraph *graph, BkFrame *caller, uint32_t depth);
void bk_frame_stop_waiting(BkSim *sim, BkFrame *frame, bool is_complete);
void bk_frame_free(BkSim *sim, BkFrame *frame);
uint64_t bk_frames_wake(const BkSim *sim, const BkObject *owner, const BkFrame *top);

/* BK_AGAIN: a run was begun inside, or something is to be destroyed before it goes on. */
BkProgress bk_graph_advance(BkThread *thread);
BkProgress bk_node_enter(BkThread *thread, BkFrame *frame, const BkOp *op);
void bk_node_store(BkThread *thread, BkFrame *frame, const BkExpression *variable, BkCell value);
BkProgress bk_thread_error(BkThread *thread, const char *what); /* cuts the thread; returns BK_AGAIN */
bool bk_thread_spend(BkThread *thread);                         /* false, with an error, once it has run too long */
void bk_thread_report(BkThread *thread, const char *what);      /* an error at the thread's node */

/* ---- endings.c ---- */

BkProgress bk_run_end(BkThread *thread, BkRun *run); /* once it has an ending and no frames */
uint64_t bk_cleanup_deadline(const BkFrame *top);
void bk_check_cleanup(BkThread *thread); /* cuts off one that has taken too long */
void bk_cut_cleanup(BkThread *thread);   /* the outermost under way, with all inside it */
void bk_drop_pending(BkSim *sim, BkObject *agent, BkEnding ending);

/* Ends `run` and what is inside it, at the agent's next turn. A cleanup under way is spared, unless `cut` skips. */
void bk_cut_run(BkSim *sim, BkRun *run, BkEnding ending, BkCut cut);
void bk_cut_frames(BkFrame *top, BkCut cut);
void bk_end_claim(BkSim *sim, BkRun *run, BkEnding ending); /* wherever it is: running, pending or held */

/* ---- runs.c ---- */

BkRun *bk_root(const BkObject *agent);
BkRun *bk_run_new(BkSim *sim, BkObject *agent, BkRun *parent, const BkWant *want); /* takes over its `thens` */
void bk_run_free(BkSim *sim, BkRun *run);
BkWant bk_want_of(BkView *view, const BkWish *wish, BkFrom from, int32_t urgency);
BkProgress bk_run_inside(BkThread *thread, const BkWant *want, bool holds);
void bk_run_begin(BkSim *sim, BkRun *run); /* a new outermost one, which has its claim; interrupts as needed */
bool bk_runs_advance(BkThread *thread);    /* true: again, once the doomed are destroyed */
uint64_t bk_runs_wake(const BkSim *sim, const BkObject *agent);

/* ---- queue.c ---- */

/* Takes over the request's `thens`. False if the queue is full. */
bool bk_enqueue(BkSim *sim, BkObject *agent, BkQueued request, bool ahead_of_equals);
void bk_queue_thens(BkSim *sim, const BkRun *run);
void bk_cancel(BkSim *sim, BkObject *agent, BkSymbol category, bool spares_run); /* all of them for category 0 */

/* ---- decide.c ---- */

/* What an agent is bound to. */
typedef struct BkEngagement {
    bool is_interruptible;
    int32_t urgency; /* INT32_MIN if it is free */
} BkEngagement;

BkEngagement bk_engagement(const BkObject *agent);
bool bk_decide(BkSim *sim, BkObject *agent, uint64_t *wake); /* true if a run was begun; else sets `wake` */
void bk_come_free(BkSim *sim, BkObject *agent);
void bk_look_again(BkSim *sim, BkObject *agent); /* after a release */
void bk_forget_lapsed_pursuits(BkSim *sim, BkObject *agent);
bool bk_is_holding_out(const BkSim *sim, const BkObject *agent, const BkReason *reason);
void bk_emit_unserved(BkSim *sim, const BkObject *agent, const BkWant *want);

/* ---- step.c ---- */

const BkGraph *bk_stage_graph(const BkSim *sim, const BkObject *object); /* what its own thread runs now */
void bk_doom(BkSim *sim, BkObject *object);
void bk_destroy_doomed(BkSim *sim);
void bk_abort(BkSim *sim, BkObject *agent);
