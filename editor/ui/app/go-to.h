/* Go to anything: a popover that finds pages, definitions and their parts by a few letters. */
#pragma once

#include "ui/context/context.h"

GtkWidget *ed_go_to_new(EdContext *context);
