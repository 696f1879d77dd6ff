/* A `first` whose `count` no one source has: what the agent carries counts, and the rest comes from several. */
#pragma once

#include "sim/search/choice.h"

/* If it is available, appends the shares to the scratch memory's, best first. There may be none. */
BkAvailability bk_plan_shares(const BkSearch *search);
