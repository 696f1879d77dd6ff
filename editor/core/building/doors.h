/* A scene's maps as they are written, and how a door fits into them. */
#pragma once

#include "check/check.h"

const BkNode *ed_find_map(const BkModel *model, const char *scene,
                          double z); /* of the floor that a height is on, or null */
double ed_map_height(const BkNode *map);

/* Whether an object with a passage would stand in a wall there, or in a gap of one, with floor at the passage's ends.
 * If so, `*facing` becomes the way that it must face; the one that it holds is tried first. */
bool ed_door_fits(const BkModel *model, const char *scene, const char *definition, BkVector at, BkVector *facing);

BkVector ed_node_vector(const BkNode *node, const char *attribute, BkVector fallback); /* the node may be null */
