/* Libraries and worlds for the runtime's tests. Each helper asserts that it worked. */
#pragma once

#include "api/inspect.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkLibrary, bk_library_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkWorld, bk_world_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkExplanation, bk_explanation_free)

#define assert_ok(call) g_assert_cmpstr(bk_result_text(call), ==, bk_result_text(BK_OK))
#define assert_fails(call, result) g_assert_cmpstr(bk_result_text(call), ==, bk_result_text(result))

/* From folders or packages, relative to tests/, with spaces between. */
BkLibrary *library_at(const char *paths);

/* The same, with each pair of texts in `edits` (which ends in null) replaced in the documents first. A document that
 * then starts with REMOVED is left out. */
BkLibrary *library_edited(const char *path, const char *const *edits);

/* From documents, the first of which is the package's. */
BkLibrary *library_of(const GPtrArray *documents);

BkWorldDef world_def(const char *scene);
BkWorld *world_from(BkLibrary *library, BkWorldDef def);
BkWorld *lab(const char *scene); /* a scene of tests/sim/lab */

BkObjectId named(const BkWorld *world, const char *name);
BkObjectId create(BkWorld *world, const char *definition, double x, double y);
BkObjectInfo info_of(const BkWorld *world, BkObjectId object);
double number_of(const BkWorld *world, BkObjectId object, const char *name);
void set_number(BkWorld *world, BkObjectId object, const char *name, double number);
BkRequest request_for(const char *reason, BkObjectId object, const char *interaction);
void order(BkWorld *world, BkObjectId agent, BkRequest request);
uint64_t hash_of(const BkWorld *world);
GBytes *save_of(const BkWorld *world);
BkResult load(BkWorld *world, GBytes *save);
void assert_same_state(const BkWorld *a, const BkWorld *b);
void assert_holds(const BkWorld *world, const char *expression);

/* Adds the unread events, a line each: "12 claimed ann wc use urinate". */
void read_events(BkWorld *world, GString *log);

/* Steps, checking the invariants after each tick, and returns the events. */
char *play(BkWorld *world, uint32_t ticks);
guint count_in(const char *log, const char *text);

/* From BECKON_SEEDS, as N or FIRST..LAST. False, and leaves both as they are, if that is not set. */
bool read_chosen_seeds(guint32 *first, guint32 *last);
