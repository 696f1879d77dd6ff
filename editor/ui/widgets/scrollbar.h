/* A scrollbar for a text view. */
#pragma once

#include <gtk/gtk.h>

/* Keeps the scrollbar in step with `scrolled`, but only ever moves it between two frames. */
void ed_scrollbar_follow(GtkScrollbar *scrollbar, GtkAdjustment *scrolled);
