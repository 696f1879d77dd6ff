/* The tracer's table of locals and attributes, each of which can be changed in the running world. */
#pragma once

#include "ui/preview/stage/panel.h"

typedef struct EdVariables EdVariables;

EdVariables *ed_variables_new(EdStage *stage);
GtkWidget *ed_variables_widget(EdVariables *self); /* the table lives as long as it does */

/* Shows what a frame of a thread can see; if the thread has no such frame, its object's own attributes. */
void ed_variables_show(EdVariables *self, BkThreadId thread, uint32_t frame);
