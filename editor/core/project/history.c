/* Patches, the steps that they make up, and undo. */
#include "core/project/project-private.h"

#include "store/store.h"

static void clear_patch(gpointer data) {
    EdPatch *patch = data;
    g_free(patch->text);
    g_clear_pointer(&patch->blob, bk_blob_drop);
}

static void free_step(gpointer data) {
    EdStep *step = data;
    g_free(step->label);
    g_array_unref(step->patches);
    g_free(step);
}

void ed_steps_init(EdProject *self) {
    self->steps = g_ptr_array_new_with_free_func(free_step);
    self->marks = g_array_new(FALSE, FALSE, sizeof(guint));
}

void ed_steps_clear(EdProject *self) {
    g_clear_pointer(&self->open, free_step);
    g_ptr_array_unref(self->steps);
    g_array_unref(self->marks);
}

guint64 ed_steps_revision(EdProject *self) {
    return self->done > 0 ? ((EdStep *)self->steps->pdata[self->done - 1])->revision : 0;
}

/* ---- Patches ---- */

static void swap_value(EdPatch *patch) {
    gboolean is_text = patch->kind == ED_PATCH_TEXT;
    char *old = g_strdup(is_text ? patch->node->text : bk_node_get(patch->node, patch->name));
    if (is_text)
        ED_ALLOCATED(bk_node_set_text(patch->node, patch->text));
    else
        ED_ALLOCATED(bk_node_set(patch->node, patch->name, patch->text));
    g_free(patch->text);
    patch->text = old;
}

static void toggle_link(EdPatch *patch) {
    if (patch->node->parent) {
        patch->parent = patch->node->parent;
        patch->before = patch->node->next;
        bk_node_detach(patch->node);
    } else {
        bk_node_insert(patch->parent, patch->node, patch->before);
    }
}

static void toggle_document(EdProject *self, BkDocument *document) {
    if (bk_source_document(self->source, document->path) == document) {
        bk_source_remove(self->source, document);
        g_hash_table_add(self->outside, document);
    } else {
        g_hash_table_remove(self->outside, document);
        ED_ALLOCATED(bk_source_add(self->source, document));
    }
}

static void swap_path(EdProject *self, EdPatch *patch) {
    char *old = g_strdup(patch->document->path);
    ed_project_touch(self, old);
    bk_source_remove(self->source, patch->document);
    ED_ALLOCATED(bk_document_set_path(patch->document, patch->text) && bk_source_add(self->source, patch->document));
    g_free(patch->text);
    patch->text = old;
}

static void swap_asset(EdProject *self, EdPatch *patch) {
    g_autofree char *key = g_strconcat(ED_ASSETS, patch->name, NULL);
    BkBlob *old = bk_blob_hold(ed_files_blob(self->files, key));
    if (old)
        bk_store_keep(old); /* a save will take its file away, and undo may come after that */
    ED_ALLOCATED(bk_source_set_blob(self->source, patch->name, patch->blob));
    ed_files_set_blob(self->files, key, patch->blob);
    bk_blob_drop(patch->blob);
    patch->blob = old;
    ed_project_invalidate(self);
}

/* Whether the last model still has the package's shape afterwards. */
static gboolean keeps_shape(const EdPatch *patch) {
    static const char *const shaping[] = {"id", "extends", "amends", "type", "package", "format", NULL};
    return patch->kind == ED_PATCH_TEXT ||
           (patch->kind == ED_PATCH_ATTRIBUTE && !g_strv_contains(shaping, patch->name));
}

static void apply(EdProject *self, EdPatch *patch) {
    ed_checks_halt(self);
    gboolean reshaped = self->reshaped || !keeps_shape(patch);
    switch (patch->kind) {
    case ED_PATCH_ATTRIBUTE:
    case ED_PATCH_TEXT:
        swap_value(patch);
        break;
    case ED_PATCH_LINK:
        toggle_link(patch);
        break;
    case ED_PATCH_DOCUMENT:
        toggle_document(self, patch->document);
        break;
    case ED_PATCH_PATH:
        swap_path(self, patch);
        break;
    case ED_PATCH_ASSET:
        swap_asset(self, patch);
        return;
    }
    BkDocument *document = patch->node ? patch->node->document : patch->document;
    g_hash_table_add(self->unnumbered, document);
    ed_project_touch(self, document->path);
    self->reshaped = reshaped;
}

void ed_steps_apply(EdProject *self, EdPatch patch) {
    apply(self, &patch);
    g_array_append_val(self->open->patches, patch);
}

static void take_back(EdProject *self, GArray *patches, guint keep) {
    for (guint i = patches->len; i > keep; i--)
        apply(self, &g_array_index(patches, EdPatch, i - 1));
}

/* ---- Telling the widgets ---- */

typedef struct Change {
    const BkNode *node;
    const char *attribute;
} Change;

static GArray *list_changes(const GArray *patches) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < patches->len; i++) {
        const EdPatch *patch = &g_array_index(patches, EdPatch, i);
        Change change = {patch->kind == ED_PATCH_LINK ? patch->parent : patch->node, patch->name};
        if (change.node)
            g_array_append_val(changes, change);
    }
    return changes;
}

static void announce(EdProject *self, const GArray *changes) {
    g_object_ref(self);
    ed_project_schedule_check(self);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        g_signal_emit_by_name(self, "node-changed", change->node, change->attribute);
    }
    g_signal_emit_by_name(self, "changed");
    g_object_unref(self);
}

/* ---- Steps ---- */

void ed_project_begin(EdProject *self, const char *label, gconstpointer merge_key) {
    if (!self->open) {
        self->open = g_new0(EdStep, 1);
        self->open->label = g_strdup(label);
        self->open->patches = g_array_new(FALSE, FALSE, sizeof(EdPatch));
        g_array_set_clear_func(self->open->patches, clear_patch);
        self->open_key = merge_key;
    }
    g_array_append_val(self->marks, self->open->patches->len);
}

static guint hash_target(gconstpointer data) {
    const EdPatch *patch = data;
    return g_direct_hash(patch->node) * 31 + g_direct_hash(patch->name);
}

static gboolean same_target(gconstpointer a, gconstpointer b) {
    const EdPatch *first = a, *second = b;
    return first->node == second->node && first->name == second->name;
}

static gboolean is_value(const EdPatch *patch) {
    return patch->kind == ED_PATCH_ATTRIBUTE || patch->kind == ED_PATCH_TEXT;
}

/* Undo needs only the oldest value of each attribute, so a long drag takes no more room than a short one. */
static void merge(EdStep *into, EdStep *step) {
    g_autoptr(GHashTable) known = g_hash_table_new(hash_target, same_target);
    for (guint i = 0; i < into->patches->len; i++)
        if (is_value(&g_array_index(into->patches, EdPatch, i)))
            g_hash_table_add(known, &g_array_index(into->patches, EdPatch, i));

    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(EdPatch));
    for (guint i = 0; i < step->patches->len; i++) {
        EdPatch *patch = &g_array_index(step->patches, EdPatch, i);
        if (is_value(patch) && g_hash_table_contains(known, patch))
            continue;
        g_array_append_val(fresh, *patch);
        *patch = (EdPatch){0};
    }
    g_array_append_vals(into->patches, fresh->data, fresh->len);
    into->revision = step->revision;
    free_step(step);
}

static void commit(EdProject *self, EdStep *step) {
    g_autoptr(GArray) changes = list_changes(step->patches);
    step->revision = ++self->last_revision;
    g_ptr_array_set_size(self->steps, (int)self->done);
    if (self->open_key && self->open_key == self->last_key) {
        merge(self->steps->pdata[self->done - 1], step);
    } else {
        g_ptr_array_add(self->steps, step);
        self->done++;
    }
    self->last_key = self->open_key;
    announce(self, changes);
}

void ed_project_end(EdProject *self) {
    g_return_if_fail(self->marks->len > 0);
    g_array_set_size(self->marks, self->marks->len - 1);
    if (self->marks->len > 0)
        return;
    EdStep *step = g_steal_pointer(&self->open);
    if (step->patches->len > 0)
        commit(self, step);
    else
        free_step(step);
}

void ed_project_abort(EdProject *self) {
    g_return_if_fail(self->marks->len > 0);
    guint mark = g_array_index(self->marks, guint, self->marks->len - 1);
    take_back(self, self->open->patches, mark);
    g_array_set_size(self->open->patches, mark);
    ed_project_end(self);
}

void ed_project_seal(EdProject *self) {
    self->last_key = NULL;
}

const char *ed_project_get_undo_label(EdProject *self) {
    return self->done > 0 ? ((EdStep *)self->steps->pdata[self->done - 1])->label : NULL;
}

const char *ed_project_get_redo_label(EdProject *self) {
    return self->done < self->steps->len ? ((EdStep *)self->steps->pdata[self->done])->label : NULL;
}

gboolean ed_project_undo(EdProject *self) {
    if (self->open || self->done == 0)
        return FALSE;
    ed_project_seal(self);
    EdStep *step = self->steps->pdata[--self->done];
    take_back(self, step->patches, 0);
    g_autoptr(GArray) changes = list_changes(step->patches);
    announce(self, changes);
    return TRUE;
}

gboolean ed_project_redo(EdProject *self) {
    if (self->open || self->done == self->steps->len)
        return FALSE;
    ed_project_seal(self);
    EdStep *step = self->steps->pdata[self->done++];
    for (guint i = 0; i < step->patches->len; i++)
        apply(self, &g_array_index(step->patches, EdPatch, i));
    g_autoptr(GArray) changes = list_changes(step->patches);
    announce(self, changes);
    return TRUE;
}
