/* The priorities that an interaction's objects can have for a reason. */
#pragma once

#include "sim/search/candidates.h"

/* Those of an offer's objects that meet `terms` may have this priority. */
typedef struct BkRank {
    const BkOffer *offer;
    int32_t priority;
    BkTerms terms;
} BkRank;

/* Adds them to the scratch memory's. Each object meets the terms of one that has at least its priority. */
void bk_list_ranks(BkSearch *search, const BkOffer *offer);
int32_t bk_top_priority(BkSearch *search); /* nothing that serves its reason has a higher one */
