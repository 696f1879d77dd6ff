/* A need's or a curve's points on a plot, to be dragged. */
#pragma once

#include "ui/widgets/binding.h"

/* It is named "plot". */
GtkWidget *ed_plot_new(EdContext *context, const BkNode *node);

/* Where a point of the curve's plane is drawn, in the widget's coordinates. */
graphene_point_t ed_plot_locate(GtkWidget *plot, double at, double value);
