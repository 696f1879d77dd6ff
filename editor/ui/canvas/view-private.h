/* What the diagram view's camera (view.c) shares with its handling of the pointer and keys (input.c). */
#pragma once

#include "ui/canvas/paint.h"
#include "ui/canvas/view.h"

typedef enum EdDragKind {
    ED_DRAG_NONE,
    ED_DRAG_PAN,
    ED_DRAG_OVERVIEW,
    ED_DRAG_BAND,
    ED_DRAG_MOVE,
    ED_DRAG_WIRE,
    ED_DRAG_MARK
} EdDragKind;

typedef struct EdDrag {
    EdDragKind kind;
    bool moving; /* the pointer has gone far enough for this to be no click */
    bool second_click;
    guint button;
    GdkModifierType modifiers;
    EdHit hit;
    EdPoint pressed;     /* in the widget */
    EdPoint grabbed;     /* the same, in the diagram */
    EdPoint box_from;    /* where the box under the pointer stood */
    EdOverview overview; /* as it was at the press, since panning changes it */
    guint scroll_tick;
} EdDrag;

struct _EdDiagramView {
    GtkWidget parent_instance;
    const EdDiagramActions *actions;
    gpointer owner;
    EdDiagram *diagram;
    EdPainter *painter;
    EdOverlay overlay;
    GtkWidget *popover;

    double zoom;
    EdPoint corner; /* the point of the diagram at the widget's top left */
    bool fitting;
    double least_fit_zoom;
    EdRect home;        /* kept in sight while fitting */
    gint64 glide_start; /* by the monotonic clock */
    guint glide_tick;

    EdDrag drag;
    BkNode *current;
    EdPoint pointer; /* in the widget */
    bool has_pointer, space_held;
    double pinch_scale;
};

EdRect ed_diagram_view_get_visible(EdDiagramView *self);
void ed_diagram_view_add_input(EdDiagramView *self);
void ed_diagram_view_end_drag(EdDiagramView *self);
void ed_diagram_view_pan(EdDiagramView *self, double dx, double dy);             /* by pixels */
void ed_diagram_view_zoom_at(EdDiagramView *self, double factor, EdPoint fixed); /* a point of the widget */
