/* The culls that need no path, and what an interaction is worth to an agent. */
#pragma once

#include "sim/search/choice.h"

void bk_search_init(BkSearch *search, const BkSim *sim, BkScratch *scratch, const BkObject *agent, const BkWant *want);
BkWhy bk_cull_terms(BkSearch *search, BkChoice *choice);    /* all up to `refused`; sets the priority */
bool bk_terms_may_fail(const BkSim *sim, const BkRun *run); /* if not, whatever changes that pokes its agent */
BkWhy bk_cull_cheaply(BkSearch *search, BkChoice *choice);  /* all up to `taken` */
double bk_lure_gain(BkSearch *search, const BkAdvertisement *advertisement, uint32_t level); /* for `view.object` */
double bk_gain(BkSearch *search, const BkOffer *offer);                                      /* likewise */
