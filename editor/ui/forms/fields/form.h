/* Titled fields in columns, with those that are seldom needed folded away until they are set or wrong. */
#pragma once

#include "ui/widgets/binding.h"

/* `fields` are attributes with spaces between. Those after a "|" are folded, behind a More button. A "*" stands for
 * all of the kind's that are neither named nor in `elsewhere` (may be null), folded as the table of kinds says. */
GtkWidget *ed_form_new(EdContext *context, const BkNode *node, const char *fields, const char *elsewhere);

/* All fields but those in `elsewhere`, all folded, for a row that has its own button to unfold them. */
GtkWidget *ed_form_new_folded(EdContext *context, const BkNode *node, const char *elsewhere);
void ed_form_set_unfolded(GtkWidget *form, gboolean unfolded);
