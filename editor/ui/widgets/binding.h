/* Ties a widget to an element of the project, and its callbacks to the widget's life. */
#pragma once

#include "ui/context/context.h"

typedef struct EdBinding EdBinding;

/* The first member of each panel's own struct, which is freed with the widget. */
struct EdBinding {
    GtkWidget *widget;
    EdContext *context;
    EdProject *project;
    const BkNode *node;
    const char *attribute; /* null unless the widget edits just one */
    gboolean is_home;      /* revealing the node, or that attribute of it, lands here */
    GtkWidget *focus;      /* what then takes the keyboard; may be null */

    /* Both optional. `uncover` makes or unfolds whatever shows a node that is about to be revealed. */
    void (*uncover)(EdBinding *self, const BkNode *node, const char *attribute);
    void (*clear)(EdBinding *self);
};

/* Returns `size` zeroed bytes that start with the binding. */
gpointer ed_bind(GtkWidget *widget, EdContext *context, const BkNode *node, gsize size);
EdBinding *ed_binding_of(GtkWidget *widget); /* null if it has none */

/* The callback gets the binding first and the instance last, and is never called once the widget is disposed. */
void ed_binding_connect(gpointer self, gpointer instance, const char *signal, GCallback callback);

/* Calls `refresh(self)` on the project's `signal`, whenever the node exists. Watching also calls it now. */
void ed_binding_listen(gpointer self, const char *signal, GCallback refresh);
void ed_binding_watch(gpointer self, const char *signal, GCallback refresh);

/* Calls `callback(self)` from the main loop, as a GSourceFunc, unless the widget is disposed first. */
guint ed_binding_later(gpointer self, guint milliseconds, GCallback callback);

/* A numeric attribute, else its default, else `otherwise`. */
double ed_node_number(const BkNode *node, const char *attribute, double otherwise);

/* Whether a list with spaces between its words holds this one. Both may be null. */
gboolean ed_words_contain(const char *words, const char *wanted);
