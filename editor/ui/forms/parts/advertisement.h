/* An advertisement's amount as a slider, and what it gains on its need's curve. */
#pragma once

#include "ui/widgets/binding.h"

/* A GtkScale named "slider:NEED". It runs from 0 to the need's whole range, downwards for a negative amount. */
GtkWidget *ed_advertisement_slider_new(EdContext *context, const BkNode *advertise);

/* It is named "gain:NEED", and its tooltip has the figures. */
GtkWidget *ed_advertisement_gain_new(EdContext *context, const BkNode *advertise);

/* Says so if no agent has its need, or its graph is empty, and offers the cure. */
GtkWidget *ed_advertisement_cures_new(EdContext *context, const BkNode *advertise);
