/* Finding the best candidates. */
#pragma once

#include "sim/search/choice.h"

void bk_judge(BkSearch *search, BkChoice *choice); /* every cull, in order */
bool bk_ranks_before(const BkSearch *search, const BkChoice *a, const BkChoice *b);
bool bk_is_looked_at(const BkSearch *search, const BkObject *object, const BkOffer *offer);
double bk_score(const BkChoice *choice);
void bk_keep(const BkSearch *search, const BkChoice *choice); /* if it is among the best, and not kept yet */

/* The one to beat, once the list is full. */
static inline const BkChoice *bk_last_kept(const BkSearch *search) {
    const BkScratch *scratch = search->scratch;
    return scratch->best.count == search->places ? &scratch->best.items[scratch->best.count - 1] : NULL;
}

/* Leaves the best in `scratch->best`: one, or for free will the agent's `top`. */
void bk_search(BkSearch *search);
