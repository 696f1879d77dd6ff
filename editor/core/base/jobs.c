/* Runs jobs on threads, and adds up their progress. */
#include "core/base/jobs.h"

enum { PROGRESS_STEPS = 1000, PROGRESS_INTERVAL_MS = 50 };

typedef struct Work {
    EdJob job;
    void *user;
    GCancellable *cancellable;
    guint count;
    int next;   /* atomic */
    int *steps; /* how far each job is, in PROGRESS_STEPS; atomic */
    GAsyncQueue *retired;
} Work;

static void note_progress(double fraction, void *steps) {
    g_atomic_int_set((int *)steps, (int)(fraction * PROGRESS_STEPS));
}

static void *work_through_jobs(void *data) {
    Work *work = data;
    for (guint next; (next = (guint)g_atomic_int_add(&work->next, 1)) < work->count;) {
        work->job(next, &(EdProgress){work->cancellable, note_progress, &work->steps[next]}, work->user);
        note_progress(1, &work->steps[next]);
    }
    g_async_queue_push(work->retired, work);
    return NULL;
}

void ed_jobs_run(guint count, guint threads, EdJob job, void *user, const EdProgress *progress) {
    g_autofree int *steps = g_new0(int, count);
    g_autoptr(GAsyncQueue) retired = g_async_queue_new();
    Work work = {job, user, progress ? progress->cancellable : NULL, count, 0, steps, retired};
    g_autoptr(GPtrArray) workers = g_ptr_array_new_with_free_func((GDestroyNotify)(void (*)(void))g_thread_join);
    for (guint i = MIN(threads ? threads : g_get_num_processors(), count); i--;) {
        GThread *worker = g_thread_try_new("jobs", work_through_jobs, &work, NULL);
        if (worker)
            g_ptr_array_add(workers, worker);
    }
    if (!workers->len)
        work_through_jobs(&work);
    for (guint busy = workers->len; busy;) {
        busy -= g_async_queue_timeout_pop(retired, (guint64)PROGRESS_INTERVAL_MS * 1000) != NULL;
        double done = 0;
        for (guint i = 0; i < count; i++)
            done += g_atomic_int_get(&steps[i]);
        ed_progress_step(progress, done / PROGRESS_STEPS / count);
    }
}
