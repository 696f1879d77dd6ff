/* Lays out the plots of a report. */
#include "core/report/report_series.h"

#include "core/wording/story.h"

#include <math.h>

void ed_series_points(const EdReport *report, const EdReportRow *like, const EdSeriesAxes *axes,
                      EdSpread points[ED_SLICES]) {
    const EdSectionInfo *section = ed_section(like->section);
    const EdReportRow *row = ed_report_find(report, like);
    for (guint i = 0; i < axes->length; i++) {
        guint measure = (guint)(section->measure_count + (axes->first + i) % section->series_length);
        points[i] = row ? ed_report_spread(report, row, measure) : (EdSpread){0, NAN, NAN, NAN};
    }
}

/* To one digit of the span, away from zero. */
static double round_outwards(double value, double span) {
    double step = pow(10, floor(log10(span / 2)));
    return copysign(ceil(fabs(value) / step) * step, value) + 0.0;
}

static void fit_attribute(EdSeriesAxes *axes, const EdReport *const reports[2], const EdReportRow *like) {
    for (int r = 0; r < 2; r++) {
        EdSpread points[ED_SLICES];
        ed_series_points(reports[r], like, axes, points);
        for (guint i = 0; i < axes->length; i++) {
            axes->min = fmin(axes->min, points[i].min);
            axes->max = fmax(axes->max, points[i].max);
        }
    }
    double span = axes->max - axes->min;
    axes->min = span > 0 ? round_outwards(axes->min, span) : 0;
    axes->max = span > 0 ? round_outwards(axes->max, span) : 1;
    for (int mark = 0; mark < ED_SERIES_MARKS; mark++) {
        g_autofree char *time = ed_story_span(reports[0]->minutes * mark / (ED_SERIES_MARKS - 1));
        g_strlcpy(axes->marks[mark], mark ? time : "0", sizeof axes->marks[mark]);
    }
}

/* A run of part of a day fills the plot with its own hours, and a night is not cut in two. */
static void fit_hours(EdSeriesAxes *axes, const EdReport *report, const EdReportRow *like) {
    EdSpread hours[ED_SLICES] = {0};
    ed_series_points(report, like, axes, hours);
    guint gap = 0; /* the longest without a figure, round midnight too */
    for (guint hour = 0, empty = 0; hour < 2 * ED_HOURS; hour++) {
        bool has_figure = !isnan(hours[hour % ED_HOURS].mean);
        if (has_figure && empty > gap) {
            gap = empty;
            axes->first = hour % ED_HOURS;
        }
        empty = has_figure ? 0 : empty + 1;
    }
    guint spans = ED_SERIES_MARKS - 1, step = (ED_HOURS - gap + spans - 1) / spans;
    axes->length = step * spans;
    for (guint mark = 0; mark < ED_SERIES_MARKS; mark++) {
        guint hour = axes->first + mark * step;
        g_snprintf(axes->marks[mark], sizeof axes->marks[mark], "%uh", hour > ED_HOURS ? hour - ED_HOURS : hour);
    }
}

EdSeriesAxes ed_series_axes(const EdReport *report, const EdReport *other, const EdReportRow *like) {
    EdSeriesAxes axes = {.min = like->min, .max = like->max, .length = (guint)ed_section(like->section)->series_length};
    if (like->section == ED_SECTION_TRACKED) {
        axes.min = axes.max = 0;
        fit_attribute(&axes, (const EdReport *[]){report, other}, like);
        return axes;
    }
    const EdReportRow *others = ed_report_find(other, like);
    axes.min = others ? MIN(axes.min, others->min) : axes.min;
    axes.max = others ? MAX(axes.max, others->max) : axes.max;
    fit_hours(&axes, report, like);
    return axes;
}

double ed_series_height(const EdSeriesAxes *axes, double value) {
    return axes->max > axes->min ? fmin(fmax((value - axes->min) / (axes->max - axes->min), 0), 1) : 0;
}

bool ed_series_next_stretch(const EdSeriesAxes *axes, const EdSpread *points, int *first, int *last) {
    int length = (int)axes->length;
    for (*first = *last + 1; *first < length && isnan(points[*first].mean);)
        ++*first;
    for (*last = *first; *last + 1 < length && !isnan(points[*last + 1].mean);)
        ++*last;
    return *first < length;
}
