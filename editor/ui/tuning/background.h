/* Long work on a thread of its own, while editing goes on. */
#pragma once

#include "core/base/progress.h"

/* All but `work` are called from the main loop, and not once the background is freed. */
typedef struct EdBackgroundCalls {
    void *(*work)(void *input, const EdProgress *progress, GError **error); /* returns its result, or null */
    void (*advanced)(void *owner, void *input, double fraction);            /* a few times a second */
    void (*finished)(void *owner, void *result, const GError *error);       /* takes the result over */
    GDestroyNotify free_input, free_result;
} EdBackgroundCalls;

typedef struct EdBackground EdBackground;
EdBackground *ed_background_start(const EdBackgroundCalls *calls, void *owner, void *input); /* takes the input over */
void ed_background_stop(EdBackground *self); /* asks the work to end; `finished` follows */
void ed_background_free(EdBackground *self); /* abandons it, if it still runs */
