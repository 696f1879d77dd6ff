/* A strip that says something lasting, and offers what can be done about it. */
#pragma once

#include <adwaita.h>

#define ED_TYPE_BANNER (ed_banner_get_type())
G_DECLARE_FINAL_TYPE(EdBanner, ed_banner, ED, BANNER, AdwBin)

/* After the text come pairs of a button's label and its action. */
void ed_banner_show(EdBanner *self, const char *text, ...) G_GNUC_NULL_TERMINATED;
void ed_banner_hide(EdBanner *self);
