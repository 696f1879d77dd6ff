/* Runs a candidate's seeds on all cores, and reads its aims. */
#include "core/tune/trial.h"

#include "core/base/jobs.h"
#include "core/wording/story.h"

#include <math.h>

enum { TICKS_PER_GLANCE = 64 };

typedef struct Work {
    BkLibrary *library;
    const EdTrialPlan *plan;
    double *values; /* seed by seed, each aim's */
    char **faults;  /* of each seed; null if it had none */
} Work;

/* Returns what went wrong, or null. */
static char *play(BkWorld *world, const EdProgress *progress) {
    BkSceneInfo scene = {0};
    bk_world_scene(world, &scene);
    bk_world_want_events(world, 0, false);
    bk_world_want_events(world, BK_EVENT_ERROR, true);
    guint64 end = bk_world_ticks(world, scene.length);
    for (guint64 now = 0; now < end && ed_progress_step(progress, (double)now / (double)end); now += TICKS_PER_GLANCE) {
        if (bk_world_step(world, (uint32_t)MIN(end - now, TICKS_PER_GLANCE)) != BK_OK)
            return g_strdup(bk_world_error(world));
        BkEvent event;
        while (bk_world_next_event(world, &event, sizeof event))
            if (event.kind == BK_EVENT_ERROR)
                return ed_story_error(world, &event);
    }
    return NULL;
}

static void run_seed(guint index, const EdProgress *progress, void *data) {
    const Work *work = data;
    if (g_cancellable_is_cancelled(progress->cancellable))
        return;
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = work->plan->scene;
    def.seed = work->plan->first_seed + index;
    BkWorld *world = NULL;
    BkResult result = bk_world_create(work->library, &def, &world);
    work->faults[index] = result == BK_OK ? play(world, progress) : g_strdup(bk_result_text(result));
    BkAimInfo aim;
    for (guint i = 0; world && i < work->plan->aim_count && bk_world_aim(world, i, &aim); i++)
        work->values[index * work->plan->aim_count + i] = aim.value;
    bk_world_destroy(world);
}

static EdReading read_aim(const Work *work, guint aim) {
    guint count = work->plan->seed_count, stride = work->plan->aim_count;
    double sum = 0, squares = 0;
    for (guint i = 0; i < count; i++)
        sum += work->values[i * stride + aim];
    double mean = sum / count;
    for (guint i = 0; i < count; i++)
        squares += (work->values[i * stride + aim] - mean) * (work->values[i * stride + aim] - mean);
    return (EdReading){mean, count > 1 ? sqrt(squares / (count - 1) / count) : 0};
}

EdTrial ed_trial_run(BkLibrary *library, const EdTrialPlan *plan, const EdProgress *progress, EdReading *readings,
                     GError **error) {
    g_autofree double *values = g_new0(double, (gsize)plan->seed_count * plan->aim_count);
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(faults, (int)plan->seed_count);
    Work work = {library, plan, values, (char **)faults->pdata};
    ed_jobs_run(plan->seed_count, plan->threads, run_seed, &work, progress);
    if (g_cancellable_is_cancelled(progress->cancellable))
        return ED_TRIAL_STOPPED;
    for (guint i = 0; i < plan->seed_count; i++) {
        if (!work.faults[i])
            continue;
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "on seed %" G_GUINT64_FORMAT ", %s", plan->first_seed + i,
                    work.faults[i]);
        return ED_TRIAL_BROKEN;
    }
    for (guint i = 0; i < plan->aim_count; i++) {
        readings[i] = read_aim(&work, i);
        if (!isfinite(readings[i].error)) {
            g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, "an aim's value is too large to add up");
            return ED_TRIAL_BROKEN;
        }
    }
    return ED_TRIAL_DONE;
}
