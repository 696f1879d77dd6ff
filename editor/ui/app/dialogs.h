/* The dialogs that make, rename, copy and delete things. Each does the deed itself. */
#pragma once

#include "ui/app/window.h"

void ed_ask_new_package(EdWindow *window);
void ed_ask_new_definition(GtkWindow *parent, EdContext *context, BkKindId kind);
void ed_ask_duplicate(GtkWindow *parent, EdContext *context, const BkNode *node);
void ed_ask_rename(GtkWindow *parent, EdContext *context, const BkNode *node);
void ed_ask_delete(GtkWindow *parent, EdContext *context, const BkNode *node); /* asks only if something uses it */
