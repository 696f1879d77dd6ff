/* An add-on follows the renames in the packages that it requires, as their `was` records them. */
#pragma once

#include "core/project/project.h"

/* One sentence on what this package still calls by a former id; null if there is nothing. Cheap to ask after each
 * check. */
char *ed_following_describe(EdProject *project);

/* Gives all of those their new ids, in one step. */
void ed_following_apply(EdProject *project);
