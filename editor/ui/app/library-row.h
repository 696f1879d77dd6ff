/* One row of the library. */
#pragma once

#include "ui/app/catalog.h"

#define ED_TYPE_LIBRARY_ROW (ed_library_row_get_type())
G_DECLARE_FINAL_TYPE(EdLibraryRow, ed_library_row, ED, LIBRARY_ROW, GtkBox)

GtkWidget *ed_library_row_new(void);
void ed_library_row_show(EdLibraryRow *self, EdContext *context, const EdCatalog *catalog, const EdEntryKey *key,
                         gboolean filtered);
const EdEntryKey *ed_library_row_get_key(EdLibraryRow *self);
