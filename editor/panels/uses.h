/* The places that use a definition, as links. */
#pragma once

#include "panels/binding.h"

GtkWidget *ed_uses_new(EdContext *context, const BkNode *definition);
