/* What average() reads: a need or an attribute, added up over the objects with a label and over the time so far. */
#pragma once

#include "sim/world/world.h"

/* For one of the scene's averages. Between two samples, the sum and the count are taken to change evenly. */
typedef struct BkTotal {
    uint64_t next;       /* one more than the tick of the last sample; 0 before the first */
    double sum, count;   /* in that sample */
    double area, weight; /* of those two, over the ticks up to it */
} BkTotal;

#define BK_LARGEST_SAMPLE 1e200 /* so that no total overflows */

BkTotal *bk_totals_for_writing(BkSim *sim); /* in the order of the scene's averages */
void bk_averages_sample(BkSim *sim);        /* before each tick, in a scene that has any */

/* One that is not the scene's, with BK_NO_INDEX, has no past. It is 0 while there has been no such object. */
double bk_average(const BkSim *sim, BkAverage average, uint32_t index);
