/* The bars above and below the map. */
#pragma once

#include "ui/preview/stage/stage.h"

GtkWidget *ed_scene_bar_new(EdStage *stage, GtkWidget **banner); /* the banner is to lie over the map */
GtkWidget *ed_attach_menu_new(EdStage *stage);
GtkWidget *ed_feed_title_new(EdStage *stage, GtkWidget **tools); /* for a game or a recording; both show together */
GtkWidget *ed_feed_notice_new(EdStage *stage);
GtkWidget *ed_transport_new(EdStage *stage);
GtkWidget *ed_agent_bar_new(EdStage *stage);
GtkWidget *ed_overlay_menu_new(EdStage *stage);
GtkWidget *ed_floor_bar_new(EdStage *stage); /* to lie over the map's edge */
