/* The lines that form at slots. What is more urgent than free will goes first; otherwise, the order of arrival. */
#pragma once

#include "sim/world/world.h"

bool bk_take_place(BkSim *sim, BkRun *run); /* on arrival: false if it has to wait */
void bk_move_line_up(BkSim *sim, const BkObject *object);
uint32_t bk_ahead_in_line(const BkRun *run, uint32_t most);
uint32_t bk_place_in_line(const BkRun *run);   /* likewise, but those who are leaving count until they have */
uint64_t bk_run_lockout_end(const BkRun *run); /* 0 for a direct order */

/* `awaited` gets a job whose poster waits for it in that ring, if there is one. */
bool bk_would_deadlock(const BkSim *sim, const BkRun *run, BkJobId *awaited);
