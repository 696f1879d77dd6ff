/* The pruned search. */
#pragma once

#include "sim/search/choice.h"

/* Visits at least those objects of the offer's that the agent may use after a walk no longer than `walk`. */
void bk_sweep_offer(const BkSearch *search, const BkOffer *offer, BkSweep *sweep, double walk);
uint32_t bk_skippable(const BkSearch *search); /* for a sweep that has no use for what is taken */
void bk_prune_free_will(BkSearch *search);
void bk_prune_reason(BkSearch *search);

bool bk_is_quiet(const BkSim *sim,
                 const BkObject *agent); /* free will is certain to find nothing, even were all free */
