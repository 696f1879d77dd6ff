/* The application: its command line, its keys and what belongs to no one window. */
#pragma once

#include <adwaita.h>

GtkApplication *ed_application_new(void);
