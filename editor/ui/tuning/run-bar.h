/* The top of a panel that runs a scene: the scene, the seeds, a button that starts and stops, and a line of news. */
#pragma once

#include "ui/tuning/background.h"
#include "ui/widgets/binding.h"

typedef struct EdRunBar {
    EdBinding binding;
    GtkWidget *scenes; /* a GtkDropDown */
    GtkWidget *middle; /* a box, for the panel's own fields */
    GtkWidget *row;    /* to which the panel may add buttons */
    GtkWidget *seeds, *button, *progress, *news;
    const char *verb;
    EdBackground *background; /* null unless something runs */
} EdRunBar;

/* Its widgets are named NAME-scene, NAME-seeds and NAME-news. `start(owner)` is called for the button. */
EdRunBar *ed_run_bar_new(gpointer owner, const char *name, const char *verb, GCallback start);
GtkWidget *ed_run_bar_add_field(GtkWidget *box, const char *mnemonic, GtkWidget *field, const char *tooltip);

const char *ed_run_bar_scene(const EdRunBar *self); /* null if the package has none */
guint ed_run_bar_seeds(const EdRunBar *self);
void ed_run_bar_say(const EdRunBar *self, const char *text, gboolean is_error); /* null for nothing */

gboolean ed_run_bar_is_ready(const EdRunBar *self); /* takes what is being typed; says why a scene cannot run */
void ed_run_bar_set_running(EdRunBar *self, EdBackground *background); /* takes it over; null when it has finished */
