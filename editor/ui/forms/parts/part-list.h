/* An element's children of one kind, as a list of rows with a button that adds one. */
#pragma once

#include "ui/widgets/binding.h"

typedef enum EdPartsLook {
    ED_PARTS_CARD,  /* a heading over a card, which says what such parts are for while there are none */
    ED_PARTS_BRIEF, /* the same, but the heading alone while there are none */
    ED_PARTS_SIDE   /* the heading to the left of the rows, where height is dear */
} EdPartsLook;

/* Its button is named "add-ELEMENT", and each row "ELEMENT:KEY", such as "advertise:bladder". */
GtkWidget *ed_parts_new(EdContext *context, const BkNode *parent, BkKindId kind, EdPartsLook look);

/* Appends such a list to `box` for each kind of child that `parent` may have. */
void ed_parts_add_all(GtkWidget *box, EdContext *context, const BkNode *parent);

/* Adds a child where its kind belongs, with values that work. `value` goes into the field that its row is known by. */
BkNode *ed_part_add(EdProject *project, const BkNode *parent, BkKindId kind, const char *value);

/* The sibling before which a new child of this kind belongs; null for the end. */
const BkNode *ed_part_position(const BkNode *parent, BkKindId kind);
