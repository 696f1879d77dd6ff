/* How long work says how far it has come, and learns that it should stop. */
#pragma once

#include <gio/gio.h>

/* Any field may be null, and so may a pointer to the whole. */
typedef struct EdProgress {
    GCancellable *cancellable;
    void (*report)(double fraction, void *user); /* called on the thread that started the work */
    void *user;
} EdProgress;

/* Reports a fraction from 0 to 1. Returns false once the work is cancelled. */
static inline gboolean ed_progress_step(const EdProgress *progress, double fraction) {
    if (progress && progress->report)
        progress->report(fraction, progress->user);
    return !progress || !g_cancellable_is_cancelled(progress->cancellable);
}
