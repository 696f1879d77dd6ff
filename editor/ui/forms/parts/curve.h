/* The points of a need or a curve: reading them as numbers, and changing them so that they stay a valid curve. */
#pragma once

#include "core/project/project.h"

typedef struct EdCurvePoint {
    double at, value;
    const BkNode *node; /* null for an end of the straight line that stands in where there are no points */
} EdCurvePoint;

typedef struct EdCurve {
    const BkNode *node;
    GArray *points;   /* of EdCurvePoint; never empty */
    gboolean is_need; /* so it never falls, and `min` and `max` are its range and not just its points' */
    double min, max;
} EdCurve;

EdCurve *ed_curve_read(EdProject *project, const BkNode *node);
void ed_curve_free(EdCurve *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdCurve, ed_curve_free)

static inline const EdCurvePoint *ed_curve_point(const EdCurve *self, guint index) {
    return &g_array_index(self->points, EdCurvePoint, index);
}

double ed_curve_at(const EdCurve *self, double at);

/* What free will gains from adding `amount` to a need that stands at `value`. */
double ed_curve_gain(const EdCurve *self, double value, double amount);

/* The edits first give the element its own points, if it has only inherited or implied ones. Each returns the point,
 * or null if it cannot be done. A point stays at least `gap` from its neighbours. */
BkNode *ed_curve_move_point(EdProject *project, const BkNode *node, guint index, EdCurvePoint to, double gap);
BkNode *ed_curve_insert_point(EdProject *project, const BkNode *node, EdCurvePoint point);
BkNode *ed_curve_add_point(EdProject *project, const BkNode *node); /* where there is most room */
void ed_curve_remove_point(EdProject *project, const BkNode *node, guint index);

/* Replaces the points with a shape: `count` pairs, each from 0 to 1 over the curve's range. */
void ed_curve_set_shape(EdProject *project, const BkNode *node, const double *pairs, guint count);
