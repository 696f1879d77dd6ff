/* Boxes whose children wrap into lines, so that one form suits a narrow inspector and a wide page. */
#pragma once

#include <gtk/gtk.h>

enum { ED_SPAN_ALL = 4 };

/* Children keep their natural widths, like words; those that expand share what is left of their line. */
GtkWidget *ed_flow_new(void);

/* Children stand in up to ED_SPAN_ALL equal columns. Both kinds are filled with gtk_box_append(). */
GtkWidget *ed_columns_new(void);
void ed_columns_set_span(GtkWidget *child, int span); /* 1 unless it is set */
