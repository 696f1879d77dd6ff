/* What a window shows before it has a package: running games, unsaved work, samples and recent packages. */
#pragma once

#include "ui/app/window.h"

GtkWidget *ed_welcome_new(EdWindow *window);
