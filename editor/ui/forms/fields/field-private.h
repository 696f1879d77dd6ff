/* What a field and its kinds of editor share. */
#pragma once

#include "ui/forms/fields/field.h"

typedef struct EdField EdField;

typedef struct EdEditor {
    GtkWidget *(*build)(EdField *field);
    void (*show)(EdField *field, const char *value); /* null: the attribute is absent */
} EdEditor;

struct EdField {
    EdBinding binding;
    const BkField *spec;
    const EdEditor *editor;
    int32_t value_type; /* of a literal or an expression */
    GtkWidget *control; /* what the editor built */
    GtkWidget *input;   /* inside it: the entry, text view or switch; else null */
    GtkWidget *label;   /* inside it: the text of a drop-down or a switch, or a placeholder; else null */
    GtkWidget *caption; /* may be null */
    GtkWidget *message;
    const char *inherited; /* what it is, or would be, without a value of its own */
    const BkNode *origin;  /* the definition that it inherits that from; may be null */
    char *shown;           /* the value that the editor last showed */
    GtkWidget *cure;       /* made when it first has a problem; it goes where the message goes */
    char *refusal;         /* why what is typed was not written; may be null */
    gboolean is_showing;   /* the control is being set, not edited */
    guint typing_timer;    /* a half-typed value is underlined at once, but only spoken of after a pause */
};

extern const EdEditor ed_entry_editor, ed_id_editor, ed_lines_editor, ed_expression_editor;
extern const EdEditor ed_switch_editor, ed_drop_down_editor, ed_chips_editor;

/* Each is an undo step; what is typed joins the step before it until a word ends. */
void ed_field_write(EdField *self, const char *value);
void ed_field_write_typed(EdField *self, const char *value);
void ed_field_begin(EdField *self, gconstpointer merge_key);

const char *ed_field_default(const EdField *self);     /* inherited, else the table's; may be null */
const char *ed_field_placeholder(const EdField *self); /* the same, else what absence means */
void ed_field_refuse(EdField *self, const char *why);  /* null takes it back */

/* For the editors of several lines. The bytes from `start` to `end` are underlined. */
GtkTextBuffer *ed_field_buffer(const EdField *self);
char *ed_field_lines(const EdField *self); /* exactly as they are shown */
void ed_field_underline_lines(EdField *self, guint start, guint end, gboolean is_error);

/* A small button that lists the names which an entry may hold; null if there are none to list. */
GtkWidget *ed_field_suggestions_new(EdField *self);

/* Buttons that mend the field's problem, for as long as there is one that they can mend. */
GtkWidget *ed_field_cure_new(const EdField *field);
