/* What a plot of a need or a tracked attribute shows, for the page and the editor alike. */
#pragma once

#include "core/report/report_figures.h"

enum { ED_SERIES_MARKS = 5 };

typedef struct EdSeriesAxes {
    double min, max;
    guint first, length;             /* the points that are shown; a need's go on round midnight */
    char marks[ED_SERIES_MARKS][16]; /* evenly along the time, from its start to its end */
} EdSeriesAxes;

/* Axes that hold the row, or its like, of both reports. `other` may be null. */
EdSeriesAxes ed_series_axes(const EdReport *report, const EdReport *other, const EdReportRow *like);
double ed_series_height(const EdSeriesAxes *axes, double value); /* 0 to 1 */

/* NaN where there is no figure. */
void ed_series_points(const EdReport *report, const EdReportRow *like, const EdSeriesAxes *axes,
                      EdSpread points[ED_SLICES]);

/* Finds the next points in a row that all have figures. Start with a `last` of -1. */
bool ed_series_next_stretch(const EdSeriesAxes *axes, const EdSpread *points, int *first, int *last);
