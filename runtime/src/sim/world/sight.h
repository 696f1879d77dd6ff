/* Who sees whom: on one floor, with no wall and nothing opaque between. */
#pragma once

#include "sim/world/evaluate.h"

bool bk_sees(BkView *view, const BkObject *x, const BkObject *y);

/* The same, with another judge of what stands between them and may be opaque, which is the view's `me`. */
typedef bool (*BkBlindFunction)(BkView *view, void *user);
bool bk_sees_past(BkView *view, const BkObject *x, const BkObject *y, BkBlindFunction is_opaque, void *user);
bool bk_is_view_walled(const BkSim *sim, BkVector from, BkVector to); /* whatever is opaque */
