/* The packages in a game's library, and the open ones beside them. */
#pragma once

#include "api/inspect.h"
#include "core/project/project.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkLibrary, bk_library_destroy)

int ed_packages_find(const BkLibrary *library, const char *id); /* its index in the order of loading, or -1 */

/* The game's packages with the open ones in their places, so that editing one takes no other from the game. Null if the
 * two have none in common; and, with the first error in `*problem`, if they do not go together. */
BkLibrary *ed_packages_merge(const BkLibrary *game, BkLibrary *open, char **problem);

/* An unsaved copy of the last of them, which finds the others as what it requires. Its assets are empty. */
EdProject *ed_packages_copy(const BkLibrary *library);
