/* From the runtime's names for things to their elements in the package, and back. The names are those of `ids`, which
 * is null for the package as it is now. These return null for what is not there. */
#pragma once

#include "api/inspect.h"
#include "core/world/ids.h"

const BkDefinition *ed_find_definition(const BkModel *model, const EdIds *ids, BkKindId kind, const char *id);

/* The child of a merged definition with that element name and id (any, for null). */
const BkNode *ed_find_part(const BkModel *model, const EdIds *ids, BkKindId kind, const char *definition,
                           const char *element, const char *id);

/* Whether an object is a placement's. One without an id is taken to be, while it is of that kind and in that place. */
bool ed_placement_made(const EdIds *ids, const BkNode *place, const BkObjectInfo *object);
const BkNode *ed_find_placement(const BkModel *model, const EdIds *ids, const char *scene, const BkObjectInfo *object);

const BkNode *ed_find_graph_node(const BkModel *model, const EdIds *ids, const BkGraphName *name, const char *id);

/* The name of the graph that holds a node. Its text is the tree's or that of `ids`. False if the node is in no graph.
 */
bool ed_graph_name_of(const EdIds *ids, const BkNode *node, BkGraphName *name);
