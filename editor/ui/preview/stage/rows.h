/* A list of rows that is written afresh as the world moves, yet keeps its widgets: a click or the keyboard's focus is
 * never lost to a refresh, and a long list costs no more than its first page. */
#pragma once

#include "ui/preview/stage/colors.h"
#include "ui/preview/stage/panel.h"

enum { ED_MOST_BAR_PARTS = 8 };

typedef struct EdBar {
    guint count;
    struct {
        double share; /* of the bar's full width */
        EdColor color;
    } parts[ED_MOST_BAR_PARTS];
} EdBar;

/* All text is plain, and all but the title may be null. */
typedef struct EdRowContent {
    const char *title, *aside; /* the first line: strong, then dim */
    const char *value;         /* at its end */
    const char *detail;        /* the second line */
    const char *warning;       /* a third, in the colour of errors */
    bool wraps;                /* the title does, rather than be shortened */
    const char *tooltip;
    const char *name;       /* of the widget */
    const char *style;      /* one CSS class: "chosen", "rejected", "passed" or "failed" */
    const char *definition; /* whose picture it has */
    bool is_agent;          /* for the icon of one that has no picture */
    const char *icon;       /* else this icon */
    EdBar bar;
    BkObjectId object; /* lit on the map while the pointer is over the row */
    gpointer data;     /* for `activate`; it must last until the list is written again */
    struct {
        const char *text, *tooltip;
        gpointer data;
    } button; /* a small one of its own at the end, which activates other data */
} EdRowContent;

typedef struct EdRows EdRows;

/* `activate(owner, data)` may be null. Asking for more rows refreshes the owner. */
EdRows *ed_rows_new(gpointer owner, GCallback activate);
GtkWidget *ed_rows_widget(EdRows *self); /* the list lives as long as it does */

/* Makes the list the popover's content, written before the popover takes its size. */
void ed_rows_fill_popover(EdRows *self, GtkPopover *popover);

void ed_rows_begin(EdRows *self);
bool ed_rows_add(EdRows *self, const EdRowContent *row); /* false once the page is full */
void ed_rows_heading(EdRows *self, const char *text);
void ed_rows_note(EdRows *self, const char *text); /* a dim paragraph */
void ed_rows_end(EdRows *self);
