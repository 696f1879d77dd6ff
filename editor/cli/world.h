/* What the commands that simulate share. Each function prints why it failed. */
#pragma once

#include "api/inspect.h"
#include "cli/cli.h"
#include "core/base/progress.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkLibrary, bk_library_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkWorld, bk_world_destroy)

/* The caller owns `*library` and `*world`, whatever the status. A null scene is the package's own; so is a seed of 0.
 */
CliStatus cli_link(char *const *paths, BkLibrary **library);
CliStatus cli_start_world(BkLibrary *library, const char *scene, guint64 seed, BkWorld **world);

/* Fails with a list of the ids of that kind, unless one of them is `id`. A null `id` is any. */
CliStatus cli_require_definition(const BkLibrary *library, const char *kind, const char *id);

/* The values of options. A null `text` leaves the value as it is. */
bool cli_read_duration(const CliCommand *command, const char *option, const char *text, double *minutes);
bool cli_read_number(const CliCommand *command, const char *option, const char *text, guint64 most, guint64 *number);
bool cli_read_seeds(const CliCommand *command, const char *text, guint64 *first_seed, guint *count);

enum { CLI_MOST_THREADS = 1024 };

/* Steps through `minutes` under a progress bar. `listen` (may be null) hears each event in the tick when it happens. */
typedef void (*CliListener)(const BkWorld *world, const BkEvent *event, void *user);
CliStatus cli_advance(BkWorld *world, double minutes, CliListener listen, void *user);
CliStatus cli_advance_briskly(BkWorld *world, double minutes, CliListener listen,
                              void *user); /* or a few ticks later */

/* Has the world before each tick, which it may delay or, by returning false, call off with all that follow. */
typedef struct CliTender {
    bool (*tend)(BkWorld *world, void *user);
    void *user;
    bool sets_pace; /* so there is no bar */
} CliTender;

/* As cli_advance(). Negative minutes have no end. */
CliStatus cli_advance_tended(BkWorld *world, double minutes, CliTender tender, CliListener listen, void *user);

BkWorldInfo cli_world_info(const BkWorld *world);
GArray *cli_world_objects(const BkWorld *world); /* of BkObjectId, oldest first */

/* Lets long work in editor/core drive a bar. */
EdProgress cli_progress_adapter(CliProgress *progress);
