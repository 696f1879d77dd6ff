/* Runs scenes as tests. Each run has a world of its own, so any thread may call these on a linked library. */
#pragma once

#include "core/base/progress.h"

#include <beckon/beckon.h>
#include <stdbool.h>

/* A run that failed or was interrupted, or a request that went unserved. */
typedef struct EdMishap {
    char *sentence;   /* with its cause */
    const char *cure; /* may be null */
    guint64 tick;     /* of the last time */
    guint count;
} EdMishap;

typedef struct EdExpectationResult {
    char *that, *file;
    guint line;
    bool always, passed;
    guint64 tick; /* ticks stepped when it first failed; else when it was last looked at */
    char *values; /* "uses(ann, wc) is 0"; null if it passed */
} EdExpectationResult;

typedef struct EdSceneResult {
    char *scene;
    bool passed; /* every expectation held, and there was no error */
    guint ticks_per_minute;
    EdExpectationResult *expectations; /* in the scene's order */
    guint expectation_count;
    char *error;        /* the first `error` event, or why the scene could not run; else null */
    guint64 error_tick; /* ticks stepped by then */
    guint error_count;
    GPtrArray *mishaps; /* of EdMishap: the latest different ones up to the first failure, oldest first */
} EdSceneResult;

/* Runs one scene, with or without expectations. Null only if it was cancelled. */
EdSceneResult *ed_scene_test(BkLibrary *library, const char *scene, const EdProgress *progress);
void ed_scene_result_free(EdSceneResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdSceneResult, ed_scene_result_free)

/* The ids of the scenes that have an `expect`. */
GStrv ed_scene_tests_list(BkLibrary *library);

/* Runs all of those. Returns an array of EdSceneResult that frees them; null if it was cancelled. */
GPtrArray *ed_scene_tests_run(BkLibrary *library, const EdProgress *progress);
