/* One look for a request. */
#pragma once

#include "sim/search/choice.h"

typedef enum BkSought {
    BK_FOUND,
    BK_SHARED, /* a `first` is served by the shares in the scratch memory */
    BK_HOLDING_OUT,
    BK_NOTHING
} BkSought;

/* One look for a request: searches, draws, holds out, and sets when to look again. */
BkSought bk_seek(BkSim *sim, BkObject *agent, const BkWant *want, const BkRun *run, BkPursuit *pursuit,
                 BkChoice *choice);
