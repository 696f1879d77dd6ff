/* Finding the best candidates. */
#pragma once

#include "sim/search/choice.h"

void bk_judge(BkSearch *search, BkChoice *choice); /* every cull, in order */
bool bk_ranks_before(const BkSearch *search, const BkChoice *a, const BkChoice *b);
bool bk_is_looked_at(const BkSearch *search, const BkObject *object, const BkOffer *offer);
double bk_score(const BkChoice *choice);
void bk_keep(const BkSearch *search, const BkChoice *choice); /* if it is among the best */
const BkChoice *bk_last_kept(const BkSearch *search);         /* the one to beat, once the list is full */

/* Leaves the best in `scratch->best`: one, or for free will the agent's `top`. */
void bk_search(BkSearch *search);
