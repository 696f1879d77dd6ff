/* All that a window shows of one package: the library, the page, the preview and the problems. */
#pragma once

#include "ui/context/context.h"

#define ED_TYPE_WORKSPACE (ed_workspace_get_type())
G_DECLARE_FINAL_TYPE(EdWorkspace, ed_workspace, ED, WORKSPACE, GtkBox)

/* Its flags "show-library", "show-preview", "enlarge-preview" and "show-problems" are properties. */
EdWorkspace *ed_workspace_new(EdContext *context, int width); /* the width that it will probably get */

GtkWidget *ed_workspace_get_preview(EdWorkspace *self);

void ed_workspace_commit_source(EdWorkspace *self); /* without waiting for a pause in the typing */
void ed_workspace_focus_page(EdWorkspace *self);    /* unless the focus is in it already */
void ed_workspace_focus_library(EdWorkspace *self);
void ed_workspace_focus_filter(EdWorkspace *self);
