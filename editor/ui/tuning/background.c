/* Runs work on a thread, and brings its progress and result to the main loop. */
#include "ui/tuning/background.h"

enum { PROGRESS_STEPS = 1000, PROGRESS_INTERVAL_MS = 100 };

/* The task and the owner share it, by reference. */
struct EdBackground {
    const EdBackgroundCalls *calls;
    void *owner; /* null once it is abandoned */
    void *input, *result;
    GError *error;
    GCancellable *cancellable;
    int steps; /* atomic */
    guint ticker;
};

static void clear(void *data) {
    EdBackground *self = data;
    self->calls->free_input(self->input);
    if (self->result)
        self->calls->free_result(self->result);
    g_clear_error(&self->error);
    g_object_unref(self->cancellable);
}

static void note_progress(double fraction, void *self) {
    g_atomic_int_set(&((EdBackground *)self)->steps, (int)(fraction * PROGRESS_STEPS));
}

static void run_in_thread(GTask *task, void *source, void *data, GCancellable *unused) {
    (void)source, (void)unused;
    EdBackground *self = data;
    self->result = self->calls->work(self->input, &(EdProgress){self->cancellable, note_progress, self}, &self->error);
    g_task_return_boolean(task, TRUE);
}

static gboolean tick(void *data) {
    EdBackground *self = data;
    self->calls->advanced(self->owner, self->input, (double)g_atomic_int_get(&self->steps) / PROGRESS_STEPS);
    return G_SOURCE_CONTINUE;
}

static void on_done(GObject *source, GAsyncResult *result, void *data) {
    (void)source, (void)result;
    EdBackground *self = data;
    g_clear_handle_id(&self->ticker, g_source_remove);
    if (self->owner)
        self->calls->finished(self->owner, g_steal_pointer(&self->result), self->error);
    g_rc_box_release_full(self, clear);
}

EdBackground *ed_background_start(const EdBackgroundCalls *calls, void *owner, void *input) {
    EdBackground *self = g_rc_box_new(EdBackground);
    *self = (EdBackground){calls, owner, input, .cancellable = g_cancellable_new()};
    self->ticker = g_timeout_add(PROGRESS_INTERVAL_MS, tick, self);
    tick(self);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, g_rc_box_acquire(self));
    g_task_set_task_data(task, self, NULL);
    g_task_run_in_thread(task, run_in_thread);
    return self;
}

void ed_background_stop(EdBackground *self) {
    g_cancellable_cancel(self->cancellable);
}

void ed_background_free(EdBackground *self) {
    self->owner = NULL;
    g_clear_handle_id(&self->ticker, g_source_remove);
    ed_background_stop(self);
    g_rc_box_release_full(self, clear);
}
