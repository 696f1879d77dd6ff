/* What the drawn widgets share: the theme's colours, small text and a few shapes. */
#pragma once

#include <gtk/gtk.h>

/* Sets the source to a named colour of the theme, such as "accent_color"; to the widget's text colour for null. */
void ed_paint_color(cairo_t *cr, GtkWidget *widget, const char *name, double alpha);

/* Draws small text in the current source. `align_x` and `align_y`, 0 to 1, say which point of it lands on x, y. */
void ed_paint_text(cairo_t *cr, GtkWidget *widget, const char *text, double x, double y, double align_x,
                   double align_y);

void ed_paint_rounded(cairo_t *cr, double x, double y, double width, double height, double radius);

/* A filled dot with a rim in the card's colour, and a halo if it is the one in hand. */
void ed_paint_handle(cairo_t *cr, GtkWidget *widget, const char *color, double x, double y, double radius,
                     gboolean halo);

/* The largest of 1, 2 and 5 times a power of ten that is at most `most`. */
double ed_round_step(double most);

/* The nearest multiple of `step`, without binary dust such as 0.30000000000000004. */
double ed_snap(double value, double step);
