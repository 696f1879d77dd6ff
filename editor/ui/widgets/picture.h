/* The small picture of a definition. */
#pragma once

#include "ui/widgets/binding.h"

/* An object's or agent's icon, else the symbol of the definition's kind. For a placement, that of what it places; for
 * an asset, its own image. */
GtkWidget *ed_picture_new(EdContext *context, const BkNode *node, int size);
