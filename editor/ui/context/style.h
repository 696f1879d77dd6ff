/* The editor's style sheets and icons. */
#pragma once

#define ED_APP_ID "org.beckon.Editor"
#define ED_RESOURCES "/org/beckon/Editor"

/* Installs them on the default display. Call it after adw_init(); later calls do nothing. */
void ed_style_load(void);
