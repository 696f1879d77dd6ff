/* The editor's window: the welcome page, or one package. */
#pragma once

#include "core/project/drafts.h"
#include "core/world/feed.h"
#include "ui/context/context.h"

#define ED_TYPE_WINDOW (ed_window_get_type())
G_DECLARE_FINAL_TYPE(EdWindow, ed_window, ED, WINDOW, AdwApplicationWindow)

EdWindow *ed_window_new(GtkApplication *application);

/* Shows a project, or the welcome page for null. It asks nothing about unsaved work. */
void ed_window_set_project(EdWindow *self, EdProject *project);
EdContext *ed_window_get_context(EdWindow *self); /* null on the welcome page */

/* These read in the background, and use a new window if this one is taken. A sample opens as an unsaved copy.
 * A `path` may also be a recording's. */
void ed_window_open(EdWindow *self, const char *path, const char *const *with);
void ed_window_open_sample(EdWindow *self, const char *path);
void ed_window_recover(EdWindow *self, EdDraft *draft); /* takes the draft over */

/* Shows a new feed, once it has opened, beside the package that it runs on: in the window that has that, else from the
 * recent ones or the samples, else as an unsaved copy. */
void ed_window_watch(EdWindow *self, EdFeed *feed);

void ed_window_write_draft(EdWindow *self);
