/* What the files of the harness share. */
#pragma once

#include "ui/harness/harness.h"

/* display.c: all that speaks to the X server. */
void gui_display_start(void); /* the server ends with this process */
graphene_point_t gui_screen_point(GtkWidget *widget, double x, double y);
void gui_place_window(GtkWindow *window, int x, int y);
void gui_focus_window(GtkWindow *window);
GdkTexture *gui_capture(int width, int height);

/* leaks.c */
void gui_grow_quarks(void);
void gui_overlook_motion_events(void);
void gui_overlook_leaks(gboolean overlook);

G_NORETURN void gui_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
