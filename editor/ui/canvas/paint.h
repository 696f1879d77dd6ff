/* Paints a diagram with cairo. */
#pragma once

#include "ui/canvas/diagram.h"

#include <pango/pangocairo.h>

/* Further out than this, text could not be read, and boxes are plain blocks of colour. */
#define ED_DETAIL_ZOOM 0.42

/* What the view adds to the diagram: the theme, and whatever the pointer is doing. */
typedef struct EdOverlay {
    bool dark, focused;
    int scale;        /* of the screen */
    double unsettled; /* 1 as boxes start to glide, 0 once they have arrived */
    EdHit hover;
    EdRect band;   /* empty for none */
    int wire_from; /* a wire is being dragged from this box; else ED_NO_BOX */
    EdPort wire_port;
    EdMark mark; /* this is being dragged; else ED_MARK_COUNT */
    EdPoint loose_end;
    int target; /* the box that either would land on */
    int splice; /* the wire that a dragged box would land in, or -1 */
} EdOverlay;

#define ED_OVERLAY_NONE                                                                                                \
    ((EdOverlay){.scale = 1, .wire_from = ED_NO_BOX, .mark = ED_MARK_COUNT, .target = ED_NO_BOX, .splice = -1})

/* Keeps shaped text from one frame to the next. */
typedef struct EdPainter EdPainter;

EdPainter *ed_painter_new(const PangoFontDescription *font);
void ed_painter_free(EdPainter *painter);

/* Paints the `visible` part, with its top left corner at the origin of `cr`. */
void ed_painter_paint(EdPainter *painter, cairo_t *cr, const EdDiagram *diagram, const EdOverlay *overlay,
                      EdRect visible, double zoom);

/* A family's colour and glyph, as on its boxes, in a square of `size` at the origin. */
void ed_paint_family(cairo_t *cr, int family, double size);
