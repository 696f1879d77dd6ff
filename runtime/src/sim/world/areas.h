/* Areas: rectangles with names. */
#pragma once

#include "sim/world/world.h"

void bk_area_set(BkSim *sim, BkZone zone, bool is_games);
void bk_area_remove(BkSim *sim, BkSymbol name);
BkSymbol bk_area_once_called(const BkSim *sim, BkSymbol name); /* what the scene calls it now */
void bk_areas_index(BkSim *sim);
bool bk_area_holds(const BkSim *sim, const BkZone *zone, BkVector position);
const BkZone *bk_area_at(const BkSim *sim, BkVector position); /* the smallest, or null */
double bk_area_gap(const BkZone *zone, BkVector position);     /* no shorter walk from there leads into it */

/* For the sum of an attribute over what stands still in the area to change. */
void bk_watch_area(BkSim *sim, const BkZone *zone, BkSymbol attribute, const BkObject *watcher);
void bk_wake_area_watchers(BkSim *sim, BkVector position); /* after something there has come, gone or changed */
