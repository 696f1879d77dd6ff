/* Shows one toast at a time, at the foot of a GtkOverlay. */
#pragma once

#include <adwaita.h>

#define ED_TYPE_TOASTER (ed_toaster_get_type())
G_DECLARE_FINAL_TYPE(EdToaster, ed_toaster, ED, TOASTER, AdwBin)

/* It replaces the last one, so that an Undo button never undoes something else. */
void ed_toaster_show(EdToaster *self, AdwToast *toast);
void ed_toaster_hide(EdToaster *self);
gboolean ed_toaster_has_button(EdToaster *self);
