/* The places that use a definition, as links. */
#pragma once

#include "ui/widgets/binding.h"

GtkWidget *ed_uses_new(EdContext *context, const BkNode *definition);
