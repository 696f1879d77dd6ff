/* The widget that shows a diagram. It pans, zooms and selects by itself, and reports all else to its owner. */
#pragma once

#include "ui/canvas/diagram.h"

#include <gtk/gtk.h>

#define ED_ZOOM_STEP 1.25

/* What the user asks for. Points are in the diagram's units. Any may replace the diagram. */
typedef struct EdDiagramActions {
    void (*selection_changed)(gpointer owner);
    /* A wire was dropped on box `to`, or on empty space. Null where nothing can be wired. */
    void (*connect)(gpointer owner, int from, EdPort port, int to, EdPoint point);
    void (*activate)(gpointer owner, EdHit hit, EdPoint point); /* a double click, or Enter */
    void (*show_menu)(gpointer owner, EdHit hit, EdPoint point);
    /* The rest are null where boxes stay put, and have neither marks nor breakpoints. */
    void (*moved)(gpointer owner, int wire); /* the selected boxes, perhaps onto a wire; else that is -1 */
    void (*set_mark)(gpointer owner, EdMark mark, int box);
    void (*toggle_breakpoint)(gpointer owner, int box);
} EdDiagramActions;

#define ED_TYPE_DIAGRAM_VIEW (ed_diagram_view_get_type())
G_DECLARE_FINAL_TYPE(EdDiagramView, ed_diagram_view, ED, DIAGRAM_VIEW, GtkWidget)

EdDiagramView *ed_diagram_view_new(const char *accessible_name, const EdDiagramActions *actions, gpointer owner);

/* Takes the diagram over and abandons any drag. After changing the shown diagram in place, queue a draw. */
void ed_diagram_view_show(EdDiagramView *self, EdDiagram *diagram);
EdDiagram *ed_diagram_view_get_diagram(EdDiagramView *self);

/* Selects one box or none, scrolls to it and tells the owner. */
void ed_diagram_view_select(EdDiagramView *self, int box);

/* The selected box that the keys act on, or ED_NO_BOX. */
int ed_diagram_view_get_current(EdDiagramView *self);

/* Shows everything, and goes on doing so as the diagram or the pane changes, until the user moves something. */
void ed_diagram_view_fit(EdDiagramView *self);
/* The same, but where that would be too small to read, it shows the surroundings of `home`. */
void ed_diagram_view_open(EdDiagramView *self, EdPoint home);
void ed_diagram_view_hold_still(EdDiagramView *self);
void ed_diagram_view_zoom_by(EdDiagramView *self, double factor);
void ed_diagram_view_reveal(EdDiagramView *self, EdRect rect);

EdPoint ed_diagram_view_to_widget(EdDiagramView *self, EdPoint point);
EdPoint ed_diagram_view_from_widget(EdDiagramView *self, double x, double y);

/* Where to put something new: under the pointer, or else in the middle. */
EdPoint ed_diagram_view_get_spot(EdDiagramView *self);

/* Shows a popover that points at a spot of the diagram. It takes the popover over; the focus comes back. */
void ed_diagram_view_pop_up(EdDiagramView *self, GtkPopover *popover, EdPoint point);
