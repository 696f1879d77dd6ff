/* The interpreter: threads, their frames and their errors. */
#pragma once

#include "sim/body/waits.h"
#include "sim/world/evaluate.h"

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
/* `object`: what the graph calls so; null if that is not known. */
uint64_t bk_frames_wake(BkSim *sim, const BkObject *owner, const BkObject *object, BkObjectId target,
                        const BkFrame *top);

/* BK_AGAIN: a run was begun inside, or something is to be destroyed before it goes on. */
BkProgress bk_graph_advance(BkThread *thread);
BkProgress bk_thread_error(BkThread *thread, const char *what); /* cuts the thread; returns BK_AGAIN */
bool bk_thread_spend(BkThread *thread);                         /* false, with an error, once it has run too long */
void bk_thread_report(BkThread *thread, const char *what);      /* an error at the thread's node */
