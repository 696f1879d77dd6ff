/* Routes for wires: level and upright lines that keep clear of boxes, and of wires that lead elsewhere. */
#pragma once

#include "canvas/diagram.h"

void ed_route_wires(EdDiagram *diagram);

/* While the selected boxes are dragged by `step`: moves them, and routes only the wires that stretch. */
void ed_route_move_selection(EdDiagram *diagram, EdPoint step);
