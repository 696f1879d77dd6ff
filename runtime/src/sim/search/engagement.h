/* What an agent is bound to, and so what may interrupt it. */
#pragma once

#include "sim/world/world.h"

typedef struct BkEngagement {
    bool is_interruptible;
    int32_t urgency; /* INT32_MIN if it is free */
} BkEngagement;

BkEngagement bk_engagement(const BkObject *agent);

bool bk_is_being_served(const BkObject *agent, const BkReason *reason); /* by one of its runs */
