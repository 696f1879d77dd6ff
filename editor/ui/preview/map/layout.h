/* Where everything on the map is, in pixels: worked out once a frame, for both painting and hit-testing. No GTK. */
#pragma once

#include "core/building/footprint.h"
#include "core/session/view.h"

typedef struct EdCamera {
    double scale;      /* pixels a tile */
    double left, top;  /* the pixel at which the centre of tile 0 0 lies */
    int width, height; /* of the widget */
} EdCamera;

BkVector ed_camera_to_pixel(const EdCamera *camera, BkVector point);
BkVector ed_camera_to_world(const EdCamera *camera, double x, double y);
EdBounds ed_camera_box(const EdCamera *camera, EdBounds box);                  /* from the world to whole pixels */
void ed_camera_fit(EdCamera *camera, EdSession *session, const GArray *flaws); /* with each EdFlaw in view */
void ed_camera_zoom(EdCamera *camera, double factor, double x, double y);      /* about that pixel */

/* In order of painting. */
typedef enum EdLayer {
    ED_LAYER_FLAT, /* what can be walked over */
    ED_LAYER_SOLID,
    ED_LAYER_AGENT,
    ED_LAYER_HELD, /* what is carried, or lies on something */
    ED_LAYER_TRAY, /* what is nowhere, such as the weather, has a column at the edge */
    ED_LAYER_COUNT
} EdLayer;

typedef struct EdFigure {
    BkObjectId id;
    BkObjectInfo info;
    EdLayer layer;
    EdBounds box;        /* pixels */
    guint place_in_line; /* from 1; 0 if the agent is in none */
    guint pile;          /* how many agents stand on this very spot, if it is the one on top of several; else 0 */
    bool walking;
    bool is_covered; /* by that one */
} EdFigure;

/* A passage with an end in view. Its object may be on another floor. */
typedef struct EdLink {
    BkObjectId object;
    BkPassageInfo passage;
} EdLink;

typedef struct EdLayout {
    EdCamera camera;
    BkFloorInfo floor;      /* on show; all zero without a map */
    double lowest, highest; /* the heights that are on the floor on show, but for the second itself */
    GArray *figures;        /* EdFigure: those in view, oldest first. Their text is the world's. */

    GArray *links;      /* EdLink */
    GArray *tokens;     /* EdBounds: the boxes of the agents among them */
    guint agent_count;  /* among them */
    GHashTable *glides; /* where each agent was last drawn, so that sitting down is no jump */
} EdLayout;

/* So few agents that each has a bubble and a path. */
enum { ED_FEW_FIGURES = 12 };

void ed_layout_init(EdLayout *layout);
void ed_layout_clear(EdLayout *layout);

/* For the floor that `height` is on. `seconds` of real time have passed since the last call; with 0, agents are where
 * they are. */
void ed_layout_update(EdLayout *layout, EdSession *session, double height, double seconds);

bool ed_layout_shows_height(const EdLayout *layout, double z);             /* whether that is on the floor on show */
BkVector ed_layout_locate(EdSession *session, BkObjectId object);          /* where in the world it is drawn */
const EdFigure *ed_layout_find(const EdLayout *layout, BkObjectId object); /* null if it is out of view */
const EdFigure *ed_layout_pick(const EdLayout *layout, double x, double y);
