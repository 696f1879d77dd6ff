/* The balance report: a scene run over many seeds, as figures, JSON or a page. */
#pragma once

#include "check/check.h"
#include "core/base/progress.h"

enum { ED_REPORT_MOST_SEEDS = 1000 }; /* in one run; merging has no limit */

/* One version of the content. It keeps nothing of the model, so any thread may use it while editing goes on. The model
 * has no errors. A null title is the packages' ids. */
typedef struct EdReportContent EdReportContent;
EdReportContent *ed_report_content_new(const BkModel *model, const char *title, GError **error);
void ed_report_content_free(EdReportContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdReportContent, ed_report_content_free)
BkLibrary *ed_report_content_library(const EdReportContent *content);

/* How long to run a scene unless told: its length if it has aims, which are about its end; else a week. */
double ed_report_usual_minutes(const EdReportContent *content, const char *scene);

typedef struct EdReportOptions {
    const char *scene;
    double minutes;
    guint64 first_seed; /* 1 or more */
    guint seed_count;
    guint threads; /* 0: one for each core. The figures do not depend on it. */
} EdReportOptions;

typedef struct EdReport EdReport;

/* Blocks until all seeds have run, or fails with G_IO_ERROR_CANCELLED. */
EdReport *ed_report_run(const EdReportContent *content, const EdReportOptions *options, const EdProgress *progress,
                        GError **error);
void ed_report_free(EdReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdReport, ed_report_free)

/* `against` (may be null) is another version's report with the same options. */
char *ed_report_json(const EdReport *report, const EdReport *against);
char *ed_report_html(const EdReport *report, const EdReport *against);

/* Reads what ed_report_json() wrote. `*against` is null if it had none. An error's message follows the file's name. */
EdReport *ed_report_read(GBytes *json, EdReport **against, GError **error);

/* The report that one run over all their seeds gives. Fails, in words that use `names`, unless they are of the same
 * content, scene and time, and share no seed. */
EdReport *ed_report_merge(EdReport *const *reports, char *const *names, guint count, GError **error);

/* What a designer should look at first, worst first: sentences of plain text. */
GStrv ed_report_findings(const EdReport *report);
guint64 ed_report_error_count(const EdReport *report); /* `error` events, over all seeds */
