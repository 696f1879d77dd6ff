/* Shipping: a package file for the game, written only if it has no errors and its scene tests pass. */
#pragma once

#include "core/project/project.h"

/* Runs every scene test in the background, on the package as it is now. Fails if that has errors. `permille` is raised
 * atomically from 0 to 1000 as the work goes on; it must last until the callback. */
void ed_ship_test_async(EdProject *project, GCancellable *cancellable, int *permille, GAsyncReadyCallback callback,
                        gpointer data);
GPtrArray *ed_ship_test_finish(GAsyncResult *result, GError **error); /* of EdSceneResult */

/* Writes the package as it is now, saved or not, atomically. It refuses errors, and the project's own file. */
void ed_ship_write_async(EdProject *project, const char *path, GAsyncReadyCallback callback, gpointer data);
gboolean ed_ship_write_finish(GAsyncResult *result, GError **error);

char *ed_ship_suggest_path(EdProject *project);
