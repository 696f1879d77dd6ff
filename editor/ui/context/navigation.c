/* Where the designer is: the view, the subject, the selection, and the history of them. */
#include "core/project/names.h"
#include "ui/context/context-private.h"

enum { HISTORY_LIMIT = 200 };

static EdPlace *here(EdContext *self) {
    return &g_array_index(self->history, EdPlace, self->position);
}

static const BkDocument *own_document(EdContext *self, const char *path) {
    return bk_source_document(ed_project_get_source(self->project), path);
}

static gboolean has_form(const BkNode *subject) {
    return subject && bk_kind_of(subject) != BK_KIND_NONE;
}

/* Points a place at what stands for its subject now. False if its whole document is gone. */
static gboolean refresh_place(EdContext *self, EdPlace *place) {
    const BkNode *subject = place->last_subject ? ed_project_follow(self->project, place->last_subject) : NULL;
    const BkDocument *document =
        subject ? subject->document : own_document(self, place->document ? place->document->path : "package.xml");
    if (!document)
        return FALSE;
    place->document = document;
    place->subject = subject ? subject : document->root;
    if (place->subject)
        place->last_subject = place->subject;
    if (place->view == ED_VIEW_FORM && !has_form(place->subject))
        place->view = ED_VIEW_SOURCE;
    return TRUE;
}

static void announce_move(EdContext *self) {
    ed_context_select(self, NULL);
    g_signal_emit_by_name(self, "navigated");
}

static void visit(EdContext *self, EdView view, const BkNode *subject, const BkDocument *document) {
    if (view == ED_VIEW_FORM && !has_form(subject))
        view = ED_VIEW_SOURCE;
    if (here(self)->view == view && here(self)->subject == subject && here(self)->document == document)
        return;
    gboolean same_subject = here(self)->subject == subject;
    EdPlace place = {view, subject, subject, document};
    g_array_set_size(self->history, self->position + 1);
    g_array_append_val(self->history, place);
    if (self->history->len > HISTORY_LIMIT)
        g_array_remove_index(self->history, 0);
    self->position = self->history->len - 1;
    if (same_subject)
        g_signal_emit_by_name(self, "navigated");
    else
        announce_move(self);
}

/* The nearest stop that way which still exists and is not this very page; -1 if there is none. */
static int find_stop(EdContext *self, int direction) {
    for (int i = (int)self->position + direction; i >= 0 && i < (int)self->history->len; i += direction) {
        EdPlace place = g_array_index(self->history, EdPlace, i);
        if (refresh_place(self, &place) && (place.subject != here(self)->subject || place.view != here(self)->view))
            return i;
    }
    return -1;
}

static void leave_deleted_document(EdContext *self) {
    EdView view = here(self)->view;
    int stop = find_stop(self, -1);
    EdPlace place = {.view = view};
    if (stop >= 0)
        place = g_array_index(self->history, EdPlace, stop);
    /* A page about the whole package has no reason to close. */
    if (view == ED_VIEW_DEPENDENCIES || view == ED_VIEW_TUNING)
        place.view = view;
    refresh_place(self, &place);
    visit(self, place.view, place.subject, place.document);
}

static void on_project_changed(EdContext *self) {
    EdPlace before = *here(self);
    if (self->selected)
        ed_context_select(self, ed_project_follow(self->project, self->selected));
    if (!refresh_place(self, here(self))) {
        leave_deleted_document(self);
    } else if (here(self)->subject != before.subject || here(self)->view != before.view) {
        g_signal_emit_by_name(self, "navigated");
    }
}

void ed_context_init_navigation(EdContext *self) {
    self->history = g_array_new(FALSE, FALSE, sizeof(EdPlace));
    EdPlace start = {.view = ED_VIEW_FORM};
    refresh_place(self, &start);
    g_array_append_val(self->history, start);
    g_signal_connect_object(self->project, "changed", G_CALLBACK(on_project_changed), self, G_CONNECT_SWAPPED);
}

EdView ed_context_get_view(EdContext *self) {
    return here(self)->view;
}

void ed_context_set_view(EdContext *self, EdView view) {
    visit(self, view, here(self)->subject, here(self)->document);
}

BkNode *ed_context_get_subject(EdContext *self) {
    return (BkNode *)here(self)->subject;
}

BkNode *ed_context_get_definition(EdContext *self) {
    return here(self)->subject ? ed_node_definition(here(self)->subject) : NULL;
}

const BkDocument *ed_context_get_document(EdContext *self) {
    return here(self)->document;
}

BkNode *ed_context_get_selected(EdContext *self) {
    return (BkNode *)self->selected;
}

void ed_context_select(EdContext *self, const BkNode *node) {
    if (self->selected == node)
        return;
    self->selected = node;
    g_signal_emit_by_name(self, "selected");
}

/* Someone who is reading XML goes on reading XML. */
static EdView view_for_document(EdContext *self) {
    return here(self)->view == ED_VIEW_SOURCE && has_form(here(self)->subject) ? ED_VIEW_SOURCE : ED_VIEW_FORM;
}

void ed_context_reveal(EdContext *self, const BkNode *node, const char *attribute) {
    node = node ? ed_project_follow(self->project, node) : NULL;
    if (!node)
        return;
    const BkNode *subject = ed_node_page(node);
    visit(self, view_for_document(self), subject, node->document);
    ed_context_select(self, node == subject ? NULL : node);
    g_signal_emit_by_name(self, "reveal", node, attribute);
}

void ed_context_show_document(EdContext *self, const BkDocument *document) {
    visit(self, view_for_document(self), document->root, document);
}

gboolean ed_context_can_go(EdContext *self, int direction) {
    return find_stop(self, direction) >= 0;
}

void ed_context_go(EdContext *self, int direction) {
    int stop = find_stop(self, direction);
    if (stop < 0)
        return;
    self->position = (guint)stop;
    refresh_place(self, here(self));
    announce_move(self);
}
