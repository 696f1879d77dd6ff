/* The map: the running world, to watch and to handle. */
#pragma once

#include "ui/preview/map/painter.h"

#define ED_TYPE_MAP (ed_map_get_type())
G_DECLARE_FINAL_TYPE(EdMap, ed_map, ED, MAP, GtkWidget)

GtkWidget *ed_map_new(EdStage *stage);
void ed_map_zoom(EdMap *self, double factor); /* about its middle */
void ed_map_fit(EdMap *self);                 /* and goes on fitting, until it is panned or zoomed */

/* As it would be painted now. */
const EdLayout *ed_map_get_layout(EdMap *self);

/* ---- Among the map's own files ---- */

typedef enum EdMapGrip { ED_GRIP_NONE, ED_GRIP_GROUND, ED_GRIP_FIGURE, ED_GRIP_TOOL } EdMapGrip;

struct _EdMap {
    GtkWidget parent;
    EdStage *stage;
    EdLayout layout;
    EdMapPainter painter;
    bool fitting, outdated;
    char *scene;
    guint flaw_count; /* for which it was last fitted */
    gint64 laid_out_at;
    guint64 painted; /* a digest of what the last frame showed */

    EdSketch sketch;
    EdMapGrip grip;
    bool dragged;
    BkObjectId held;
    BkVector pointer, grabbed_at; /* in pixels; in the world */
    GtkWidget *popover;
};

void ed_map_add_controllers(EdMap *self);
void ed_map_redraw(EdMap *self);
