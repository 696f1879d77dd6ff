/* What the editor remembers between runs. Without a writable state folder it simply forgets. */
#pragma once

#include <glib.h>

int ed_settings_get_int(const char *key, int fallback);
void ed_settings_set_int(const char *key, int value);

/* About one package, by its path. A null `package` has nothing, and keeps nothing. */
GStrv ed_settings_get_paths(const char *package, const char *key); /* never null */
void ed_settings_set_paths(const char *package, const char *key, const char *const *paths);

GStrv ed_recent_list(void); /* newest first; only those that still exist */
void ed_recent_add(const char *path);
