/* Who could join a gathering. */
#pragma once

#include "sim/search/choice.h"
#include "sim/world/surroundings.h"

bool bk_may_join(const BkObject *object, const BkOffer *offer); /* or host, as far as a gathering that is there goes */
bool bk_could_gather(const BkSearch *search, const BkChoice *choice);
BkWant bk_invitation(const BkWant *hosts);

/* Leaves in the scratch memory's neighbours those in the radius who are free to be invited, nearest first. */
void bk_find_company(const BkSim *sim, BkScratch *scratch, const BkObject *host, const BkObject *object,
                     const BkOffer *offer);

/* Whether nothing but its score rules the choice's interaction out for a guest. Fills the choice in. */
bool bk_would_come(const BkSim *sim, BkScratch *scratch, const BkObject *guest, const BkWant *invitation,
                   BkChoice *choice);
