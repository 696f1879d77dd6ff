/* Who gets which job. An agent that finds one at its turn bids for it, and the bids are settled when all turns are
 * over: by the priority of its `works`, then by its walk, then by its age. */
#pragma once

#include "sim/world/board.h"

/* Stages of a tick. The first three come before the turns. */
bool bk_ring_job_alarms(BkSim *sim); /* ends jobs that expire, and announces those that have rested */
bool bk_order_news(BkSim *sim);
bool bk_offer_jobs(BkSim *sim); /* wakes workers for the news */
bool bk_award_jobs(BkSim *sim);

int32_t bk_work_urgency(const BkStatus *status); /* the highest of what it works at; INT32_MIN for nothing */
bool bk_bid(BkSim *sim, BkObject *agent,
            int32_t floor); /* for a job more urgent than `floor`; false if there is none */
bool bk_is_on_shift(const BkSim *sim, const BkObject *agent, const BkDuty *duty);

static inline uint64_t bk_jobs_look_at(const BkSim *sim, const BkStatus *status) {
    return status->offered_at == sim->tick && status->has_looked_at != sim->tick ? 0 : status->jobs_look_at;
}
