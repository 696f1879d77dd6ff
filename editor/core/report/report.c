/* Runs the seeds of a balance report on all cores, or takes reports that ran elsewhere, and puts them together. */
#include "core/base/jobs.h"
#include "core/report/report_measure.h"
#include "core/report/report_titles.h"

typedef struct Work {
    const EdReportContent *content;
    const EdReportOptions *options;
    GMutex lock; /* for the rest */
    EdReport *report;
    GError *error;
} Work;

static void run_seed(guint index, const EdProgress *progress, void *data) {
    Work *work = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(EdReport) figures =
        ed_report_measure(work->content, work->options, work->options->first_seed + index, progress, &error);
    g_mutex_lock(&work->lock);
    if (figures)
        ed_report_absorb(work->report, figures);
    else if (!work->error)
        work->error = g_steal_pointer(&error);
    g_mutex_unlock(&work->lock);
}

EdReport *ed_report_run(const EdReportContent *content, const EdReportOptions *options, const EdProgress *progress,
                        GError **error) {
    g_return_val_if_fail(options->first_seed && options->seed_count && options->seed_count <= ED_REPORT_MOST_SEEDS,
                         NULL);
    guint64 seeds[ED_REPORT_MOST_SEEDS];
    for (guint i = 0; i < options->seed_count; i++)
        seeds[i] = options->first_seed + i;
    g_autoptr(EdReport) report = ed_report_new(seeds, options->seed_count);
    Work work = {.content = content, .options = options, .report = report};
    g_mutex_init(&work.lock);
    ed_jobs_run(options->seed_count, options->threads, run_seed, &work, progress);
    g_mutex_clear(&work.lock);
    if (work.error) {
        g_propagate_error(error, work.error);
        return NULL;
    }
    report->title = g_strdup(content->title);
    report->fingerprint = g_strdup(content->fingerprint);
    report->scene = g_strdup(options->scene);
    report->minutes = options->minutes;
    ed_report_sort(report);
    ed_report_give_titles(report, content->library);
    return g_steal_pointer(&report);
}

/* ---- Merging ---- */

static char *difference_between(const EdReport *one, const EdReport *other) {
    if (!g_str_equal(one->fingerprint, other->fingerprint))
        return g_str_equal(one->title, other->title)
                   ? g_strdup_printf("different versions of %s, or of Beckon", one->title)
                   : g_strdup_printf("different packages, %s and %s", one->title, other->title);
    if (!g_str_equal(one->scene, other->scene))
        return g_strdup_printf("different scenes, '%s' and '%s'", one->scene, other->scene);
    return one->minutes != other->minutes ? g_strdup("different lengths of game time") : NULL;
}

/* All their seeds, rising. */
static GArray *join_seeds(EdReport *const *reports, char *const *names, guint count, GError **error) {
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GHashTable) owners = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint r = 0; r < count; r++) {
        for (guint i = 0; i < reports[r]->seed_count; i++) {
            const char *owner = g_hash_table_lookup(owners, &reports[r]->seeds[i]);
            if (owner) {
                g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            "%s and %s both have seed %" G_GUINT64_FORMAT
                            ", which would count twice; give each run its own --seeds",
                            owner, names[r], reports[r]->seeds[i]);
                return NULL;
            }
            g_hash_table_insert(owners, &reports[r]->seeds[i], names[r]);
        }
        g_array_append_vals(seeds, reports[r]->seeds, reports[r]->seed_count);
    }
    g_array_sort(seeds, ed_report_compare_seeds);
    return g_steal_pointer(&seeds);
}

EdReport *ed_report_merge(EdReport *const *reports, char *const *names, guint count, GError **error) {
    const EdReport *first = reports[0];
    for (guint i = 1; i < count; i++) {
        g_autofree char *difference = difference_between(reports[0], reports[i]);
        if (difference) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        "%s and %s are reports of %s; only the seeds may differ", names[0], names[i], difference);
            return NULL;
        }
        first = reports[i]->seeds[0] < first->seeds[0] ? reports[i] : first;
    }
    g_autoptr(GArray) seeds = join_seeds(reports, names, count, error);
    if (!seeds)
        return NULL;
    EdReport *report = ed_report_new(&g_array_index(seeds, guint64, 0), seeds->len);
    report->title = g_strdup(first->title);
    report->fingerprint = g_strdup(first->fingerprint);
    report->scene = g_strdup(first->scene);
    report->scene_title = g_strdup(first->scene_title);
    report->minutes = first->minutes;
    for (guint i = 0; i < count; i++)
        ed_report_absorb(report, reports[i]);
    ed_report_sort(report);
    return report;
}
