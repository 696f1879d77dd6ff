/* Making and releasing claims. */
#pragma once

#include "sim/search/choice.h"

void bk_claim_link(BkSim *sim, BkRun *run); /* into its agent's and its object's lists, with its reservation */
void bk_claim(BkSim *sim, BkRun *run, const BkChoice *choice);
void bk_detach(BkSim *sim, BkRun *run); /* from its object, which is about to go */
void bk_release(BkSim *sim, BkRun *run);
void bk_release_held(BkSim *sim, BkRun *run);    /* a claim that is on no stack; frees it */
bool bk_holds_mount(const BkRun *run);           /* ending it would dismount its agent */
void bk_claim_move_last(BkSim *sim, BkRun *run); /* in its object's list, which is the order of a line */
