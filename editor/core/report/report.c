/* Runs the seeds of a balance report on all cores, and puts their figures together. */
#include "core/report/report_figures.h"

#include "api/inspect.h"
#include "check/values.h"
#include "core/wording/story.h"

enum { PROGRESS_STEPS = 1000, PROGRESS_INTERVAL_MS = 50 };

/* ---- Content ---- */

static void clear_offer(void *data) {
    EdOffer *offer = data;
    g_free(offer->interaction);
    g_free(offer->reason);
}

static char *word_of(const BkNode *node, const char *attribute) {
    return g_strstrip(g_strdup(bk_node_get(node, attribute)));
}

static GArray *list_offers(const BkDefinition *definition) {
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(EdOffer));
    g_array_set_clear_func(offers, clear_offer);
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *interaction = definition->children.items[i];
        if (bk_kind_of(interaction) != BK_KIND_INTERACTION)
            continue;
        g_array_append_vals(offers, &(EdOffer){.interaction = word_of(interaction, "id")}, 1);
        BK_EACH_CHILD(serve, interaction, "serve") {
            double priority = 0;
            bk_parse_number(bk_node_value(serve, "priority"), &priority);
            EdOffer offer = {word_of(interaction, "id"), word_of(serve, "reason"), (int)priority};
            g_array_append_val(offers, offer);
        }
    }
    return offers;
}

EdReportContent *ed_report_content_new(const BkModel *model, const char *title, GError **error) {
    BkLibrary *library = NULL;
    BkResult result = bk_library_from_model(NULL, model, &library);
    if (result != BK_OK) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, bk_result_text(result));
        return NULL;
    }
    EdReportContent *content = g_new(EdReportContent, 1);
    *content = (EdReportContent){
        .title = g_utf8_make_valid(title, -1),
        .library = library,
        .offers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        .agents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if (definition->kind == BK_KIND_OBJECT || definition->kind == BK_KIND_AGENT)
            g_hash_table_insert(content->offers, g_strdup(definition->id), list_offers(definition));
        if (definition->kind == BK_KIND_AGENT)
            g_hash_table_add(content->agents, g_strdup(definition->id));
    }
    return content;
}

void ed_report_content_free(EdReportContent *content) {
    if (!content)
        return;
    g_free(content->title);
    bk_library_destroy(content->library);
    g_hash_table_unref(content->offers);
    g_hash_table_unref(content->agents);
    g_free(content);
}

BkLibrary *ed_report_content_library(const EdReportContent *content) {
    return content->library;
}

/* ---- Titles ---- */

static char *title_of_definition(const BkLibrary *library, const char *definition) {
    return ed_story_words(bk_library_text(library, definition, "name", NULL), definition);
}

static char *title_of_interaction(const BkLibrary *library, const char *definition, const char *interaction) {
    g_autofree char *key = g_strconcat(interaction, ".name", NULL);
    g_autofree char *owner = title_of_definition(library, definition);
    g_autofree char *name = ed_story_words(bk_library_text(library, definition, key, NULL), interaction);
    return g_strdup_printf("%s ▸ %s", owner, name);
}

/* A reason or a state of an agent, or definition.interaction. */
static char *title_of_activity(const BkLibrary *library, const char *kind, const char *activity) {
    const char *dot = strchr(activity, '.');
    if (!dot)
        return kind ? ed_story_name(library, kind, activity) : ed_story_words(NULL, activity);
    g_autofree char *definition = g_strndup(activity, (gsize)(dot - activity));
    return title_of_interaction(library, definition, dot + 1);
}

static char *title_of(const BkLibrary *library, const EdReportRow *row) {
    switch (row->section) {
    case ED_SECTION_NEEDS:
        return ed_story_name(library, "need", row->subject);
    case ED_SECTION_TIME:
        return title_of_activity(library, NULL, row->subject);
    case ED_SECTION_UNSERVED:
        return title_of_activity(library, "reason", row->subject);
    case ED_SECTION_LADDERS:
        return title_of_activity(library, NULL, row->part);
    case ED_SECTION_INTERACTIONS:
        return title_of_interaction(library, row->subject, row->part);
    case ED_SECTION_OBJECTS:
    case ED_SECTION_LINES: {
        g_autofree char *name = title_of_definition(library, row->part);
        bool is_plain = g_str_equal(row->subject, row->part) || strchr(row->subject, '#');
        return is_plain ? g_steal_pointer(&name) : g_strdup_printf("%s (%s)", name, row->subject);
    }
    default:
        return g_strdup(row->subject);
    }
}

static void give_titles(EdReport *report, const BkLibrary *library) {
    report->scene_title = ed_story_name(library, "scene", report->scene);
    for (EdSection section = 0; section < ED_SECTION_COUNT; section++) {
        for (guint i = 0; i < report->sections[section]->len; i++) {
            EdReportRow *row = report->sections[section]->pdata[i];
            row->title = title_of(library, row);
            if (section == ED_SECTION_LADDERS)
                row->group = ed_story_name(library, "reason", row->subject);
        }
    }
}

/* ---- Threads ---- */

typedef struct Job {
    guint64 seed;
    int progress; /* in PROGRESS_STEPS; atomic */
    EdReport *figures;
    GError *error;
} Job;

typedef struct Work {
    const EdReportContent *content;
    const EdReportOptions *options;
    GCancellable *cancellable;
    Job *jobs;
    int next_job; /* atomic */
    GAsyncQueue *done;
} Work;

static void note_progress(double fraction, void *job) {
    g_atomic_int_set(&((Job *)job)->progress, (int)(fraction * PROGRESS_STEPS));
}

static void *work_through_jobs(void *data) {
    Work *work = data;
    for (guint next; (next = (guint)g_atomic_int_add(&work->next_job, 1)) < work->options->seed_count;) {
        Job *job = &work->jobs[next];
        EdProgress progress = {work->cancellable, note_progress, job};
        if (!g_cancellable_set_error_if_cancelled(work->cancellable, &job->error))
            job->figures = ed_report_measure(work->content, work->options, job->seed, &progress, &job->error);
        note_progress(1, job);
        g_async_queue_push(work->done, job);
    }
    return NULL;
}

static void run_jobs(Work *work, const EdProgress *progress) {
    guint count = work->options->seed_count;
    guint thread_count = work->options->threads ? work->options->threads : g_get_num_processors();
    g_autoptr(GPtrArray) threads = g_ptr_array_new_with_free_func((GDestroyNotify)(void (*)(void))g_thread_join);
    for (guint i = 0; i < MIN(thread_count, count); i++) {
        GThread *thread = g_thread_try_new("report", work_through_jobs, work, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    if (!threads->len)
        work_through_jobs(work);
    for (guint done = 0; done < count;) {
        done += g_async_queue_timeout_pop(work->done, (guint64)PROGRESS_INTERVAL_MS * 1000) != NULL;
        double steps = 0;
        for (guint i = 0; i < count; i++)
            steps += g_atomic_int_get(&work->jobs[i].progress);
        ed_progress_step(progress, steps / PROGRESS_STEPS / count);
    }
}

EdReport *ed_report_run(const EdReportContent *content, const EdReportOptions *options, const EdProgress *progress,
                        GError **error) {
    g_return_val_if_fail(options->first_seed && options->seed_count && options->seed_count <= ED_REPORT_MOST_SEEDS,
                         NULL);
    g_autofree Job *jobs = g_new0(Job, options->seed_count);
    for (guint i = 0; i < options->seed_count; i++)
        jobs[i].seed = options->first_seed + i;
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Work work = {content, options, progress ? progress->cancellable : NULL, jobs, 0, done};
    run_jobs(&work, progress);

    /* In order of seed, whichever thread finished first. */
    g_autoptr(EdReport) report = ed_report_new(options->seed_count);
    bool failed = false;
    for (guint i = 0; i < options->seed_count; i++) {
        if (jobs[i].figures)
            ed_report_merge(report, i, jobs[i].figures);
        else
            g_propagate_error(failed ? NULL : error, jobs[i].error);
        failed = failed || !jobs[i].figures;
        ed_report_free(jobs[i].figures);
    }
    if (failed)
        return NULL;
    report->title = g_strdup(content->title);
    report->scene = g_strdup(options->scene);
    report->minutes = options->minutes;
    report->first_seed = options->first_seed;
    ed_report_sort(report);
    give_titles(report, content->library);
    return g_steal_pointer(&report);
}
