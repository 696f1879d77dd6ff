/* Room for the map's labels: none covers another, or a token. No GTK. */
#pragma once

#include "ui/preview/map/layout.h"

/* Where a label lies of what it is about. */
typedef enum EdSide { ED_SIDE_ABOVE, ED_SIDE_BELOW, ED_SIDE_RIGHT, ED_SIDE_LEFT, ED_SIDE_NONE } EdSide;

typedef struct EdLabels {
    const EdLayout *layout;
    GArray *boxes; /* EdBounds: the labels of this frame */
} EdLabels;

/* Takes the box for a label, if no other has any of it. It may lie under tokens. */
bool ed_labels_reserve(EdLabels *labels, EdBounds box);

/* Finds room beside a figure, `gap` pixels from it, that hides the least of other objects. Only a label that is
 * `needed` may cover a token, where there is no other way. */
EdSide ed_labels_place(EdLabels *labels, const EdFigure *figure, double gap, bool needed,
                       EdBounds *box); /* its size in */
