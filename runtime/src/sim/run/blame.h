/* Noting why a run ends. */
#pragma once

#include "sim/run/graph.h"

void bk_blame(BkSim *sim, BkRun *run, BkCause cause);

/* Notes why the node of a run's top frame fails, if no edge catches that. Returns BK_FAILS. */
BkProgress bk_node_fails(BkSim *sim, BkRun *run, BkWhy why, const char *format, ...) BK_PRINTF(4, 5);

void bk_forgive(BkRun *run); /* an edge has caught the failure */
BkCause bk_cause_at(BkSim *sim, const BkFrame *frame, BkWhy why, BkSymbol text);
BkCause bk_overtaken_by(const BkRun *run, BkWhy why);
