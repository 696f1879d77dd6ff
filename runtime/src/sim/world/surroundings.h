/* The functions of expressions that look at many objects. */
#pragma once

#include "sim/world/evaluate.h"

typedef struct BkTypeRange {
    const BkType *const *items;
    uint32_t count;
} BkTypeRange;

BkTypeRange bk_bearers(const BkSim *sim, BkSymbol label); /* at least the live definitions of which one has it */
void bk_sweep_label(const BkSim *sim, BkSymbol label, BkSweep *sweep); /* at least all that have it */
BkObjectId bk_near(BkView *view, const BkObject *object, BkSymbol label, double radius);
double bk_area_sum(BkView *view, const BkObject *object, BkSymbol attribute);
bool bk_sums_what_moves(const BkSim *sim, BkSymbol attribute);

double bk_how_many(BkView *view, BkSymbol label, const BkObject *centre, double radius); /* in all, for no `centre` */

typedef struct BkNeighbour {
    const BkObject *object;
    double distance;
} BkNeighbour;

/* Visits the physical objects of one definition that are on a point's floor and within a radius of it, in no order. */
typedef struct BkAround {
    BkSweep sweep;
    const BkSim *sim;
    BkVector centre;
    double radius; /* `visit` may lower it */
    void (*visit)(struct BkAround *around, const BkObject *object, double distance);
} BkAround;

void bk_look_around(BkAround *around, const BkType *type);
