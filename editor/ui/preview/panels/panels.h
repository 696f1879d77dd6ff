/* The preview's panels. */
#pragma once

#include "ui/preview/stage/stage.h"

GtkWidget *ed_why_panel_new(EdStage *stage);
GtkWidget *ed_needs_panel_new(EdStage *stage);
GtkWidget *ed_queue_panel_new(EdStage *stage);
GtkWidget *ed_trace_panel_new(EdStage *stage);
GtkWidget *ed_timeline_panel_new(EdStage *stage);
GtkWidget *ed_crowd_panel_new(EdStage *stage);
GtkWidget *ed_filter_bar_new(EdStage *stage);
GtkWidget *ed_lanes_new(EdStage *stage, guint most_rows); /* the wheel brings up the others */
GtkWidget *ed_tests_panel_new(EdStage *stage);
GtkWidget *ed_expect_button_new(EdStage *stage);
GtkWidget *ed_build_panel_new(EdStage *stage);
