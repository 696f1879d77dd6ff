/* A panel: a widget that shows some part of a stage, and keeps up with it at a small cost. */
#pragma once

#include "ui/preview/stage/stage.h"
#include "ui/widgets/widgets.h"

/* The first member of a panel's own struct, which is freed with its widget. */
typedef struct EdPanel {
    EdBinding binding;
    EdStage *stage;
    EdSession *session;
    void (*refresh)(gpointer self);
    void (*clear)(gpointer self); /* optional */
    bool reads_model;             /* so it waits while an edit is unchecked, rather than have it checked at once */
    bool is_slow;                 /* it is long, or read at leisure, so it rests longer while the world runs */
    bool due;                     /* a refresh, by `source` */
    guint source;
    gint64 not_before;
} EdPanel;

/* Calls `refresh`, if given, when the session or the stage has changed: only while the widget is on screen, and seldom
 * enough that it takes a small share of the time however fast the world runs. */
gpointer ed_panel_bind(GtkWidget *widget, EdStage *stage, gsize size, GCallback refresh);
void ed_panel_queue_refresh(gpointer self);

/* Sets a label's text only if it differs, which spares the window a new layout. */
void ed_label_update(GtkWidget *label, const char *text);

/* A drop-down of texts. Updating it leaves an open list alone unless the texts differ. */
GtkWidget *ed_drop_down_new(const char *tooltip);
void ed_drop_down_update(GtkWidget *drop_down, const char *const *texts, guint selected);
