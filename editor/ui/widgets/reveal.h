/* Finding the widget that edits an element or one of its attributes, and bringing it into view. */
#pragma once

#include "ui/widgets/binding.h"

/* The field for that attribute, else the row or page of the node or of its nearest ancestor; null if `root` has none.
 * Whatever was folded over it is unfolded. */
GtkWidget *ed_find_home(GtkWidget *root, const BkNode *node, const char *attribute);

/* Turns to its tab and scrolls to it; with `insist`, also flashes it and gives it the keyboard. */
void ed_bring_into_view(GtkWidget *home, gboolean insist);

/* Both together. */
void ed_reveal(GtkWidget *root, const BkNode *node, const char *attribute);
