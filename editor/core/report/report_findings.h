/* The conclusions that a balance report draws from its figures. */
#pragma once

#include "core/report/report_figures.h"

/* Rows of one section that are worth a look for one reason. */
typedef struct EdFinding {
    const char *heading; /* "Objects that nobody chose" */
    GPtrArray *rows;     /* of EdReportRow; never empty */
} EdFinding;

GArray *ed_report_list_findings(const EdReport *report); /* of EdFinding, worst first */

/* The row that gives the commonest cause behind this one: of an unused object or interaction, of an interaction's
 * failures, of an unserved request. Null if there is none. */
const EdReportRow *ed_report_cause_of(const EdReport *report, const EdReportRow *row);

/* For a row of causes: "Out of stock", "Its graph failed at “take”". */
char *ed_report_cause_words(const EdReportRow *cause);
bool ed_report_is_mishap(const EdReportRow *cause); /* to leave a line for a free place is none */

char *ed_report_full_title(const EdReportRow *row); /* with its group: "Guest ▸ Hunger" */
char *ed_report_remark(const EdReport *report,
                       const EdReportRow *row); /* "31 on average"; "" if there is no more to say */

bool ed_report_is_unused(const EdReport *report, const EdReportRow *row); /* an object or interaction, on every seed */
bool ed_report_is_met(const EdReport *report, const EdReportRow *aim);
