/* The menu of an object on the map. */
#pragma once

#include "ui/preview/stage/stage.h"

/* A popover with the object's interactions as orders to the selected agent. Its parent is yet to be set. */
GtkWidget *ed_orders_popover_new(EdStage *stage, BkObjectId object);
