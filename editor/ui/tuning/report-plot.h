/* A need through the day, or a tracked attribute through the run. */
#pragma once

#include "core/report/report_figures.h"

#include <gtk/gtk.h>

/* It keeps nothing of the reports. `against` (may be null) is drawn dashed. */
GtkWidget *ed_report_plot_new(const EdReport *report, const EdReport *against, const EdReportRow *row);
