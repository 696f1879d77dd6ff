/* The small working package that a new project starts from. */
#pragma once

#include "tree/source.h"

/* A resident, a fridge, a bed and a scene that tests them. `origin` is the folder that it is meant for, and gives the
 * package its id and name. Free it with bk_source_free(). */
BkSource *ed_starter_new(const char *origin);
