/* The search for the smallest change that meets every aim. It knows the content only as an EdProblem, and the same
 * readings always give the same answer. */
#pragma once

#include "core/tune/candidates.h"

typedef struct EdAnswer {
    double *values;            /* of each knob */
    EdReading *before, *after; /* of each aim, at the old values and at these, both on `batch` */
    EdReading *searched;       /* at these, on the search's seeds */
    double *nearest;           /* of each aim: the mean of any candidate that missed it least */
    guint batch;               /* of the last check; 0 if it was stopped before one */
    guint tried;
    bool stopped;
} EdAnswer;

/* Fails if the old values themselves are broken, or it is stopped before they are measured. */
EdTrial ed_search(const EdProblem *problem, EdAnswer *answer);
void ed_answer_clear(EdAnswer *answer);
