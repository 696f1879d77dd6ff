/* NLopt's methods, as a search uses them. Each adds candidates, until it settles or they reach their limit. None takes
 * derivatives or random numbers. */
#pragma once

#include "core/tune/candidates.h"

/* `stride` is the first step, as a share of each knob's range. */

/* Makes for the nearest values at which every aim is safe, by linear models of the aims (COBYLA). */
void ed_method_approach(EdCandidates *candidates, const EdCandidate *from, double stride);

/* The same for the least sum of moves, each knob keeping its direction. That lets the weaker levers go back. */
void ed_method_economise(EdCandidates *candidates, const EdCandidate *from, double stride);

/* Feels its way to less risk, where the aims are too stepped for a model (Subplex). */
void ed_method_feel(EdCandidates *candidates, const EdCandidate *from, double stride);

/* Looks at `count` points all over the ranges, for where an aim is flat near the old values (DIRECT-L). A second call
 * gets the first one's points for nothing. */
void ed_method_survey(EdCandidates *candidates, guint count);
