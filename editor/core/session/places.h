/* From the runtime's names for things to their elements in the package, and back. */
#pragma once

#include "api/inspect.h"

/* The child of a merged definition with that element name and id (any, for a null id). These return null for what is
 * not there. */
const BkNode *ed_find_part(const BkModel *model, BkKindId kind, const char *definition, const char *element,
                           const char *id);

/* Whether an object is a placement's. One without an id is taken to be, while it is of that kind and in that place. */
bool ed_placement_made(const BkNode *place, const BkObjectInfo *object);
const BkNode *ed_find_placement(const BkModel *model, const char *scene, const BkObjectInfo *object);

/* The graph node at which a frame is. */
const BkNode *ed_find_frame_node(const BkModel *model, const BkFrameInfo *frame);

/* The name of the graph that holds a node. Its text is the tree's. False if the node is in no graph. */
bool ed_graph_name_of(const BkNode *node, BkGraphName *name);
