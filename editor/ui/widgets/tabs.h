/* The tabs of a page. Each shows whether something behind it is wrong, and the last one used is remembered. */
#pragma once

#include "ui/widgets/binding.h"

typedef struct EdTab {
    const char *name; /* its button is named "tab:NAME" */
    const char *title;
    const char *fields, *elements; /* the subject's attributes and children behind it; either may be null */
    gboolean counts;               /* its title says how many of those fields are set */
} EdTab;

GtkWidget *ed_tabs_new(EdContext *context, const BkNode *subject);

/* Returns the column to fill. `tab` must outlast the widget. */
GtkWidget *ed_tabs_add(GtkWidget *tabs, const EdTab *tab);
GtkWidget *ed_tabs_get_bar(GtkWidget *tabs); /* a box; what is appended to it stands at the far end */

/* A scrolling column of limited width, for a page without tabs. Returns the column, and its container in `*outer`. */
GtkWidget *ed_column_new(GtkWidget **outer);
