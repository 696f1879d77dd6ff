/* A reason's ladder: all that serves it, dragged into order, or seen as one agent sees it. */
#pragma once

#include "ui/widgets/binding.h"

/* It is named "ladder", and each row "rung:OBJECT.INTERACTION". */
GtkWidget *ed_ladder_new(EdContext *context, const BkNode *reason);
