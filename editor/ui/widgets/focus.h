/* Who has the keyboard: only ever a field that the designer chose. */
#pragma once

#include <gtk/gtk.h>

/* When the widget with the focus goes away, GTK hands it to some neighbour, which then takes the rest of the typing.
 * This rests it on the box that held the widget, from where Tab goes on; or, when a popover closes, gives it back.
 * A popover whose widget goes away or is scrolled out of sight is closed, and typing brings the focus into sight. */
void ed_window_keep_focus(GtkWindow *window);

void ed_rest_focus_on(GtkWidget *container);

/* Marks the widget that takes a page's keys, such as its canvas. */
void ed_set_takes_keys(GtkWidget *widget);
void ed_focus_page(GtkWidget *page); /* that widget, else the page itself */
