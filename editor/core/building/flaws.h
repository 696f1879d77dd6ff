/* Flaws: the checker's problems with a scene's placements, by where they are on the map. */
#pragma once

#include "core/project/project.h"

typedef struct EdFlaw {
    BkVector at;
    const BkNode *node;
    char *attribute; /* may be null */
    char *message;   /* a line for each problem of the placement */
    bool is_error;
} EdFlaw;

GArray *ed_find_flaws(EdProject *project, const char *scene); /* of EdFlaw; empty for a null scene */
