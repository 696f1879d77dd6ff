/* What a new version of a package has lost against the one that it replaces. */
#pragma once

#include "check/check.h"

#include <glib.h>

#define ED_VANISHED_CURE "if it was renamed, list its old id in `was`"

/* Phrases such as "the object 'bed'" or "the attribute 'bed.dirt'", for each id of the package at `path` that the model
 * neither has nor lists in a `was`. Saves and add-ons lose those. Empty if there is no package at the path. */
GStrv ed_vanished_ids(const BkModel *model, const char *path);
