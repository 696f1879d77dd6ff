/* The body's part in a walk through passages: its legs, its crossings and its end. run/crossings.c drives it. */
#pragma once

#include "sim/body/waits.h"
#include "sim/world/passages.h"

BkJourney *bk_journey_new(BkSim *sim, BkObject *agent);
void bk_journey_free(BkSim *sim, BkJourney *journey);

/* Null if it is for anything else. */
static inline BkJourney *bk_journey_awaited(const BkSim *sim, const BkWait *wait) {
    const BkObject *agent = sim->journeys && wait->token ? bk_object(sim, wait->subject) : NULL;
    BkJourney *journey = agent && agent->agent ? agent->agent->journey : NULL;
    return journey && journey->token == wait->token ? journey : NULL;
}

void bk_journey_aim(BkJourney *journey, BkLeg leg);                 /* at the passage that the leg ends at, if any */
void bk_journey_set_out(BkSim *sim, BkJourney *journey, BkLeg leg); /* on the leg that was planned */
void bk_journey_end(BkSim *sim, BkJourney *journey, BkWhy why);     /* BK_WHY_NONE: it has arrived */
void bk_journey_stop(BkSim *sim, BkJourney *journey);               /* it is freed, now or after its clean-up */
void bk_journey_halt(BkSim *sim, BkJourney *journey);               /* its leg or crossing, if any */
void bk_journey_turn_back(BkSim *sim, BkJourney *journey);          /* from its passage; it then goes on */

/* Takes the walker over. Once that leg has ended, in whatever way, it stands at the nearer end. */
BkProgress bk_cross(BkSim *sim, BkJourney *journey, BkWait *wait);
BkProgress bk_after_leg(BkSim *sim, const BkWait *wait, BkProgress progress); /* for any wait that is over */
double bk_crossing_left(const BkJourney *journey);                            /* of its length */

/* The game, which is walking the agent, has brought it to a passage. */
void bk_reach_passage(BkSim *sim, BkTaskRecord *walk, const BkObject *object, uint32_t index, uint32_t end);
