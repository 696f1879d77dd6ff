/* A scene's aims, editable in place, each with what tuning has made of it. */
#pragma once

#include "core/tune/tune.h"
#include "ui/context/context.h"

GtkWidget *ed_aim_list_new(EdContext *context);
void ed_aim_list_set_scene(GtkWidget *list, const char *scene); /* may be null */
void ed_aim_list_show(GtkWidget *list, const EdTuning *tuning); /* null shows none; it must last until the next call */
