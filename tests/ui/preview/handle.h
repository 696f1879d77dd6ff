/* Handles the preview in the real window: finds its parts, and points at its objects and tiles. */
#pragma once

#include "core/session/session-world.h"
#include "core/world/objects.h"
#include "ui/harness/harness.h"
#include "ui/preview/map/map.h"
#include "ui/preview/preview.h"
#include "ui/preview/stage/panel.h"

/* The scene runs by itself as soon as the package is open; this winds it back to a known moment. */
EdProject *preview_open_paused(const char *package, uint64_t tick);

EdStage *preview_stage(void);
EdSession *preview_session(void);
GtkWidget *preview_map(void);

/* In the map's own pixels. */
BkVector preview_tile(double x, double y);
BkVector preview_object(const char *name);

void preview_click(BkVector pixel);
void preview_drag(BkVector from, BkVector to);
void preview_show_page(const char *title);
void preview_pause(void);
void preview_play(const char *speed); /* by its label in the menu */
