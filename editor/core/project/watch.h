/* Notices when something happens at a project's path, and keeps the packages that it requires up to date. */
#pragma once

#include "core/project/project.h"

typedef struct EdWatch EdWatch;

/* Calls back once the files have been quiet for a moment, also after the project's own saves. */
EdWatch *ed_watch_new(EdProject *project, void (*callback)(gpointer data), gpointer data);
void ed_watch_poke(EdWatch *watch); /* as if something had happened: not every file system reports changes */
void ed_watch_free(EdWatch *watch);
