/* Nodes that leave their graph: through the clipboard, or into a shared graph. No GTK. */
#pragma once

#include "ui/canvas/edits.h"

/* Nodes and notes as XML, with the locals that they use and the wires among them alone. */
char *ed_graph_copy(EdProject *project, const BkNode *graph, const GPtrArray *nodes);

/* Adds the nodes in a piece of XML under fresh ids, with their top left corner at `corner`, or below all else for null.
 * Returns the new nodes and notes: none if the text holds no node or note. */
GPtrArray *ed_graph_paste(EdProject *project, const BkNode *graph, const char *xml, const EdPoint *corner);

/* Moves nodes into a new shared graph, and returns the call that stands in their place and does what they did. Locals
 * that they read become parameters. Where no call could do the same, it fails with a sentence that says why. */
BkNode *ed_graph_extract(EdProject *project, const BkNode *graph, const GPtrArray *nodes, const char *id,
                         GError **error);

/* The child of `graph` that holds a node, or null if the node is elsewhere. */
BkNode *ed_graph_child_holding(const BkNode *graph, const BkNode *node);
