/* Filling a new world. */
#pragma once

#include "sim/world/world.h"

void bk_populate(BkSim *sim);     /* `auto` objects, then the scene's placements */
void bk_create_autos(BkSim *sim); /* those that the world has not had yet */
BkObject *bk_place_create(BkSim *sim, const BkPlace *place);
void bk_place_settle(BkSim *sim, BkObject *object, const BkPlace *place); /* what may name other placements */
