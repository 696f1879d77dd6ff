/* A node as a sentence, and back. No GTK. */
#pragma once

#include "check/kinds.h"

#include <glib.h>

/* It starts with the node's title, and says every field that is set: those that its kind's template leaves out follow
 * by name, as in "Push pour to barman, target me". */
char *ed_node_sentence(const BkNode *node);

/* The node that a sentence means, as a new last child of `graph`, without an id; null if it means none. Besides a
 * node's own sentence it takes the title, the main field and then any fields by name, without the punctuation. */
BkNode *ed_sentence_read(BkNode *graph, const char *sentence);

/* The field that matters most in a kind of node, or null. */
const char *ed_main_field(BkKindId id);
