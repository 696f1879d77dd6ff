/* Routes for wires: level and upright lines that keep clear of boxes, and of wires that lead elsewhere. */
#pragma once

#include "ui/canvas/diagram.h"

void ed_route_wires(EdDiagram *diagram);

/* Takes the routes of an earlier diagram if that has the same boxes and wires, as it has while one types in a field. */
bool ed_route_reuse(EdDiagram *diagram, const EdDiagram *earlier);

/* While the selected boxes are dragged by `step`: moves them, and routes only the wires that stretch. */
void ed_route_move_selection(EdDiagram *diagram, EdPoint step);
