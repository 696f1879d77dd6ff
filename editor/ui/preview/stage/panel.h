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

/* ---- The preview's own ---- */

GtkWidget *ed_scene_bar_new(EdStage *stage, GtkWidget **banner); /* the banner is to lie over the map */
GtkWidget *ed_transport_new(EdStage *stage);
GtkWidget *ed_why_panel_new(EdStage *stage);
GtkWidget *ed_needs_panel_new(EdStage *stage);
GtkWidget *ed_queue_panel_new(EdStage *stage);
GtkWidget *ed_trace_panel_new(EdStage *stage);
GtkWidget *ed_timeline_panel_new(EdStage *stage);
GtkWidget *ed_lanes_new(EdStage *stage);
GtkWidget *ed_tests_panel_new(EdStage *stage);
GtkWidget *ed_expect_button_new(EdStage *stage);
GtkWidget *ed_build_panel_new(EdStage *stage);
GtkWidget *ed_agent_bar_new(EdStage *stage);

/* A popover with the object's interactions as orders to the selected agent. Its parent is yet to be set. */
GtkWidget *ed_orders_popover_new(EdStage *stage, BkObjectId object);

/* The stage of a widget that ed_preview_new() made. */
EdStage *ed_preview_get_stage(GtkWidget *preview);
