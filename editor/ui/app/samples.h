/* Where the sample packages are. */
#pragma once

#include <glib.h>

char *ed_samples_folder(void); /* null if there is none */
GStrv ed_samples_list(void);   /* the paths of their source folders */

/* Whether a path lies among installed samples, which are opened as copies. */
gboolean ed_is_installed_sample(const char *path);
