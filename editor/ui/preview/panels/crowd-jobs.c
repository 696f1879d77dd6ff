/* The Crowd panel's job board. */
#include "core/session/board.h"
#include "core/wording/story.h"
#include "ui/preview/panels/crowd.h"

#include <math.h>

enum { MOST_JOBS = 2000 }; /* that can be searched */

/* "by Odo, for Keg" */
static char *describe_parties(EdSession *session, const BkJobInfo *job) {
    g_autofree char *poster = job->poster ? ed_view_name(session, job->poster) : g_strdup("nobody");
    BkObjectId about = job->what ? job->what : job->target;
    g_autofree char *other = about && about != job->poster ? ed_view_name(session, about) : NULL;
    return g_strconcat("by ", poster, other ? (job->what ? ", at " : ", for ") : NULL, other, NULL);
}

static char *describe_age(const BkJobInfo *job) {
    g_autofree char *age = ed_story_span(job->age < 1 ? job->age : floor(job->age));
    g_autofree char *left = job->expires >= 0 && !job->worker ? ed_story_span(ceil(job->expires)) : NULL;
    return g_strconcat(age, left ? ", expires in " : NULL, left, NULL);
}

static bool add_job(EdCrowdView *self, const EdJob *job) {
    EdSession *session = self->panel.session;
    g_autofree char *title = ed_story_name(ed_session_get_library(session), "reason", job->info.reason);
    g_autofree char *parties = describe_parties(session, &job->info);
    g_autofree char *worker = job->info.worker ? ed_view_name(session, job->info.worker) : NULL;
    g_autofree char *text = g_strjoin(" ", title, parties, worker, NULL);
    if (!ed_crowd_view_wants(self, text))
        return true;
    EdHitch hitch = worker ? (EdHitch){0} : ed_board_hitch(session, job);
    g_autofree char *status = worker ? ed_view_status(session, job->info.worker) : NULL;
    g_autofree char *taken = worker ? g_strdup_printf("%s has it: %s", worker, status) : NULL;
    g_autofree char *age = describe_age(&job->info);
    EdCrowdLink *link = ed_crowd_view_link(self, job->info.worker, NULL, false);
    link->job = job->id;
    bool has_room = ed_rows_add(
        self->rows,
        &(EdRowContent){.title = title,
                        .aside = parties,
                        .value = age,
                        .detail = worker             ? taken
                                  : hitch.is_blocked ? NULL
                                                     : hitch.words,
                        .warning = hitch.is_blocked ? hitch.words : NULL,
                        .tooltip = worker ? "Find the worker on the map" : "Open what stands in the way",
                        .name = "job",
                        .style = "calm",
                        .icon = worker ? ed_kind_icon_name(BK_KIND_AGENT) : ed_kind_icon_name(BK_KIND_REASON),
                        .object = worker ? job->info.worker : job->info.poster,
                        .data = link});
    ed_hitch_clear(&hitch);
    return has_room;
}

static void list_jobs(EdCrowdView *self) {
    guint count = 0;
    g_autoptr(GArray) jobs = ed_board_jobs(self->panel.session, MOST_JOBS, &count);
    g_autofree char *heading = g_strdup_printf("%u on the board, the oldest first", count);
    ed_crowd_view_begin(self);
    if (count > 0)
        ed_rows_heading(self->rows, heading);
    for (guint i = 0; i < jobs->len; i++)
        if (!add_job(self, &g_array_index(jobs, EdJob, i)))
            break;
    ed_crowd_view_end(self, "The board is empty. A Post node puts a job on it.");
}

static void open_job(EdCrowdView *self, const EdCrowdLink *link) {
    guint count = 0;
    g_autoptr(GArray) jobs = ed_board_jobs(self->panel.session, MOST_JOBS, &count);
    for (guint i = 0; i < jobs->len && !link->object; i++) {
        const EdJob *job = &g_array_index(jobs, EdJob, i);
        if (job->id != link->job)
            continue;
        EdHitch hitch = ed_board_hitch(self->panel.session, job);
        if (hitch.row)
            ed_stage_reveal_row(self->panel.stage, hitch.why, hitch.row);
        else
            ed_stage_reveal_blame(self->panel.stage, ed_session_get_ids(self->panel.session),
                                  &(EdBlame){.reason = job->info.reason});
        ed_hitch_clear(&hitch);
    }
    if (link->object)
        ed_stage_seek_out(self->panel.stage, link->object);
}

GtkWidget *ed_jobs_view_new(EdStage *stage, GtkWidget *search) {
    EdCrowdView *self =
        ed_crowd_view_new(stage, search, sizeof *self, G_CALLBACK(list_jobs), G_CALLBACK(open_job), NULL);
    return self->panel.binding.widget;
}
