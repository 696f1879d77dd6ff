/* The passage that is all that keeps an agent from an object. */
#pragma once

#include "sim/search/choice.h"

const BkLink *bk_obstacle(const BkSearch *search, const BkChoice *choice); /* null unless it is unreachable by one */
