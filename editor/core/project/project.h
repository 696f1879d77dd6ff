/* The open package: its documents, the packages that it requires, what the checker says, and undoable edits.
 *
 * Widgets hold no truth. They read the tree, change it through the commands here, and refresh on the signals:
 *
 *   "node-changed" (const BkNode *node, const char *attribute)
 *        Once for each patch of a step that has just ended, been undone or been redone. `attribute` is null when the
 *        node's children or text changed. Whole documents that come and go are announced by "changed" alone.
 *   "changed" ()   After those. The tree is current; keep handlers cheap, as a drag sends one for each motion.
 *   "checked" ()   From the main loop, soon after: the model and the problems are current and cost nothing to get.
 *   "saved" ()     The path or the modified state changed without an edit.
 *
 * Handlers must not edit. A node's address stays valid as long as the project, even once it is deleted, and undo brings
 * back the same node. */
#pragma once

#include "check/check.h"

#include <gio/gio.h>

#define ED_TYPE_PROJECT (ed_project_get_type())
G_DECLARE_FINAL_TYPE(EdProject, ed_project, ED, PROJECT, GObject)

/* ---- Opening and saving ---- */

/* An empty package that is not on disk yet. */
EdProject *ed_project_new(const char *id);

/* An unsaved copy of the last of these, which finds the others as what it requires. It takes them over. */
EdProject *ed_project_new_from_sources(BkSource **sources, guint count);

/* Opens a folder or a package file, whatever errors it holds. What it requires is looked for in `with` (packages
 * or folders of them; may be null) and beside it. Safe to call from a worker thread. */
EdProject *ed_project_open(const char *path, const char *const *with, GError **error);

/* Saving works with or without errors, and is atomic. It fails with G_IO_ERROR_WRONG_ETAG rather than overwrite what
 * someone else has changed on disk. */
gboolean ed_project_save(EdProject *self, GError **error);

/* A path that ends in ".beckon" becomes a package file; any other a new source folder. */
gboolean ed_project_save_as(EdProject *self, const char *path, GError **error);

const char *ed_project_get_path(EdProject *self); /* null until it is saved */
gboolean ed_project_is_modified(EdProject *self);

/* ---- Reading ---- */

const BkSource *ed_project_get_source(EdProject *self);                       /* the package that is edited */
const BkSource *const *ed_project_get_sources(EdProject *self, guint *count); /* what it requires, then itself */
BkNode *ed_project_get_package(EdProject *self); /* its <package>; null while package.xml is broken */

/* Always current: after an edit, the first call checks again. Keep neither across edits or the main loop. */
const BkModel *ed_project_get_model(EdProject *self);
const BkProblems *ed_project_get_problems(EdProject *self);

/* For what is shown at each key or frame, and never for editing or compiling. In a large package it does not wait for
 * the check of values that have just been typed, so it may know nothing of those yet. */
const BkModel *ed_project_peek_model(EdProject *self);
gboolean ed_project_is_large(EdProject *self);    /* so large that it is checked in the background */
gboolean ed_project_is_checking(EdProject *self); /* "checked" is still to come */

/* The worst problem with this attribute, or with any part of this very node for a null `attribute`. May be null. */
const BkProblem *ed_project_find_problem(EdProject *self, const BkNode *node, const char *attribute);

/* The worst problem with this node or anything inside it. May be null. */
const BkProblem *ed_project_find_problem_within(EdProject *self, const BkNode *node);

/* A definition's element, without checking: this package's own or its amendment, else a required package's.
 * BK_KIND_OBJECT and BK_KIND_AGENT each find both. */
BkNode *ed_project_find(EdProject *self, BkKindId kind, const char *id);

gboolean ed_project_contains(EdProject *self, const BkNode *node); /* not deleted; in any of the packages */
gboolean ed_project_can_edit(EdProject *self, const BkNode *node); /* not deleted, and not in a required package */

/* The node itself while it is contained; else what took its place when its document's text was replaced; else null. */
BkNode *ed_project_follow(EdProject *self, const BkNode *node);

/* ---- Steps ---- */

/* The commands between begin and end are one undo step, named `label` ("Move Nodes"). Pairs nest, and the outermost
 * counts; close them before returning to the main loop. A command outside a pair is a step of its own. A step that
 * changes nothing leaves no trace.
 *
 * Consecutive steps with the same non-null `merge_key` (say, the widget) become one, until ed_project_seal(). Seal when
 * a drag or a typed word ends. */
void ed_project_begin(EdProject *self, const char *label, gconstpointer merge_key);
void ed_project_end(EdProject *self);
void ed_project_abort(EdProject *self); /* in place of end: takes back everything since the matching begin */
void ed_project_seal(EdProject *self);

const char *ed_project_get_undo_label(EdProject *self); /* null if there is nothing to undo */
const char *ed_project_get_redo_label(EdProject *self);
gboolean ed_project_undo(EdProject *self);
gboolean ed_project_redo(EdProject *self);

/* ---- Commands. On a node that cannot be edited they do nothing, and return null. ---- */

void ed_project_set(EdProject *self, const BkNode *node, const char *attribute, const char *value); /* null removes */
void ed_project_set_number(EdProject *self, const BkNode *node, const char *attribute, double value);
void ed_project_set_text(EdProject *self, const BkNode *node, const char *text); /* of a map or a comment */

/* A new child before `before` (null: last). Then come pairs of attribute and value; a null value is skipped. */
BkNode *ed_project_add(EdProject *self, const BkNode *parent, const BkNode *before, const char *element,
                       ...) G_GNUC_NULL_TERMINATED;

/* A deep copy of `original`, which may belong to any document, such as one read from the clipboard. */
BkNode *ed_project_add_copy(EdProject *self, const BkNode *parent, const BkNode *before, const BkNode *original);

void ed_project_move(EdProject *self, const BkNode *node, const BkNode *before); /* among its siblings */
void ed_project_remove(EdProject *self, const BkNode *node); /* a definition goes with its document */

/* A definition in a new document, such as objects/ID.xml. `element` is "object", "need", "graph" and so on. */
BkNode *ed_project_add_definition(EdProject *self, const char *element, const char *id);

/* The same, with what a new one of its kind needs to do anything: a need drifts, a curve has points. `name` may be
 * null. */
BkNode *ed_project_add_blank(EdProject *self, BkKindId kind, const char *id, const char *name);

/* This package's amendment of a required package's definition; it is made if there is none yet. */
BkNode *ed_project_amend(EdProject *self, const BkNode *definition);

/* Adds or replaces a whole document, well-formed or not. Its old nodes give way to new ones. */
BkDocument *ed_project_set_document(EdProject *self, const char *path, const char *xml, gsize size);
void ed_project_remove_document(EdProject *self, const char *path);
void ed_project_move_document(EdProject *self, const BkDocument *document, const char *path); /* if that is free */

void ed_project_set_asset(EdProject *self, const char *path, GBytes *bytes); /* under assets/; null removes */
