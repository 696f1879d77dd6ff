/* A breakpoint's condition. No GTK. */
#pragma once

#include "core/project/project.h"

/* Whether it is a sound flag at this node. It may name the graph's locals and the placements of any scene. */
bool ed_graph_check_condition(EdProject *project, const BkNode *node, const char *condition, GError **error);
