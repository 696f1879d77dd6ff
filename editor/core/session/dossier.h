/* A dossier: what there is to know about an object at the moment on show, in words. */
#pragma once

#include "core/session/session.h"

typedef enum EdNoteKind {
    ED_NOTE_GATHERING = 1,
    ED_NOTE_EFFECT = 2,
    ED_NOTE_LOAD = 4, /* its stock, and the objects that it holds */
    ED_NOTE_WORKS = 8,
    ED_NOTE_PASSAGE = 16,
    ED_NOTES_ALL = 31
} EdNoteKind;

typedef struct EdNote {
    EdNoteKind kind;
    char *title, *aside, *value; /* "Stew", "×3", "spoils in 20m"; the last two may be null */
    BkObjectId object;           /* that it is about, or 0 */
    bool is_urgent;
} EdNote;

GArray *ed_dossier(EdSession *session, BkObjectId object, unsigned kinds); /* of EdNote, kind by kind */
const char *ed_note_heading(EdNoteKind kind, bool of_agent);

/* These are null where there is nothing to say. The caller frees them. */
char *ed_dossier_line(EdSession *session, BkObjectId object, unsigned kinds); /* "Drunk ×2 (1h20m), Merry" */
char *ed_gathering_line(EdSession *session, BkObjectId object);               /* "Waits for Hob, 12m" */
char *ed_spoiling_line(EdSession *session, BkObjectId object);                /* "Stew spoils in 12m" */

bool ed_is_about_to_spoil(const BkProperty *stock);

char *ed_list_names(const GPtrArray *names); /* "Hob and Ida", "Hob, Ida and 2 more"; null for none */
