/* The cells that are marked free in the matrix, each with its range and what tuning has made of it. */
#pragma once

#include "core/tune/tune.h"
#include "ui/tuning/tuning.h"

GtkWidget *ed_free_list_new(EdContext *context, EdMatrix *matrix);
void ed_free_list_show(GtkWidget *list, const EdTuning *tuning); /* null shows their values as they are */

/* Of EdFreedom. Fails, and marks the row, if a range is wrong. */
GArray *ed_free_list_read(GtkWidget *list, const EdNumbers *numbers, GError **error);
