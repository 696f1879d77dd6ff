/* The sidebar that lists the package's pages and definitions. */
#pragma once

#include "ui/context/context.h"

#define ED_TYPE_LIBRARY (ed_library_get_type())
G_DECLARE_FINAL_TYPE(EdLibrary, ed_library, ED, LIBRARY, GtkBox)

EdLibrary *ed_library_new(EdContext *context);
void ed_library_focus_list(EdLibrary *self);
void ed_library_focus_filter(EdLibrary *self);
