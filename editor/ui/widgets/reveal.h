/* Finding the widget that edits an element or one of its attributes, and bringing it into view. */
#pragma once

#include "ui/widgets/binding.h"

/* The field for that attribute, else the row or page of the node or of its nearest ancestor; null if `root` has none.
 * Whatever was folded over it is unfolded. */
GtkWidget *ed_find_home(GtkWidget *root, const BkNode *node, const char *attribute);

/* Turns to its tab and scrolls to it; with `insist`, also flashes it and gives it the keyboard. */
void ed_bring_into_view(GtkWidget *home, gboolean insist);

/* Whether any of it shows in the page that scrolls it, both now and once the next frame is drawn. */
gboolean ed_is_in_sight(GtkWidget *widget);
void ed_scroll_to(GtkWidget *home);

/* Finds it, and insists on bringing it into view. */
void ed_reveal(GtkWidget *root, const BkNode *node, const char *attribute);
