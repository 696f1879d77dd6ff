/* An object's status. */
#include "sim/world/status.h"

#include "sim/world/objects.h"
#include "sim/world/traits.h"

BkStatus *bk_status(BkSim *sim, BkObject *object) {
    BkExtra *extra = bk_extra(sim, object);
    if (!extra->status)
        extra->status = BK_TAKE(&sim->pool, BkStatus);
    return extra->status;
}

void bk_status_free(BkSim *sim, BkObject *object) {
    BkStatus *status = bk_status_of(object);
    if (!status)
        return;
    BK_ASSERT(!status->holder && !status->held.count && !status->jobs[BK_AS_POSTER]);
    for (uint32_t i = 0; i < status->effects.count; i++)
        bk_count_label(sim, object, status->effects.items[i].effect->named.symbol, true, -1);
    for (uint32_t i = 0; i < status->ages.count; i++)
        BK_GIVE_LIST(&sim->pool, status->ages.items[i].batches);
    if (status->gathering)
        status->gathering->object = NULL;
    BK_GIVE_LIST(&sim->pool, status->effects);
    BK_GIVE_LIST(&sim->pool, status->ages);
    BK_GIVE_LIST(&sim->pool, status->held);
    BK_GIVE_LIST(&sim->pool, status->duties);
    BK_GIVE(&sim->pool, status);
}

BkGathering *bk_agents_gathering(const BkObject *agent) {
    for (const BkRun *run = agent && agent->agent ? agent->agent->run : NULL; run; run = run->parent)
        if (bk_gathering_of(run))
            return bk_gathering_of(run);
    return NULL;
}
