/* The game's own distances, asked for in batches. A search is first run on guesses, which shows what it needs to know;
 * it is repeated until it has used no guess. */
#pragma once

#include "sim/search/choice.h"

void bk_soundings_open(BkScratch *scratch, bool keeps_known);

/* As bk_nav_distances(). While soundings are open, what is not known yet is guessed. */
void bk_sound(const BkSim *sim, BkScratch *scratch, const BkObject *agent, BkVector from, const BkVector *points,
              uint32_t count, double cutoff, double *distances);

/* Asks the game for all that was guessed. False, and closes them, if there was nothing. */
bool bk_soundings_take(const BkSim *sim, BkScratch *scratch);
