/* Whether each `first` of an interaction has a candidate. */
#pragma once

#include "sim/search/choice.h"

BkWhy bk_cull_prerequisites(BkSearch *search, BkChoice *choice);
bool bk_lacks_for_all(
    const BkChoice *choice); /* it lacks a prerequisite that every other object of its kind lacks too */
void bk_add_blockers(BkSearch *search, const BkChoice *choice); /* whose release might free a choice that is held up */
