/* Automatic layout of a graph. It reads like a recipe: success runs down a column, each failure branches to the right,
 * and a long graph wraps into further columns as a newspaper does. It depends on the graph alone, never on the window.
 */
#pragma once

#include "ui/canvas/diagram.h"

/* Positions every box, from the wires and the marks. */
void ed_layout_graph(EdDiagram *diagram);

/* Positions the boxes that are not `placed`, each near a box that leads to it, and clear of all others. */
void ed_layout_rest(EdDiagram *diagram, const bool *placed);

/* Where a box would stand that follows this one by this port. */
EdPoint ed_layout_after(const EdBox *box, EdPort port);

/* Pushes down whatever the selected boxes overlap, and whatever that overlaps in turn. */
void ed_layout_make_room(EdDiagram *diagram);
