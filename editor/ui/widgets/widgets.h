/* Shorthands for the plain widgets that forms are made of. `classes` are CSS classes with spaces between, or null. */
#pragma once

#include "ui/widgets/binding.h"

GtkWidget *ed_add(GtkWidget *box, GtkWidget *child); /* appends the child and returns it */
GtkWidget *ed_styled(GtkWidget *widget, const char *classes);
void ed_set_class(GtkWidget *widget, const char *class, gboolean on);
void ed_remove_children(GtkWidget *box);
gboolean ed_holds_focus(GtkWidget *widget); /* itself or within, whether or not its window is active */

/* The name by which tests and style sheets find a widget. */
GtkWidget *ed_named(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The tooltip, and the label that a screen reader speaks. */
GtkWidget *ed_described(GtkWidget *widget, const char *label, const char *tooltip);

/* For a slider: scrolling the page must not retune whatever passes under the pointer. */
void ed_ignore_the_wheel(GtkWidget *widget);

GtkWidget *ed_hbox(int spacing, const char *classes);
GtkWidget *ed_vbox(int spacing, const char *classes);
GtkWidget *ed_scroller_new(GtkWidget *child);                   /* up and down only; it follows the focus */
GtkWidget *ed_label(const char *text, const char *classes);     /* one line, which shortens if it must */
GtkWidget *ed_paragraph(const char *text, const char *classes); /* wraps, and asks for no width */
void ed_label_show(GtkWidget *label, const char *text);         /* hides it for null or empty text */

char *ed_as_sentence(const char *message); /* a diagnostic, with a capital; null for null */

/* They call `clicked(binding, button)`. */
GtkWidget *ed_icon_button(const char *icon, const char *tooltip, gpointer binding, GCallback clicked);
GtkWidget *ed_text_button(const char *text, const char *classes, gpointer binding, GCallback clicked);

/* A flat button that goes to a node. */
GtkWidget *ed_link_new(EdContext *context, const BkNode *node, const char *text);

/* Calls `pressed(binding, keyval, keycode, modifiers)` before the widget's children see the key. */
void ed_on_key(GtkWidget *widget, gpointer binding, GCallback pressed);
void ed_on_focus_leave(GtkWidget *widget, gpointer binding, GCallback left);

/* The signals of a GtkGestureDrag for any button, and "motion" and "leave", each with the binding first. */
GtkGesture *ed_on_drag(GtkWidget *widget, gpointer binding, GCallback began, GCallback moved, GCallback ended);
void ed_on_hover(GtkWidget *widget, gpointer binding, GCallback moved, GCallback left);

/* Keeps a divider from taking the clicks of its panes: GTK's own reaches 14 pixels into one of them, and stays where it
 * last stood while a pane is hidden. Call it once both panes are set. */
void ed_paned_fit_divider(GtkPaned *paned);

/* Makes a click on a list item's child activate it. A list's own single click would let a resting pointer take the
 * selection from the keys. */
void ed_list_item_activate_on_click(GtkListItem *item);

/* A diagnostic, or help from the table of kinds, as Pango markup, with its `code` in a fixed-width font. */
char *ed_help_markup(const char *help);
void ed_set_help(GtkWidget *widget, const char *help); /* as its tooltip; null for none */
void ed_label_set_message(GtkWidget *label, const char *message);
GtkWidget *ed_help_paragraph(const char *help);
