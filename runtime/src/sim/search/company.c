/* Who could join a gathering. */
#include "sim/search/company.h"

#include "sim/search/culls.h"
#include "sim/search/engagement.h"
#include "sim/search/search.h"
#include "sim/world/errands.h"
#include "sim/world/occupancy.h"
#include "sim/world/pose.h"
#include "sim/world/status.h"
#include "sim/world/surroundings.h"

#include <stdlib.h>

bool bk_may_join(const BkObject *object, const BkOffer *offer) {
    const BkGathering *gathering = bk_gathering_at(object);
    return !gathering || (gathering->offer == offer && !gathering->starts_at &&
                          gathering->members.count < offer->interaction->gather->max);
}

BkWant bk_invitation(const BkWant *hosts) {
    return (BkWant){.from = BK_FROM_INVITATION, .urgency = hosts->urgency, .target = hosts->target};
}

static bool is_free_to_come(const BkObject *guest) {
    const BkAgent *agent = guest->agent;
    if (agent->is_manual || guest->doomed || guest->claims || bk_agents_gathering(guest))
        return false;
    for (const BkRun *claim = agent->claims; claim; claim = claim->next_own)
        if (claim->object && claim->object->agent && claim->object != guest)
            return false;
    BkEngagement engagement = bk_engagement(guest);
    return engagement.is_interruptible && engagement.urgency <= BK_URGENCY_FREE_WILL &&
           (!agent->run || bk_outermost(agent->run)->want->from == BK_FROM_FREE_WILL);
}

bool bk_would_come(const BkSim *sim, BkScratch *scratch, const BkObject *guest, const BkWant *invitation,
                   BkChoice *choice) {
    BkSearch search;
    bk_search_init(&search, sim, scratch, guest, invitation);
    search.first_lookup = scratch->lookups.count;
    bk_judge(&search, choice);
    scratch->lookups.count = search.first_lookup;
    choice->why = choice->why == BK_WHY_LOW_SCORE ? BK_WHY_NONE : choice->why;
    return !choice->why;
}

typedef struct Company {
    BkAround around;
    BkScratch *scratch;
    const BkObject *host, *object;
    const BkOffer *offer;
    BkWant invitation;
    uint32_t lacking;
} Company;

static void look_round(Company *company) {
    const BkSim *sim = company->around.sim;
    company->around.centre = bk_position(sim, company->object->type->is_physical ? company->object : company->host);
    company->around.radius = company->offer->interaction->gather->radius;
    for (uint32_t i = 0; i < sim->live_types.count; i++)
        if (sim->live_types.items[i]->is_agent && sim->live_types.items[i]->has_free_will)
            bk_look_around(&company->around, sim->live_types.items[i]);
}

static void count_guest(BkAround *around, const BkObject *guest, double distance) {
    Company *company = (Company *)around;
    BkChoice choice = {.object = company->object, .offer = company->offer};
    (void)distance;
    if (guest != company->host && is_free_to_come(guest) &&
        bk_would_come(around->sim, company->scratch, guest, &company->invitation, &choice) && !--company->lacking)
        around->radius = -1;
}

static bool has_room_for(const BkChoice *choice, const BkObject *host, uint32_t count) {
    uint64_t room = 0;
    for (uint32_t i = 0; i < choice->offer->slot_count; i++) {
        uint32_t slot = choice->offer->slots[i], capacity = choice->object->type->slots.items[slot].capacity;
        uint32_t others = bk_slot_load(choice->object, slot, host, false).others;
        room += capacity > others ? capacity - others : 0;
    }
    return room >= count;
}

bool bk_could_gather(const BkSearch *search, const BkChoice *choice) {
    uint32_t min = choice->offer->interaction->gather->min;
    if (min <= 1 || bk_gathering_at(choice->object) || search->want->from == BK_FROM_INVITATION)
        return true;
    for (const BkSearch *outer = search->outer; outer; outer = outer->outer)
        if (outer->want->from == BK_FROM_INVITATION) /* or guests would ask round for ever */
            return false;
    Company company = {{.sim = search->sim, .visit = count_guest},
                       search->scratch,
                       search->agent,
                       choice->object,
                       choice->offer,
                       bk_invitation(search->want),
                       min - 1};
    if (has_room_for(choice, search->agent, min))
        look_round(&company);
    return !company.lacking;
}

static void list_guest(BkAround *around, const BkObject *guest, double distance) {
    Company *company = (Company *)around;
    if (guest != company->host && is_free_to_come(guest))
        BK_PUSH(company->scratch->pool, company->scratch->neighbours, (BkNeighbour){guest, distance});
}

static int nearest_first(const void *first, const void *second) {
    const BkNeighbour *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->object->id > b->object->id) - (a->object->id < b->object->id);
}

void bk_find_company(const BkSim *sim, BkScratch *scratch, const BkObject *host, const BkObject *object,
                     const BkOffer *offer) {
    scratch->neighbours.count = 0;
    look_round(&(Company){.around = {.sim = sim, .visit = list_guest},
                          .scratch = scratch,
                          .host = host,
                          .object = object,
                          .offer = offer});
    if (scratch->neighbours.count)
        qsort(scratch->neighbours.items, scratch->neighbours.count, sizeof(BkNeighbour), nearest_first);
}
