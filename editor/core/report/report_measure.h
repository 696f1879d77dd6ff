/* One seed of a balance report. */
#pragma once

#include "core/report/report_content.h"
#include "core/report/report_figures.h"

/* Runs it on the calling thread. Its rows have no titles, and are in no order. */
EdReport *ed_report_measure(const EdReportContent *content, const EdReportOptions *options, guint64 seed,
                            const EdProgress *progress, GError **error);
