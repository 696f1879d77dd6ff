/* Whether each `first` of an interaction has a candidate. */
#pragma once

#include "sim/search/choice.h"

BkWhy bk_cull_prerequisites(BkSearch *search, BkChoice *choice);
bool bk_lacks_for_all(
    const BkChoice *choice); /* it lacks a prerequisite that every other object of its kind lacks too */
bool bk_want_first(BkSearch *search, const BkChoice *choice, uint32_t index,
                   BkWant *want); /* false: it does not apply */
BkSearch bk_search_inside(const BkSearch *outer, const BkWant *want);
