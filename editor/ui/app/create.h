/* New packages and definitions: blank, from a template, or as a copy. Each is one undo step. */
#pragma once

#include "core/project/project.h"

typedef struct EdTemplate {
    const char *id; /* its folder under data/templates */
    BkKindId kind;
    char *title, *description;
    GBytes *icon;
} EdTemplate;

GArray *ed_templates_list(void); /* of EdTemplate; the array clears them */

/* The id that a name gives, or null with the reason why it cannot be used. `sibling` is null for a definition. */
char *ed_id_for_new(EdProject *project, BkKindId kind, const BkNode *sibling, const char *name, GError **error);

/* A template also brings the needs, items and reasons that it uses, and gives the agents any need that none has. */
BkNode *ed_create_definition(EdProject *project, BkKindId kind, const char *template_id, const char *id,
                             const char *name);
BkNode *ed_create_copy(EdProject *project, const BkNode *original, const char *id, const char *name);

/* `furnished` adds a room with someone in it, so that the preview has something to show. */
EdProject *ed_create_package(const char *name, gboolean furnished);
