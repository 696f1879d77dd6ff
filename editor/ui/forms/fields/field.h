/* The editor of one attribute, chosen by the table of kinds. It reads the tree and writes through commands. */
#pragma once

#include "ui/widgets/binding.h"

/* Stands for an attribute where an element's own text is meant: a map's rows, a translation. */
#define ED_TEXT_CONTENT "content"

/* The control is named "element.attribute". */
GtkWidget *ed_field_new(EdContext *context, const BkNode *node, const char *attribute);

/* The same under its title, for a box from ed_columns_new(). */
GtkWidget *ed_field_new_titled(EdContext *context, const BkNode *node, const char *attribute);

/* Shows the field's errors in `box`, for a field in a line that has no room below it. */
void ed_field_move_message(GtkWidget *field, GtkWidget *box);

/* The attribute as it is written; null if it is absent. */
const char *ed_field_read(const BkNode *node, const char *attribute);

char *ed_map_indented(const char *rows); /* as a map stands in its file, so that one changed tile changes one line */
