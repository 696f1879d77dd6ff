/* The canvas's edits, as commands on a project. Each is one undo step. No GTK.
 *
 * A graph in which nothing has a position stays that way, and is laid out afresh, until something is put where the
 * layout would not put it. Then every position is written, so that nothing else jumps. */
#pragma once

#include "core/project/project.h"
#include "ui/canvas/graph.h"

/* Where a new node goes. All zero is an unwired node, wherever there is room. */
typedef struct EdPlacement {
    const BkNode *from; /* it follows this node's port, and leads on to whatever did */
    EdPort port;
    bool has_position;
    EdPoint position;
} EdPlacement;

/* An id such as "wait_k3f9" that is not in `taken`, to which it is added; the set owns it. It is random, so that nodes
 * added on two branches do not collide when those merge. */
const char *ed_graph_fresh_id(GHashTable *taken, const char *element);
GHashTable *ed_graph_taken_ids(const BkNode *graph);

/* `attributes` are names and values in turn, ending in null; it may be null itself. */
BkNode *ed_graph_add(EdProject *project, const BkNode *graph, BkKindId kind, const char *const *attributes,
                     EdPlacement placement);

void ed_graph_connect(EdProject *project, const BkNode *from, EdPort port, const BkNode *to);     /* null disconnects */
void ed_graph_set_mark(EdProject *project, const BkNode *graph, EdMark mark, const BkNode *node); /* null: none */

/* Writes the position of every box of the graph's diagram. */
void ed_graph_store_positions(EdProject *project, const EdDiagram *diagram);

/* Gives these nodes and notes their positions' worth of room, pushing others down. */
void ed_graph_make_room(EdProject *project, const BkNode *graph, const GPtrArray *nodes);

/* Takes a node out of its place in the flow, closing the gap, and puts it into the wire that `into` names. */
void ed_graph_splice(EdProject *project, const BkNode *node, EdPlacement into);

/* Exchanges a node and the one that follows it on success, in the flow and on the canvas. */
void ed_graph_swap(EdProject *project, const BkNode *first, const BkNode *second);

/* Deletes nodes and notes. What led to a node now leads to what followed it on success, and so do the marks. */
void ed_graph_delete(EdProject *project, const BkNode *graph, const GPtrArray *nodes);

/* Removes every position, so that the graph lays itself out. */
void ed_graph_tidy(EdProject *project, const BkNode *graph);

/* A note beside `placement.from`, or at the position. */
BkNode *ed_graph_add_note(EdProject *project, const BkNode *graph, const char *text, EdPlacement placement);
void ed_graph_set_note(EdProject *project, const BkNode *note, const char *text);

/* A null position removes it. */
void ed_graph_set_position(EdProject *project, const BkNode *child, const EdPoint *position);
