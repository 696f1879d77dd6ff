/* Small things that several of the window's parts need. */
#pragma once

#include "ui/context/context.h"

char *ed_display_path(const char *path); /* valid UTF-8, with ~ for the home folder */

/* A row whose texts are plain text, whatever they hold. */
AdwActionRow *ed_plain_row_new(const char *title, const char *subtitle);

/* Shows a definition's own icon, else the symbol of its kind. */
void ed_image_show_node(GtkImage *image, EdContext *context, const BkNode *node, int size);
