/* The XML of the context's document, in step with the forms. */
#pragma once

#include "ui/context/context.h"

#define ED_TYPE_SOURCE_PAGE (ed_source_page_get_type())
G_DECLARE_FINAL_TYPE(EdSourcePage, ed_source_page, ED, SOURCE_PAGE, GtkBox)

EdSourcePage *ed_source_page_new(EdContext *context);

/* Typing reaches the project after a short pause; this does not wait for one. */
void ed_source_page_commit(EdSourcePage *self);
