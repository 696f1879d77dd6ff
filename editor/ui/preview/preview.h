/* The preview: the map and the panels in one pane. */
#pragma once

#include "ui/preview/stage/stage.h"

/* The stage of a widget that ed_preview_new() made. */
EdStage *ed_preview_get_stage(GtkWidget *preview);
