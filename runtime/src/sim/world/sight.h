/* Who sees whom: on one floor, with no wall and nothing opaque between. */
#pragma once

#include "sim/world/evaluate.h"

bool bk_sees(BkView *view, const BkObject *x, const BkObject *y);
