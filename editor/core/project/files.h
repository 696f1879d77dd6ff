/* A package as blobs, for comparing versions and for handing to another thread. */
#pragma once

#include "tree/problems.h"
#include "tree/source.h"

#include <gio/gio.h>

/* From a key to a BkBlob, which may still be on disk. A key is a path in a source folder: a document's, or "assets/"
 * and an asset's. */
typedef GHashTable EdFiles;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdFiles, g_hash_table_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkBlob, bk_blob_drop)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkSource, bk_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkDocument, bk_document_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BkProblems, bk_problems_clear)

#define ED_ASSETS "assets/"

EdFiles *ed_files_new(void);
EdFiles *ed_files_copy(EdFiles *files);
EdFiles *ed_files_from_source(const BkSource *source);
BkSource *ed_files_to_source(EdFiles *files, const char *origin);
void ed_files_set(EdFiles *files, const char *key, GBytes *bytes);     /* takes the bytes over; null removes */
void ed_files_set_blob(EdFiles *files, const char *key, BkBlob *blob); /* holds it; null removes */
BkBlob *ed_files_blob(EdFiles *files, const char *key);
GBytes *ed_files_load(EdFiles *files, const char *key); /* as ed_blob_load() */

BkBlob *ed_blob_new(GBytes *bytes); /* null for null */
GBytes *ed_blob_load(BkBlob *blob); /* a new reference; null for null, and if its file cannot be read */

/* The keys whose bytes differ or that one side lacks, sorted. */
GPtrArray *ed_files_compare(EdFiles *a, EdFiles *b);
gboolean ed_files_agree(EdFiles *a, EdFiles *b, const char *key);

GBytes *ed_document_bytes(const BkDocument *document); /* as it would be saved */
char *ed_document_text(const BkDocument *document);    /* valid UTF-8, for showing */

/* bk_store_read(), with a GError. */
BkSource *ed_source_read(const char *path, GError **error);

/* Adds an error for each path that Windows or macOS would take for another. Returns whether there is none. */
gboolean ed_source_check_case(const BkSource *source, BkProblems *problems);

/* Turns the result of a call to the store into a GError. True for BK_OK. */
gboolean ed_store_succeeded(BkResult result, const BkProblems *problems, GError **error);

/* The runtime reports a failed allocation; the editor, like GLib, ends. */
#define ED_ALLOCATED(result) ((result) ? (void)0 : ed_out_of_memory())
G_NORETURN void ed_out_of_memory(void);
