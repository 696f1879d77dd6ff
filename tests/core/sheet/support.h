/* Importing sheets into the diner. */
#pragma once

#include "cli/spawn.h"
#include "core/sheet/sheet.h"

EdProject *open_diner(void);
char *xml_of(EdProject *project, const char *path); /* of one document, or of all for null */

/* Imports it, and returns the changes, or else the errors, one a line. A refusal must leave every byte as it was. */
char *import_with(EdProject *project, const void *bytes, gsize size, const EdSheetOptions *options);
char *import_into(EdProject *project, const void *bytes, gsize size);

void assert_error(const char *result, const char *cell, const char *cause);
