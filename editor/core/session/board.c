/* The job board. */
#include "core/session/board.h"

#include "core/session/dossier.h"
#include "core/session/session-world.h"
#include "core/wording/story.h"

#include <math.h>

enum { MOST_ASKED = 4 }; /* workers; each costs a look at every object */

GArray *ed_board_jobs(EdSession *session, guint most, guint *count) {
    const BkWorld *world = ed_session_get_world(session);
    g_autofree BkJobId *ids = g_new0(BkJobId, most);
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(EdJob));
    *count = 0;
    bk_world_jobs(world, ids, most, count);
    for (guint i = 0; i < MIN(most, *count); i++) {
        EdJob job = {.id = ids[i]};
        if (bk_job_info(world, job.id, &job.info, sizeof job.info) == BK_OK)
            g_array_append_val(jobs, job);
    }
    return jobs;
}

static bool find_works(EdSession *session, BkObjectId agent, const char *reason, BkProperty *works) {
    for (uint32_t i = 0; ed_view_property(session, agent, BK_PROPERTY_WORKS, i, works); i++)
        if (g_str_equal(works->name, reason))
            return works->value.number > 0;
    return false;
}

static EdHitch describe_objection(EdSession *session, EdWhy *why) {
    g_autofree char *who = ed_view_name(session, why->agent);
    if (why->row_count == 0)
        return (EdHitch){g_strdup_printf("Nothing in the scene serves “%s”", why->reason_name), true, NULL, NULL};
    const EdWhyRow *row = &why->rows[0];
    const char *detail = row->verdict.detail ? row->verdict.detail : row->cause;
    char *words = why->row_count > 1
                      ? g_strdup_printf("%s can use none of %u. %s: %s", who, why->row_count, row->object_name, detail)
                      : g_strdup_printf("%s cannot use %s: %s", who, row->object_name, detail);
    return (EdHitch){words, true, ed_why_ref(why), row};
}

/* Replaces the hitch, unless this worker's is no more telling. */
static void ask_worker(EdSession *session, const EdJob *job, BkObjectId worker, EdHitch *hitch) {
    g_autoptr(EdWhy) why =
        ed_why_of_job(ed_session_get_world(session), ed_session_get_version(session), worker, job->id);
    if (!why || (why->candidate_count == 0 && hitch->words))
        return;
    ed_hitch_clear(hitch);
    if (why->candidate_count == 0) {
        *hitch = describe_objection(session, why);
        return;
    }
    BkRunInfo run;
    g_autofree char *who = ed_view_name(session, worker);
    g_autofree char *status = ed_view_current_run(session, worker, &run) ? ed_view_status(session, worker) : NULL;
    hitch->words =
        status ? g_strdup_printf("%s could, but is busy: %s", who, status) : g_strdup_printf("%s could take it", who);
}

EdHitch ed_board_hitch(EdSession *session, const EdJob *job) {
    if (job->info.rests > 0) {
        g_autofree char *span = ed_story_span(ceil(job->info.rests));
        return (EdHitch){g_strdup_printf("It failed, and is offered again in %s", span), true, NULL, NULL};
    }
    const GPtrArray *lanes = ed_session_get_history(session)->lanes;
    g_autoptr(GPtrArray) off_shift = g_ptr_array_new();
    EdHitch hitch = {0};
    BkProperty works;
    for (guint i = 0, asked = 0; i < lanes->len && asked < MOST_ASKED && (!hitch.words || hitch.is_blocked); i++) {
        const EdAgentLane *lane = lanes->pdata[i];
        if (!find_works(session, lane->agent, job->info.reason, &works))
            continue;
        if (works.label) {
            g_ptr_array_add(off_shift, lane->name);
            continue;
        }
        ask_worker(session, job, lane->agent, &hitch);
        asked++;
    }
    if (hitch.words)
        return hitch;
    g_autofree char *names = ed_list_names(off_shift);
    return (EdHitch){names ? g_strdup_printf("%s %s off shift", names, off_shift->len > 1 ? "are" : "is")
                           : g_strdup("Nobody here works at this"),
                     true, NULL, NULL};
}

void ed_hitch_clear(EdHitch *hitch) {
    g_free(hitch->words);
    ed_why_unref(hitch->why);
    *hitch = (EdHitch){0};
}
