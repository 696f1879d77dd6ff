/* Lays out clusters of boxes so that the links between them read from left to right. */
#pragma once

#include "ui/canvas/diagram.h"

enum { ED_CLUSTER_INDENT = 16 };

/* `heads[i]` is the first box of the cluster that box `i` is in; the others follow it at once, and are stacked beneath
 * it, indented. Wires end at heads. */
void ed_layout_clusters(EdDiagram *diagram, const int *heads);

/* Marks as faulty each wire that lies on a cycle of wires that `count`. */
void ed_mark_cycles(EdDiagram *diagram, const int *heads, bool (*counts)(const EdWire *wire));
