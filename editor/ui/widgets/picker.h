/* A button that opens a list to pick from, with a search that can also name something new. */
#pragma once

#include "ui/widgets/binding.h"

typedef enum EdPickKind {
    ED_PICK_VALUE,   /* `value` is one that was listed */
    ED_PICK_NEW,     /* `value` is what was typed */
    ED_PICK_NOTHING, /* the field is to be left out */
    ED_PICK_VISIT,   /* go to `node` */
    ED_PICK_IMPORT,  /* bring in a file */
    ED_PICK_OTHER    /* something that the list cannot name */
} EdPickKind;

typedef struct EdPick {
    EdPickKind kind;
    const char *value;
    const BkNode *node;
    const char *title;
    const char *detail; /* may be null */
    gboolean is_current;
} EdPick;

typedef struct EdPicker EdPicker;
typedef void (*EdPickerFill)(EdBinding *owner, EdPicker *picker);
typedef void (*EdPickerPicked)(EdBinding *owner, const EdPick *pick);

/* A GtkMenuButton inside its owner's widget. `fill` is called each time that it opens. */
GtkWidget *ed_picker_new(gpointer owner, EdPickerFill fill, EdPickerPicked picked);

/* The same as a small "+", or a drop-down whose text is the returned `*label`. */
GtkWidget *ed_picker_new_plus(gpointer owner, const char *tooltip, EdPickerFill fill, EdPickerPicked picked);
GtkWidget *ed_picker_new_labelled(gpointer owner, GtkWidget **label, EdPickerFill fill, EdPickerPicked picked);

/* For `fill`. Texts are copied. Only values are searched; the other kinds stand below them while nothing is typed. */
void ed_picker_add(EdPicker *self, const EdPick *pick);

/* Offers whatever is typed as well, as: `verb` “typed”. */
void ed_picker_offer_new(EdPicker *self, const char *verb, const char *placeholder);
