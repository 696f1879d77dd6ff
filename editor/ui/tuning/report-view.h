/* A balance report in the editor: findings, aims, plots, time and failures. */
#pragma once

#include "core/report/report.h"
#include "ui/context/context.h"

/* The reports must last while the widget can be used. `against` may be null. `is_outdated`: the package has been edited
 * since. */
GtkWidget *ed_report_view_new(EdContext *context, const EdReport *report, const EdReport *against,
                              gboolean is_outdated);
