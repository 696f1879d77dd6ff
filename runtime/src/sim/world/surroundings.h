/* The functions of expressions that look at many objects. */
#pragma once

#include "sim/world/evaluate.h"

BkObjectId bk_near(BkView *view, const BkObject *object, BkSymbol label, double radius);
double bk_area_sum(BkView *view, const BkObject *object, BkSymbol attribute);
