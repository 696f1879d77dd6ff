/* Building: the edits that the map makes to a scene. Each is one undo step. */
#pragma once

#include "core/project/project.h"

/* A rectangle of tiles, with both corners inside it. */
typedef struct EdTiles {
    int left, top, right, bottom;
    double z; /* of its floor */
} EdTiles;

EdTiles ed_tiles_between(BkVector from, BkVector to); /* kept to where a map can be, on the floor of `from` */

char *ed_point_text(double x, double y, double z); /* as an attribute has it */
const char *ed_compass_word(BkVector facing);      /* the nearest */

/* Placements share their names with the objects that every world has, and with the language's own words. */
bool ed_id_is_reserved(const BkModel *model, const char *id);

/* A scene with one empty room. */
BkNode *ed_build_scene(EdProject *project);

/* The rest take the scene's id. In a scene of a required package, they work on this package's amendment. */

/* Walls go round the edge of the rectangle; floor fills it. The map grows to hold them, and is made if there is none.
 */
void ed_build_walls(EdProject *project, const char *scene, EdTiles tiles);
void ed_build_floor(EdProject *project, const char *scene, EdTiles tiles);
void ed_build_storey(EdProject *project, const char *scene,
                     double z); /* a new floor: an empty room as large as the nearest */
BkNode *ed_build_area(EdProject *project, const char *scene, EdTiles tiles);

/* A door that is put into a wall turns to fit, and the wall opens for it. It closes behind one that is moved away. */
BkNode *ed_build_place(EdProject *project, const char *scene, const char *definition, BkVector at);
void ed_build_move(EdProject *project, const char *scene, const BkNode *place, BkVector at);

/* A quarter turn clockwise, in which the footprint's north-west corner stays where it is. */
void ed_build_turn(EdProject *project, const char *scene, const BkNode *place);

/* Adds an expectation for `minutes` after the start, with the seed that it was seen under. */
BkNode *ed_build_expectation(EdProject *project, const char *scene, double minutes, const char *that, guint64 seed);
