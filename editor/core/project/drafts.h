/* Drafts: unsaved work, kept in the user's state folder without asking, so that it outlives a crash. */
#pragma once

#include "core/project/project.h"

/* Keeps one project's draft current, at most a second behind. Freeing it discards the draft. */
typedef struct EdDrafter EdDrafter;

EdDrafter *ed_drafter_new(EdProject *project);
gboolean ed_drafter_flush(EdDrafter *drafter); /* returns once the draft is on disk; false if it cannot be written */
void ed_drafter_free(EdDrafter *drafter);

/* A draft whose editor is no longer running. */
typedef struct EdDraft {
    char *file;
    char *title;
    char *path; /* of its package; null if that was never saved */
    GStrv with;
    gint64 time; /* Unix seconds */
    GVariant *changes;
} EdDraft;

GPtrArray *ed_drafts_list(void); /* newest first; the array frees them */
EdDraft *ed_drafts_find(const char *path);
void ed_draft_free(EdDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdDraft, ed_draft_free)

/* Makes the draft's changes, as one undo step. Where the disk has moved on since, saving will meet a conflict. */
void ed_draft_apply(const EdDraft *draft, EdProject *project);
void ed_draft_discard(const EdDraft *draft);
