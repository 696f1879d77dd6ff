/* The balance report: a scene run over many seeds, as figures, JSON or a page. */
#pragma once

#include "check/check.h"
#include "core/base/progress.h"

enum { ED_REPORT_MOST_SEEDS = 1000 };

/* One version of the content. It keeps nothing of the model, so any thread may use it while editing goes on. */
typedef struct EdReportContent EdReportContent;
EdReportContent *ed_report_content_new(const BkModel *model, const char *title, GError **error); /* without errors */
void ed_report_content_free(EdReportContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdReportContent, ed_report_content_free)
BkLibrary *ed_report_content_library(const EdReportContent *content);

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

guint64 ed_report_error_count(const EdReport *report); /* `error` events, over all seeds */

/* What a designer should look at first, worst first: sentences of plain text. */
GStrv ed_report_findings(const EdReport *report);
