/* What surrounds a diagram view: a tool bar above, a hint over it while it is empty, and a line of text below. */
#pragma once

#include "ui/canvas/view.h"

GtkWidget *ed_tool_button_new(const char *icon, const char *name, const char *tooltip, const char *action);
GtkWidget *ed_add_button_new(const char *noun, const char *tooltip, const char *action);

/* `tools` ends in null. The view's zoom buttons follow them. */
GtkWidget *ed_canvas_tool_bar_new(EdDiagramView *view, GtkWidget *const *tools);

GtkWidget *ed_hint_new(const char *text);
GtkWidget *ed_footer_new(void); /* a label */
GtkWidget *ed_canvas_frame_new(GtkWidget *tool_bar, GtkWidget *view, GtkWidget *hint, GtkWidget *footer);
