/* The job board: every job that is not done yet, and who works at what. */
#pragma once

#include "sim/world/status.h"

enum { BK_ON_RACK = BK_PARTIES };

typedef struct BkJob {
    BkJobId id;
    uint64_t turn; /* its age: the lowest is the oldest */
    BkWant want;   /* with no errand. Its `object` is the job's `what`. */
    BkObjectId poster, worker;
    bool is_awaited, is_awaited_in_run;
    BkObjectId waiter; /* whose thread awaits it; 0 for the scene's script */
    bool is_new;       /* it is to be offered in the next tick */
    uint64_t posted, expires, rests_until;
    BkObject *parties[BK_PARTIES]; /* whose destruction withdraws it; the script stands in for no poster */
    struct BkJob *next[BK_PARTIES + 1], *previous[BK_PARTIES + 1];
} BkJob;

/* The jobs for one reason. */
typedef struct BkRack {
    BkJob *first, *last; /* of those that nobody has taken, by age */
    uint32_t open, undone;
    int32_t top_priority, top_urgency; /* nobody works at it with a higher one */
    uint64_t deserted_at;              /* a tick in which nobody in the world was free for it */
} BkRack;

typedef struct BkJobEntry {
    BkJobId id;
    BkJob *job; /* null once it has gone */
} BkJobEntry;

typedef struct BkJobAlarm {
    uint64_t tick;
    BkJobId job;
} BkJobAlarm;

typedef struct BkBoard {
    BK_LIST(BkJobEntry) all;  /* by id */
    uint32_t count, takeable; /* `takeable`: those that are open, and no longer new */
    BkRack *racks;
    BK_LIST(BkJobAlarm) alarms; /* a heap. An alarm is never taken back. */
    BK_LIST(BkJobId) news;
    BK_LIST(struct BkBid) bids; /* a heap, within a tick */
} BkBoard;

BkBoard *bk_board(BkSim *sim);
BkJob *bk_job(const BkSim *sim, BkJobId id);       /* null if it has gone */
BkJob *bk_job_add(BkSim *sim, const BkJob *given); /* with the highest id so far; it is not open yet */
void bk_job_open(BkSim *sim, BkJob *job);
void bk_job_take(BkSim *sim, BkJob *job, BkObjectId worker);
void bk_job_remove(BkSim *sim, BkJob *job);
void bk_job_leave_party(BkSim *sim, BkJob *job, BkParty party);
void bk_job_set_new(BkSim *sim, BkJob *job, bool is_new);
void bk_job_announce(BkSim *sim, BkJob *job);
BkJob *bk_job_next_alarm(BkSim *sim); /* one whose time or rest may be over; null once there is none */
double bk_count_jobs(const BkSim *sim, const BkReason *reason, const BkObject *poster); /* null: anyone's */

static inline BkJob *bk_job_of(const BkSim *sim, const BkRun *root) {
    return root && root->want->errand ? bk_job(sim, root->want->errand->job) : NULL;
}

/* ---- Who works at what ---- */

BkDuty *bk_duty(const BkObject *agent, const BkReason *reason); /* null if it has none */
BkDuty *bk_duty_for_writing(BkSim *sim, BkObject *agent, const BkReason *reason);
void bk_take_up_duties(BkSim *sim, BkObject *agent);                      /* its definition's and its placement's */
void bk_note_duty(BkSim *sim, const BkObject *agent, const BkDuty *duty); /* after a change */

static inline int32_t bk_duty_priority(const BkDuty *duty) {
    return duty->games_priority >= 0 ? duty->games_priority : duty->works ? duty->works->priority : 0;
}

static inline int32_t bk_duty_urgency(const BkDuty *duty) {
    return duty->games_urgency >= 0 ? duty->games_urgency : duty->works ? duty->works->urgency : BK_URGENCY_JOB;
}
