/* The colours that tell agents, needs and activities apart. Each works on a light and on a dark ground. */
#pragma once

#include "core/session/history.h"

#include <cairo.h>

typedef guint32 EdColor; /* 0xRRGGBB */

enum { ED_IDLE_COLOR = 0x8f8c96, ED_WAITING_COLOR = 0xe59400, ED_STUCK_COLOR = 0xe01b24 };

EdColor ed_palette_color(guint index);
EdColor ed_agent_color(const EdHistory *history, BkObjectId agent);
EdColor ed_need_color(const BkLibrary *library, const char *need);
EdColor ed_word_color(const char *word);
EdColor ed_activity_color(const char *activity); /* null is idle */

void ed_set_color(cairo_t *cr, EdColor color, double alpha);
