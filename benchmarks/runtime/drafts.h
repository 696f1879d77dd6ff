/* Packages that a benchmark writes for itself, and their worlds. */
#pragma once

#include "bench.h"

typedef struct Draft {
    GPtrArray *documents;
    GString *scene; /* what is inside its element */
    GRand *rand;
} Draft;

void write_documents(const GPtrArray *documents, const char *folder); /* the first is the package's */

Draft draft_new(const char *package_attributes);
void draft_define(Draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
void draft_map(Draft *draft, int side); /* of open ground */

/* At random in a square from the origin. With `needs`, each gets so many, from `n0` on, at random. */
void draft_scatter(Draft *draft, const char *definition, int count, int side, int needs);

BkLibrary *draft_finish(Draft *draft);           /* whose scene is "main"; frees the draft */
double draft_time(Draft *draft, uint32_t ticks); /* likewise; microseconds a tick, at the best of some rounds */
