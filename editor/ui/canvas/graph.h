/* Reads a graph element as a diagram. Reading changes nothing. */
#pragma once

#include "tree/problems.h"
#include "ui/canvas/diagram.h"
#include "ui/canvas/sentence.h"

/* Whether a graph's child is a node: also one of an unknown kind, so that it can be seen and deleted. */
bool ed_graph_is_node(const BkNode *child);

const char *ed_port_attribute(EdPort port); /* "next" or "else" */
const char *ed_mark_attribute(EdMark mark); /* "start" or "cleanup" */

BkNode *ed_graph_find(const BkNode *graph, const char *id); /* null for null */
BkNode *ed_graph_first_node(const BkNode *graph);
BkNode *ed_graph_marked(const BkNode *graph, EdMark mark);

/* The node at which the successes from the start run out; null if they never do. */
BkNode *ed_graph_end_of_flow(const BkNode *graph);

/* Whether nothing in the graph has a position of its own, so that its layout follows every edit. */
bool ed_graph_is_automatic(const BkNode *graph);

/* A note is a comment in a graph. Once it has been moved, its text ends in its position: "Too slow? @256,56". */
char *ed_note_text(const BkNode *comment);
char *ed_note_spell(const char *text, const EdPoint *position); /* the comment's text; `position` may be null */

/* The position that a node or a note has in the file. */
bool ed_graph_position(const BkNode *child, EdPoint *position);

char *ed_box_text(const BkNode *child); /* a node's sentence, or a note's text */

/* Boxes in document order, with their positions, marks and wires; no text and no routes. Enough for editing. */
EdDiagram *ed_graph_arrange(const BkNode *graph);

/* All of it, ready to paint. `earlier`, which may be null, only saves work. */
EdDiagram *ed_graph_draw(const BkNode *graph, const EdDiagram *earlier);

/* Gives each box the problems of its node and of that node's children. */
void ed_diagram_show_problems(EdDiagram *diagram, const BkProblems *problems);

/* Adds a message to a box, and raises its fault to at least this one. */
void ed_box_add_problem(EdBox *box, EdFault fault, const char *message);

/* The nodes and notes of the selected boxes. */
GPtrArray *ed_diagram_selection(const EdDiagram *diagram);
void ed_diagram_select_nodes(EdDiagram *diagram, const GPtrArray *nodes);

/* A set of the nodes in a list. */
GHashTable *ed_node_set(const GPtrArray *nodes);
