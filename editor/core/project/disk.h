/* The project and the disk: work in the background, and changes that someone else has made. */
#pragma once

#include "core/base/output.h"
#include "core/project/files.h"
#include "core/project/project.h"

#define ED_PACKAGE_SUFFIX ".beckon"

/* The package that a path stands for: itself, or the source folder round one of its documents. Absolute. */
char *ed_package_path(const char *path);

/* A source folder's package.xml alone; null if it has none. */
BkDocument *ed_read_package_document(const char *folder);

void ed_project_open_async(const char *path, const char *const *with, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data);
EdProject *ed_project_open_finish(GAsyncResult *result, GError **error);

/* Saves the project as it is now; a null `path` is its own. Editing may go on meanwhile. */
void ed_project_save_async(EdProject *self, const char *path, GAsyncReadyCallback callback, gpointer data);
gboolean ed_project_save_finish(EdProject *self, GAsyncResult *result, GError **error);
const char *ed_project_get_save_warning(EdProject *self); /* what failed once the last save counted, or null */
gboolean ed_project_is_saving(EdProject *self);

/* ed_output_check(), with the project and what it requires as the inputs. The error is a whole sentence. */
gboolean ed_project_check_output(EdProject *self, const char *path, EdFileKind kind, GError **error);

/* Cuts the project loose from where it was read, so that saving has to ask for a place. */
void ed_project_forget_path(EdProject *self);

/* Everything as it would be saved now. The caller unrefs it. */
EdFiles *ed_project_copy_files(EdProject *self);

/* Adds a package, or a folder of them, to the places where required packages are looked for. */
void ed_project_look_in(EdProject *self, const char *path);

/* Looks again for those that are missing, and reads the others in the background. "changed" tells of any difference. */
void ed_project_reread_required(EdProject *self);

GStrv ed_project_list_places(EdProject *self);
const char *ed_project_find_missing_package(EdProject *self); /* the id of one that was not found, or null */

/* ---- Changes on disk ---- */

/* What is at the project's path now. Fails with G_IO_ERROR_BUSY if a save came in between. */
void ed_project_read_disk_async(EdProject *self, GAsyncReadyCallback callback, gpointer data);
EdFiles *ed_project_read_disk_finish(EdProject *self, GAsyncResult *result, GError **error);

typedef enum EdDiskState {
    ED_DISK_SAME,
    ED_DISK_CHANGED,    /* only files that were not edited here */
    ED_DISK_UNFINISHED, /* one of them is broken XML, as when it is still being written */
    ED_DISK_CONFLICT    /* one of them was edited here too */
} EdDiskState;

/* `key` (may be null) gets the file that is to blame. */
EdDiskState ed_project_compare_disk(EdProject *self, EdFiles *disk, char **key);

/* Takes the changes over, as one undo step. With `keep_mine`, not those that conflict or are unfinished: the next save
 * overwrites them. */
void ed_project_merge_disk(EdProject *self, EdFiles *disk, gboolean keep_mine);
