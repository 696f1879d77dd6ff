/* An object's footprint from above, with its slots' access points, seats and facings to be dragged. */
#pragma once

#include "ui/widgets/binding.h"

/* It is named "footprint". */
GtkWidget *ed_footprint_new(EdContext *context, const BkNode *object);

/* Where an offset from the object is drawn, in the widget's coordinates. */
graphene_point_t ed_footprint_locate(GtkWidget *footprint, double x, double y);

/* The theme's name for the colour in which a slot is drawn. */
const char *ed_slot_color(const BkNode *slot);
