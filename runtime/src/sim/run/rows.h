/* Lines that stand in a row, at a slot with a `line_step`. */
#pragma once

#include "sim/body/waits.h"

bool bk_stands_in_row(const BkRun *run);
BkVector bk_end_of_row(const BkSim *sim, const BkRun *run);  /* where a newcomer makes for */
bool bk_is_down_the_row(const BkSim *sim, const BkRun *run); /* its `point` is not the access point */

/* Moves one that is in line up to its place, or to the access point once it is admitted. BK_DONE if it stands. */
BkProgress bk_move_up(BkSim *sim, BkRun *run);
bool bk_must_move_up(const BkSim *sim, const BkRun *run);
void bk_stir_rows(BkSim *sim, const BkObject *object); /* after its line has changed */
