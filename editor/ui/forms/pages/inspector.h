/* The fields and parts of whatever is selected. See also ed_inspector_new() in context/parts.h. */
#pragma once

#include "ui/context/parts.h"

/* An inspector for the nodes of one graph. While none of them is selected it shows the graph's own settings, without
 * the fields in `elsewhere` (may be null). */
GtkWidget *ed_inspector_new_for_graph(EdContext *context, const BkNode *graph, const char *elsewhere);
