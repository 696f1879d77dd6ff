/* Making a call that was read. */
#pragma once

#include "record/calls.h"

/* Any but a load, a reload and a choice of events, which mean something else to a replica. */
BkResult bk_make_call(BkWorld *world, const BkCall *call);
