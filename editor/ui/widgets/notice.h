/* What is wrong with an element and belongs to none of its fields, with the cure where it is plain. */
#pragma once

#include "ui/widgets/binding.h"

/* Hidden while there is nothing to say. */
GtkWidget *ed_notice_new(EdContext *context, const BkNode *node);
