/* The Ship dialog: check, scene tests, write. */
#pragma once

#include "ui/context/context.h"

void ed_ship_show(GtkWindow *parent, EdContext *context);
