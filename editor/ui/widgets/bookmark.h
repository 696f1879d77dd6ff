/* Where the designer was on a page, for when the page has to be made anew, as after its file changed on disk. */
#pragma once

#include "ui/context/context.h"

typedef struct EdBookmark EdBookmark;

/* Notes the open tab, how far it is scrolled, the field with the focus, its cursor and an id that is half typed. */
EdBookmark *ed_bookmark_new(GtkWidget *page);
void ed_bookmark_restore(const EdBookmark *self, EdProject *project, GtkWidget *page);
void ed_bookmark_free(EdBookmark *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdBookmark, ed_bookmark_free)
