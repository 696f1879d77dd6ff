/* Runs one seed for the balance report, and hands each event to the tally that counts it. */
#include "core/report/tally.h"

enum { SAMPLE_MINUTES = 5, FEWEST_SAMPLES = 200, MOST_KINDS_OF_ERROR = 100 };

static void close_thing(const EdTally *tally, EdThing *thing, guint64 tick) {
    if (thing->is_gone)
        return;
    ed_tally_close_time(tally, thing, tick);
    ed_tally_close_effects(tally, thing, tick);
    thing->kind->lifetime += (double)(tick - thing->born);
    thing->is_gone = true;
}

static void count_departure(const EdTally *tally, const BkEvent *event) {
    EdThing *thing = ed_tally_thing(tally, event->object);
    if (!thing)
        return;
    close_thing(tally, thing, event->tick);
    ed_tally_forget_if_done(tally, thing);
}

static void count_error(const EdTally *tally, const BkEvent *event) {
    EdReportRow like = {ED_SECTION_ERRORS, .subject = (char *)(event->text ? event->text : "")};
    if (tally->figures->sections[ED_SECTION_ERRORS]->len >= MOST_KINDS_OF_ERROR &&
        !ed_report_find(tally->figures, &like))
        like.subject = "further errors";
    ed_tally_witness(tally, ed_report_row(tally->figures, &like), event)[0]++;
}

static void count_event(const EdTally *tally, const BkEvent *event) {
    if (event->job)
        ed_tally_job(tally, event);
    if (event->kind >= BK_EVENT_CLAIMED && event->kind <= BK_EVENT_INTERRUPTED)
        ed_tally_run(tally, event);
    else if (event->kind == BK_EVENT_UNSERVED)
        ed_tally_unserved(tally, event);
    else if (event->kind == BK_EVENT_CREATED)
        ed_tally_meet(tally, event);
    else if (event->kind == BK_EVENT_DESTROYED)
        count_departure(tally, event);
    else if (event->kind == BK_EVENT_APPLIED || event->kind == BK_EVENT_LIFTED)
        ed_tally_effect(tally, event);
    else if (event->kind == BK_EVENT_STOCKED)
        ed_tally_stock(tally, event);
    else if (event->kind == BK_EVENT_ERROR)
        count_error(tally, event);
}

static void finish(const EdTally *tally) {
    /* In order of age, as the waits in line are sums of fractions. */
    for (guint i = 0; i < tally->sampled->len; i++)
        close_thing(tally, ed_tally_thing(tally, g_array_index(tally->sampled, BkObjectId, i)), tally->ticks);
    GHashTableIter things;
    g_hash_table_iter_init(&things, tally->things);
    for (void *thing; g_hash_table_iter_next(&things, NULL, &thing);)
        close_thing(tally, thing, tally->ticks);
    ed_tally_share_time(tally);
    ed_tally_close_systems(tally);
    BkAimInfo aim;
    for (uint32_t i = 0; bk_world_aim(tally->world, i, &aim); i++) {
        EdReportRow *row = ED_TALLY_ROW(tally, ED_SECTION_AIMS, (char *)aim.id, .title = (char *)aim.name,
                                        .min = aim.from, .max = aim.to);
        row->values[0] = aim.value;
        ed_moment_set(&row->example, &(EdMoment){tally->figures->seeds[0], tally->ticks, .text = (char *)aim.that});
    }
}

static bool play(EdTally *tally, const EdProgress *progress, GError **error) {
    BkWorld *world = tally->world;
    BkWorldInfo info = {0};
    bk_world_info(world, &info, sizeof info);
    bk_world_want_events(world, BK_EVENT_STOCKED, true);
    bk_world_set_tracer(world, &(BkTracer){.before_search = ed_tally_sample_search, .user = tally});
    guint64 stride = MIN(tally->ticks / FEWEST_SAMPLES, bk_world_ticks(world, SAMPLE_MINUTES));
    stride = MAX(stride, 1);
    for (guint64 now = 0, next_sample = 0;; now++) {
        BkEvent event;
        while (bk_world_next_event(world, &event, sizeof event))
            count_event(tally, &event);
        if (now == next_sample) {
            ed_tally_sample(tally, now, info.minutes + (double)now / tally->ticks_per_minute);
            if (now == tally->ticks)
                return true;
            next_sample = MIN(now + stride, tally->ticks);
            if (!ed_progress_step(progress, (double)now / (double)tally->ticks)) {
                g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the report was cancelled");
                return false;
            }
        }
        /* One tick at a time, as a longer step of a large world may drop events. */
        if (bk_world_step(world, 1) != BK_OK) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "the world stopped: %s", bk_world_error(world));
            return false;
        }
    }
}

EdReport *ed_report_measure(const EdReportContent *content, const EdReportOptions *options, guint64 seed,
                            const EdProgress *progress, GError **error) {
    if (g_cancellable_set_error_if_cancelled(progress->cancellable, error))
        return NULL;
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = options->scene;
    def.seed = seed;
    BkWorld *world = NULL;
    BkResult result = bk_world_create(content->library, &def, &world);
    if (result != BK_OK) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s cannot start the scene '%s': %s", content->title,
                    options->scene, bk_result_text(result));
        return NULL;
    }
    EdTally tally;
    ed_tally_init(&tally, content, world, seed, options->minutes);
    EdReport *figures = NULL;
    if (play(&tally, progress, error)) {
        finish(&tally);
        figures = g_steal_pointer(&tally.figures);
    }
    ed_tally_clear(&tally);
    bk_world_destroy(world);
    return figures;
}
