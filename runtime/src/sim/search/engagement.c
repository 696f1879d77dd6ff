/* What an agent is bound to. */
#include "sim/search/engagement.h"

static bool can_interrupt(const BkRun *run) {
    return !run->started || run->offer->interaction->interruptible;
}

/* All do but the game's own claims. */
static bool binds_partner(const BkRun *claim) {
    return claim->phase != BK_HELD || claim->parent;
}

BkEngagement bk_engagement(const BkObject *agent) {
    bool is_interruptible = !agent->agent->pending;
    int32_t urgency = INT32_MIN;
    for (const BkRun *run = agent->agent->run; run; run = run->parent) {
        is_interruptible &= can_interrupt(run) && (run->parent || !run->ending);
        urgency = run->want->urgency;
    }
    for (const BkRun *claim = agent->claims; claim; claim = claim->next_on_object) {
        if (!binds_partner(claim))
            continue;
        is_interruptible &= can_interrupt(claim);
        urgency = claim->want->urgency > urgency ? claim->want->urgency : urgency;
    }
    return (BkEngagement){is_interruptible, urgency};
}

bool bk_is_being_served(const BkObject *agent, const BkReason *reason) {
    for (const BkRun *run = agent->agent->run; run; run = run->parent) {
        if (run->want->reason == reason)
            return true;
        for (uint32_t i = 0; run->offer && !run->want->reason && i < run->offer->interaction->serves.count; i++)
            if (run->offer->interaction->serves.items[i].reason == reason)
                return true;
    }
    return false;
}
