/* What every widget of one window shares: the project, what is shown and selected, and the debugger's marks.
 *
 * A context has one project for life. Widgets keep a reference to it and connect with g_signal_connect_object().
 *
 *   "navigated" ()            The view or the subject changed. The window then puts up the page.
 *   "selected" ()             The selection changed.
 *   "reveal" (const BkNode *node, const char *attribute)
 *                             After both of those. Whoever shows the node scrolls to it, and focuses the attribute's
 *                             field unless `attribute` is null. The page may be new, and not yet allocated.
 *   "commit" () -> gboolean   Whoever holds typed text that the project does not have yet hands it over now. One who
 *                             cannot, because it is no valid value, shows why and returns true.
 *   "breakpoints-changed" ()
 *   "trace-changed" ()
 *   "replay" (const char *scene, guint64 seed, guint64 tick, const char *agent)       For the preview.
 *   "toast" (AdwToast *toast), "command" (EdCommand command, const BkNode *node)      For the window. */
#pragma once

#include "core/project/project.h"

#include <adwaita.h>

#define ED_TYPE_CONTEXT (ed_context_get_type())
G_DECLARE_FINAL_TYPE(EdContext, ed_context, ED, CONTEXT, GObject)

EdContext *ed_context_new(EdProject *project);
EdProject *ed_context_get_project(EdContext *self);

/* ---- Where the designer is ---- */

typedef enum EdView { ED_VIEW_FORM, ED_VIEW_SOURCE, ED_VIEW_DEPENDENCIES, ED_VIEW_TUNING } EdView;

EdView ed_context_get_view(EdContext *self);
void ed_context_set_view(EdContext *self, EdView view);

/* What the page is about: a definition (the package too), an interaction, or an `init` or `main` graph. When it is
 * deleted the context moves on by itself. These two are null while the document's XML is broken. */
BkNode *ed_context_get_subject(EdContext *self);
BkNode *ed_context_get_definition(EdContext *self);
const BkDocument *ed_context_get_document(EdContext *self);

/* The element that the inspector shows, such as a graph node or a slot; null for none. */
BkNode *ed_context_get_selected(EdContext *self);
void ed_context_select(EdContext *self, const BkNode *node);

/* Goes to the page that holds `node`, selects it unless it is the subject, and emits "reveal". */
void ed_context_reveal(EdContext *self, const BkNode *node, const char *attribute);

/* Goes to a document: to its form, or to its source if it has no form. */
void ed_context_show_document(EdContext *self, const BkDocument *document);

gboolean ed_context_can_go(EdContext *self, int direction); /* -1 is back, 1 forward */
void ed_context_go(EdContext *self, int direction);

/* ---- What is being typed ---- */

/* Emits "commit", as everything that saves, ships or closes does first. False if something was refused. */
gboolean ed_context_commit(EdContext *self);

/* Whether the last thing that the designer did was to type into a field. Nothing may then move the page unasked. */
gboolean ed_context_is_typing(EdContext *self);
void ed_context_set_typing(EdContext *self, gboolean typing); /* for the window */

/* ---- Asking the window ---- */

/* Plain text, never markup. The second kind has an Undo button. */
void ed_context_toast(EdContext *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ed_context_toast_undo(EdContext *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For anything with an id. The window shows the dialog, if one is needed. */
typedef enum EdCommand {
    ED_COMMAND_RENAME,
    ED_COMMAND_DELETE, /* at once if nothing uses it; else its users are listed first */
    ED_COMMAND_DUPLICATE,
    ED_COMMAND_FIND_USES
} EdCommand;

void ed_context_command(EdContext *self, EdCommand command, const BkNode *node);

/* Shows the preview, with a scene played afresh from a seed (0: its own) up to a tick. `agent` is the label of the one
 * to select there, or null. */
void ed_context_replay(EdContext *self, const char *scene, guint64 seed, guint64 tick, const char *agent);

/* ---- The debugger: the canvas sets breakpoints and draws the trace; the preview does the reverse ---- */

/* A graph node's condition: "" stops always, and null means no breakpoint. */
const char *ed_context_get_breakpoint(EdContext *self, const BkNode *node);
void ed_context_set_breakpoint(EdContext *self, const BkNode *node, const char *condition);
GPtrArray *ed_context_list_breakpoints(EdContext *self); /* of nodes that exist; the caller unrefs it */

/* A graph node at which someone is now. */
typedef struct EdTraceMark {
    const BkNode *node;
    const char *who;  /* "Ann" */
    gboolean stopped; /* the debugger has paused here */
} EdTraceMark;

const EdTraceMark *ed_context_get_trace(EdContext *self, guint *count);
void ed_context_set_trace(EdContext *self, const EdTraceMark *marks, guint count); /* copied; silent if unchanged */

/* ---- Pictures ---- */

/* An object's or agent's `icon` asset (else its first image), inherited too, at most `size` pixels each way. Null if it
 * has none. It is cached, and lasts until the next "checked": take a reference to keep it. */
GdkTexture *ed_context_get_icon(EdContext *self, const char *definition, int size);

/* The same for the image asset with that id. */
GdkTexture *ed_context_get_image(EdContext *self, const char *definition, const char *asset_id, int size);

/* A symbolic icon for a kind of definition, an interaction or a graph. */
const char *ed_kind_icon_name(BkKindId kind);

/* ---- What a drag from the library carries, as a boxed value, with GDK_ACTION_COPY ---- */

typedef struct EdLibraryDrag {
    BkKindId kind;
    char *id;
} EdLibraryDrag;

#define ED_TYPE_LIBRARY_DRAG (ed_library_drag_get_type())
GType ed_library_drag_get_type(void);
