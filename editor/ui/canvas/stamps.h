/* Small pictures that are painted once for each zoom and then copied: a crowd of boxes has few shapes among it. */
#pragma once

#include "ui/canvas/diagram.h"

#include <cairo.h>

typedef struct EdStamps EdStamps;

EdStamps *ed_stamps_new(void);
void ed_stamps_free(EdStamps *stamps);

/* Before each frame. `scale` is the screen's pixels to one of cairo's. */
void ed_stamps_prepare(EdStamps *stamps, double zoom, int scale);

/* Puts what `paint` paints within `rect` at the nearest whole pixel. All with one `key` must look alike. */
void ed_stamps_press(EdStamps *stamps, cairo_t *cr, guint key, EdRect rect,
                     void (*paint)(cairo_t *cr, const void *data), const void *data);
