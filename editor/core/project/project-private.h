/* The state that the files of the project share. */
#pragma once

#include "core/project/files.h"
#include "core/project/project.h"

/* The smallest change. Each holds the state that the tree does not have now, so applying it twice changes nothing. */
typedef enum EdPatchKind {
    ED_PATCH_ATTRIBUTE, /* node, name, text */
    ED_PATCH_TEXT,      /* node, text */
    ED_PATCH_LINK,      /* node, parent, before: attaches a detached node, and detaches an attached one */
    ED_PATCH_DOCUMENT,  /* document: puts it into the source, or takes it out */
    ED_PATCH_PATH,      /* document, text */
    ED_PATCH_ASSET      /* name, blob */
} EdPatchKind;

typedef struct EdPatch {
    EdPatchKind kind;
    BkNode *node, *parent, *before;
    BkDocument *document;
    const char *name; /* interned */
    char *text;
    BkBlob *blob;
} EdPatch;

typedef struct EdStep {
    char *label;
    GArray *patches;
    guint64 revision; /* names the state after this step */
} EdStep;

/* No state has this revision. */
#define ED_NO_REVISION G_MAXUINT64

typedef struct EdCheck EdCheck;

struct _EdProject {
    GObject parent_instance;
    BkSource *source;
    GHashTable *outside; /* documents that are not in the source now; owned */

    /* requires.c */
    GPtrArray *sources; /* what it requires, then itself */
    GPtrArray *loaded;  /* every required source that was read and has not changed since; owned */
    GPtrArray *given;   /* those that came with it, and are on no disk; owned */
    GPtrArray *retired; /* those that have, as their nodes must last; owned */
    GPtrArray *with;    /* packages, and folders of them, to look in */
    char *required;     /* the ids that `sources` was made for */

    /* checking.c */
    EdCheck *checked; /* the last that finished; null at first */
    EdCheck *running; /* in a worker; may be null */
    int halted;       /* atomic: the worker is to give up */
    gboolean stale;
    gboolean reshaped;           /* and by more than new values in attributes that name nothing */
    GHashTable *unnumbered;      /* documents whose lines have moved */
    GHashTable *problems_at;     /* node to GPtrArray of BkProblem */
    GHashTable *problems_within; /* node to its worst BkProblem */
    guint check_source;
    gint64 rest_until; /* monotonic microseconds */

    /* history.c */
    GPtrArray *steps;
    guint done;    /* how many of the steps are applied */
    EdStep *open;  /* between begin and end */
    GArray *marks; /* for each open pair, how many patches came before it */
    gconstpointer open_key, last_key;
    guint64 last_revision, saved_revision;

    /* disk.c */
    char *path;
    EdFiles *files; /* the source's bytes, but for those in `unwritten` */
    GHashTable *unwritten;
    EdFiles *baseline; /* what was on disk when it was last read or written */
    gboolean busy;     /* a worker is reading or writing the path */
};

/* Takes the source over. */
EdProject *ed_project_new_for_source(BkSource *source);

/* Notes that the file with this key is no longer as it was. */
void ed_project_touch(EdProject *self, const char *key);
void ed_project_invalidate(EdProject *self);
void ed_project_schedule_check(EdProject *self);

void ed_checks_init(EdProject *self);
void ed_checks_clear(EdProject *self);
void ed_checks_halt(EdProject *self); /* before the tree changes */

void ed_steps_init(EdProject *self);
void ed_steps_clear(EdProject *self);
void ed_steps_apply(EdProject *self, EdPatch patch); /* within a step; takes its text and blob over */
guint64 ed_steps_revision(EdProject *self);

/* Within a step: makes `format` new enough for an element, and for all in it if `with_parts`. */
void ed_project_raise_format(EdProject *self, const BkNode *top, gboolean with_parts);

void ed_requires_update(EdProject *self);
const BkDocument *ed_requires_successor(EdProject *self, const BkDocument *retired); /* may be null */

/* Sets a document or an asset by its key, as a command. Null removes it. */
void ed_project_set_file(EdProject *self, const char *key, BkBlob *blob);
