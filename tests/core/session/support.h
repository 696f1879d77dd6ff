/* What the preview's tests share: a session on a project, and questions about its world. */
#pragma once

#include "core/building/footprint.h"
#include "core/project/project.h"
#include "core/session/session-world.h"
#include "core/session/session.h"
#include "core/session/view.h"
#include "core/world/objects.h"

typedef struct Bench {
    EdProject *project;
    EdSession *session;
} Bench;

Bench bench_open(const char *package); /* by its path from the top of the source tree; paused at tick 0 */
void bench_close(Bench *bench);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_close)

void bench_offer(const Bench *bench); /* as the editor does after each edit */

/* An element by its definition and the steps down from there, such as "interaction:use", "graph". */
const BkNode *find_node(EdProject *project, BkKindId kind, const char *id, ...) G_GNUC_NULL_TERMINATED;

void finish(EdSession *session); /* advances until it has reached its goal or stopped */
void go_to(EdSession *session, uint64_t tick);
void play_to(EdSession *session, uint64_t tick); /* tick by tick, and stopping at breakpoints */

BkObjectId object_named(EdSession *session, const char *name);
uint64_t hash_of(EdSession *session);
uint64_t headless_hash(EdSession *session, uint64_t tick); /* of the same scene, which nobody has looked at */
double number_of(EdSession *session, const char *expression);
const char *stopped_at(EdSession *session); /* the node's id, or null */
