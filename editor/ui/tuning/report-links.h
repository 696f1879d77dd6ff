/* From a row of the report to its cause in the package, and to its moment in the preview. */
#pragma once

#include "core/report/report_findings.h"
#include "ui/context/context.h"

void ed_report_open_cause(EdContext *context, const EdReport *report, const EdReportRow *row);

const EdMoment *ed_report_moment(const EdReport *report, const EdReportRow *row); /* null if there is none to replay */
