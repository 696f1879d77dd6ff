/* What the list of parts, its rows and its button share. */
#pragma once

#include "ui/forms/parts/part-list.h"

/* How a kind of part appears in a list. */
typedef struct EdPartStyle {
    const char *heading;
    const char *hint;       /* while there are none */
    const char *line;       /* words, {field}, {field}* to stretch it, and @extra; null if it has a page of its own */
    const char *known_by;   /* the field that adding asks for; null to add at once */
    const char *starts_as;  /* attributes and values, with spaces between, for a new one; _ is a space in a value */
    const char *then_edit;  /* the field that takes the keyboard after adding; may be null */
    const char *other_line; /* for one without its `known_by` field; may be null */
    const char *other_title;
    const char *other_starts_as;
    const char *other_then_edit;
} EdPartStyle;

const EdPartStyle *ed_part_style(BkKindId kind);
const char *ed_part_line(const BkNode *node); /* of its style's lines, the one that fits it */

/* `columns` is the list's table from a field's name to a GtkSizeGroup. */
GtkWidget *ed_part_row_new(EdContext *context, const BkNode *node, GHashTable *columns);
GtkWidget *ed_part_row_new_inherited(EdContext *context, const BkNode *node, const BkNode *heir);
GtkWidget *ed_part_adder_new(EdContext *context, const BkNode *parent, BkKindId kind);

void ed_part_list_accept_files(EdBinding *list); /* each becomes an asset */

/* The widget for an @extra of a line. */
GtkWidget *ed_part_extra_new(EdContext *context, const BkNode *node, const char *name);
