/* The canvas's popovers: a searchable list, a line to type, and a context menu. */
#pragma once

#include "ui/canvas/choices.h"
#include "ui/context/context.h"

#include <gtk/gtk.h>

typedef struct EdChooserSetup {
    const char *prompt;
    GPtrArray *choices; /* taken over */
    void (*improvise)(GPtrArray *choices,
                      const char *query);                   /* may add a last resort for what was typed; may be null */
    void (*picked)(gpointer owner, const EdChoice *choice); /* after the popover has closed */
    gpointer owner;
} EdChooserSetup;

GtkPopover *ed_chooser_new(EdChooserSetup setup);

typedef struct EdPromptSetup {
    const char *title, *placeholder, *text, *verb;                    /* `text` may be null */
    bool (*accept)(gpointer owner, const char *text, GError **error); /* on failure the prompt stays, and says why */
    gpointer owner;
} EdPromptSetup;

GtkPopover *ed_prompt_new(EdContext *context, EdPromptSetup setup);

/* A context menu. */
GtkPopover *ed_menu_popover_new(GMenu *menu);
