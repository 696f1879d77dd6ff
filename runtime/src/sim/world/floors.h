/* The floors of a world, as the scene lays them out and the game changes them. */
#pragma once

#include "sim/world/world.h"

#define BK_MAX_TILES (UINT64_C(1) << 26) /* on all floors together */

void bk_lay_scene_floors(BkSim *sim);
uint32_t bk_floor_exactly_at(const BkSim *sim, double z);       /* or BK_NO_INDEX */
bool bk_has_room_for_floor(const BkSim *sim, BkFloorView view); /* in place of one at its height */
void bk_set_floor(BkSim *sim, BkFloorView view);                /* if memory fails, nothing has changed */
void bk_remove_floor(BkSim *sim, uint32_t index);
void bk_set_walls(BkSim *sim, BkPatch patch, const uint8_t *tiles);
