/* A version: the package as it was compiled at one moment of editing, and how a live world moves to another one. */
#pragma once

#include "api/inspect.h"
#include "core/world/ids.h"

#include <glib.h>

/* Never changes, so any thread may hold one. It hangs on its library, and lasts as long. */
typedef struct EdVersion {
    BkLibrary *library;
    GHashTable *scenes; /* by id, a copy of each one's areas and placements, to compare with the next version's */
    BkDocument *copies; /* which owns those */
    EdIds *ids;         /* null for one that a game or a file has brought */
    bool has_passages;
    GHashTable
        *tracked;      /* from a definition, or "" for the world, to a GPtrArray of the ids of its tracked attributes */
    GHashTable *rows;  /* a set of "definition.slot", for the slots whose line stands in a row */
    char *first_scene; /* the package's own; null if there is no scene */
} EdVersion;

EdVersion *ed_version_new(const BkModel *model); /* the model has no errors; null if it cannot be compiled */
EdVersion *ed_version_attach(BkLibrary *library, const BkModel *model); /* to one that was linked from it elsewhere */
EdVersion *ed_version_of(const BkLibrary *library);
EdVersion *ed_version_ref(EdVersion *version);
void ed_version_unref(EdVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdVersion, ed_version_unref)

const BkNode *ed_version_scene(const EdVersion *version, const char *id); /* null if it has none of that id */
bool ed_version_has_scene(const EdVersion *version, const char *scene);

/* Reloads the world, then makes in it the changes that were made to its scene's placements. Whatever was not edited
 * keeps its place and state. */
BkResult ed_version_move_world(BkWorld *world, const EdVersion *from, const EdVersion *to);

/* Reads a value of the same type as `value` has, spelt as in a scene. A text points into `text`. */
bool ed_value_parse(const BkWorld *world, const char *text, BkValue *value);
