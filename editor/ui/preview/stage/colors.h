/* The colours that tell agents, needs and activities apart. Each works on a light and on a dark ground. */
#pragma once

#include "core/session/history.h"

#include <cairo.h>

typedef guint32 EdColor; /* 0xRRGGBB */

EdColor ed_palette_color(guint index);
EdColor ed_agent_color(const EdHistory *history, BkObjectId agent);
EdColor ed_need_color(const BkLibrary *library, const char *need);
EdColor ed_word_color(const char *word);

void ed_set_color(cairo_t *cr, EdColor color, double alpha);
