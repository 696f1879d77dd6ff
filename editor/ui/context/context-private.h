/* The state that the files of the context share. */
#pragma once

#include "ui/context/context.h"

/* A stop in the history. */
typedef struct EdPlace {
    EdView view;
    const BkNode *subject;      /* null while the document's XML is broken */
    const BkNode *last_subject; /* what to go back to once it is whole */
    const BkDocument *document; /* null if the package lacks even package.xml */
} EdPlace;

struct _EdContext {
    GObject parent_instance;
    EdProject *project;
    GArray *history; /* of EdPlace; never empty */
    guint position;
    const BkNode *selected;
    gboolean is_typing;
    GHashTable *breakpoints; /* node to condition */
    GArray *trace;           /* of EdTraceMark */
    GHashTable *icons;       /* "size:definition" to texture or null; emptied by every check */
    GHashTable *textures;    /* "size:hash of the bytes" to texture or null */
};

void ed_context_init_navigation(EdContext *self);
void ed_context_init_icons(EdContext *self);
