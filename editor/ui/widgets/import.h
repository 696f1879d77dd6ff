/* Bringing a file into the package's assets. */
#pragma once

#include "ui/widgets/binding.h"

/* Gets the file's path under assets/, inside the undo step that added it. */
typedef void (*EdImported)(EdBinding *owner, const char *path);

/* Asks which file. Nothing happens if the owner's widget is gone by then; a failure is shown as a toast. */
void ed_import_ask(EdBinding *owner, gboolean images_only, EdImported imported);

/* Lets a file be dropped on the owner's widget. */
void ed_import_accept_drops(EdBinding *owner, EdImported imported);

/* The asset `kind` that a file's name suggests. */
const char *ed_import_guess_kind(const char *path);
