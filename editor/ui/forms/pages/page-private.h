/* The page of each kind of subject, and the pieces that they share. */
#pragma once

#include "ui/widgets/binding.h"

GtkWidget *ed_object_page_new(EdContext *context, const BkNode *object); /* or agent */
GtkWidget *ed_graph_page_new(EdContext *context, const BkNode *subject); /* a graph, an interaction or a hear */
GtkWidget *ed_effect_page_new(EdContext *context, const BkNode *effect);
GtkWidget *ed_curve_page_new(EdContext *context, const BkNode *curve); /* or need */

/* Appends a card with a form (see ed_form_new()), under a heading unless that is null. Returns the card. */
GtkWidget *ed_page_add_form(GtkWidget *column, EdContext *context, const BkNode *node, const char *heading,
                            const char *fields, const char *elsewhere);

/* Appends a heading, unless that is null, and an empty card. Returns the card. */
GtkWidget *ed_page_add_card(GtkWidget *column, const char *heading, GtkWidget *tool);

/* Appends a list of parts for each element that is named. */
void ed_page_add_parts(GtkWidget *column, EdContext *context, const BkNode *parent, const char *elements);
