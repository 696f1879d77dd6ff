/* What the fuzz targets share. A target aborts where a promise is broken. */
#pragma once

#include "api/inspect.h"
#include "base/buffer.h"
#include "check/assist.h"

#include <glib.h>

#ifdef IS_FUZZING
_Static_assert(BK_POISONS, "a fuzzer must see into pools and arenas");
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

enum { MOST_SOURCES = 4, PARTING = '\f' };

/* Packages that load together. */
typedef struct Content {
    BkSource *sources[MOST_SOURCES];
    uint32_t count;
    BkModel *model;
    BkProblems problems;
} Content;

/* The input is documents with PARTING between them. Each <package> begins a new source. */
void content_split(Content *content, const uint8_t *bytes, size_t size);
void content_read(Content *content, const char *path); /* from the top of the checkout; it must be readable */
void content_check(Content *content, unsigned flags);
void content_clear(Content *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

BkLibrary *content_link(const Content *content); /* null if it has errors */

/* Runs some of its scenes, if it has no errors. */
void content_run(const Content *content);

/* Steps a world for a short while, and looks at all that a game or the editor could. */
void world_exercise(BkWorld *world, uint32_t ticks);

/* A world's own save must load, and be the same world. */
void world_save_and_load(BkWorld *world);

void save_mend(uint8_t *save, size_t size);                          /* which has room for a checksum */
void records_mend(BkBuffer *out, const uint8_t *bytes, size_t size); /* adds them, and cuts the last to fit */

enum { FUZZED_PLAYER = 1 }; /* the seed of one with tasks and distances of its own */
