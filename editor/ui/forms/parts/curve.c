/* The points of a need or a curve: reading them as numbers, and changing them so that they stay a valid curve. */
#include "ui/forms/parts/curve.h"

#include "ui/widgets/binding.h"
#include "ui/widgets/paint.h"

#include <math.h>

static const double DUST = 1e-9;

static void read_points(EdCurve *self, const BkNode *parent) {
    BK_EACH_CHILD(child, parent, "point") {
        EdCurvePoint point = {ed_node_number(child, "at", 0), ed_node_number(child, "value", 0), child};
        g_array_append_val(self->points, point);
    }
}

static double read_limit(const BkNode *node, const BkNode *amended, const char *attribute) {
    return ed_node_number(amended && !bk_node_get(node, attribute) ? amended : node, attribute, 0);
}

EdCurve *ed_curve_read(EdProject *project, const BkNode *node) {
    EdCurve *self = g_new0(EdCurve, 1);
    self->node = node;
    self->points = g_array_new(FALSE, FALSE, sizeof(EdCurvePoint));
    self->is_need = bk_kind_of(node) == BK_KIND_NEED;
    const BkDefinition *amended =
        bk_node_get(node, "amends") ? bk_model_definition_of(ed_project_get_model(project), node) : NULL;
    read_points(self, node);
    if (self->points->len == 0 && amended)
        read_points(self, amended->node);

    if (self->is_need) {
        self->min = read_limit(node, amended ? amended->node : NULL, "min");
        self->max = read_limit(node, amended ? amended->node : NULL, "max");
    } else if (self->points->len > 0) {
        self->min = ed_curve_point(self, 0)->at;
        self->max = ed_curve_point(self, self->points->len - 1)->at;
    }
    if (self->max <= self->min)
        self->max = self->min + 100;
    if (self->points->len == 0) {
        EdCurvePoint ends[] = {{self->min, self->is_need ? self->min : 0, NULL},
                               {self->max, self->is_need ? self->max : 1, NULL}};
        g_array_append_vals(self->points, ends, G_N_ELEMENTS(ends));
    }
    return self;
}

void ed_curve_free(EdCurve *self) {
    g_array_unref(self->points);
    g_free(self);
}

double ed_curve_at(const EdCurve *self, double at) {
    const EdCurvePoint *left = ed_curve_point(self, 0);
    for (guint i = 1; i < self->points->len && at > left->at; i++) {
        const EdCurvePoint *right = ed_curve_point(self, i);
        if (at < right->at)
            return left->value + (right->value - left->value) * (at - left->at) / (right->at - left->at);
        left = right;
    }
    return left->value;
}

double ed_curve_gain(const EdCurve *self, double value, double amount) {
    return ed_curve_at(self, CLAMP(value + amount, self->min, self->max)) - ed_curve_at(self, value);
}

static void write_point(EdProject *project, const BkNode *point, EdCurvePoint to) {
    if (ed_node_number(point, "at", NAN) != to.at)
        ed_project_set_number(project, point, "at", ed_snap(to.at, DUST));
    if (ed_node_number(point, "value", NAN) != to.value)
        ed_project_set_number(project, point, "value", ed_snap(to.value, DUST));
}

static BkNode *new_point(EdProject *project, const BkNode *node, const BkNode *before, EdCurvePoint at) {
    BkNode *point = ed_project_add(project, node, before, "point", NULL);
    write_point(project, point, at);
    return point;
}

/* Begins a step. Returns null, having begun none, if the curve cannot be edited. */
static EdCurve *begin_edit(EdProject *project, const BkNode *node, const char *label) {
    if (!ed_project_can_edit(project, node))
        return NULL;
    EdCurve *self = ed_curve_read(project, node);
    ed_project_begin(project, label, NULL);
    for (guint i = 0; i < self->points->len; i++) {
        EdCurvePoint *point = &g_array_index(self->points, EdCurvePoint, i);
        if (!point->node || point->node->parent != node)
            point->node = new_point(project, node, NULL, *point);
    }
    return self;
}

/* Keeps a need's curve from falling. Both neighbours may be null. */
static double keep_rising(const EdCurve *self, double value, const EdCurvePoint *left, const EdCurvePoint *right) {
    if (self->is_need && left)
        value = MAX(value, left->value);
    return self->is_need && right ? MIN(value, right->value) : value;
}

BkNode *ed_curve_move_point(EdProject *project, const BkNode *node, guint index, EdCurvePoint to, double gap) {
    g_autoptr(EdCurve) self = begin_edit(project, node, "Move Point");
    if (!self)
        return NULL;
    index = MIN(index, self->points->len - 1);
    EdCurvePoint point = *ed_curve_point(self, index);
    const EdCurvePoint *left = index > 0 ? ed_curve_point(self, index - 1) : NULL;
    const EdCurvePoint *right = index + 1 < self->points->len ? ed_curve_point(self, index + 1) : NULL;
    double least = left ? left->at + gap : -INFINITY;
    double most = right ? right->at - gap : INFINITY;
    to.at = least > most ? point.at : CLAMP(to.at, least, most);
    to.value = keep_rising(self, to.value, left, right);
    write_point(project, point.node, to);
    ed_project_end(project);
    return (BkNode *)point.node;
}

BkNode *ed_curve_insert_point(EdProject *project, const BkNode *node, EdCurvePoint point) {
    g_autoptr(EdCurve) self = begin_edit(project, node, "Add Point");
    if (!self)
        return NULL;
    guint index = 0;
    while (index < self->points->len && ed_curve_point(self, index)->at < point.at)
        index++;
    const EdCurvePoint *left = index > 0 ? ed_curve_point(self, index - 1) : NULL;
    const EdCurvePoint *right = index < self->points->len ? ed_curve_point(self, index) : NULL;
    BkNode *added = right && right->at == point.at ? (BkNode *)right->node : NULL;
    point.value = keep_rising(self, point.value, left, right);
    if (!added)
        added = new_point(project, node, right ? right->node : NULL, point);
    ed_project_end(project);
    return added;
}

BkNode *ed_curve_add_point(EdProject *project, const BkNode *node) {
    g_autoptr(EdCurve) self = ed_curve_read(project, node);
    double from = self->min;
    double width = self->points->len > 1 ? 0 : self->max - self->min;
    for (guint i = 1; i < self->points->len; i++)
        if (ed_curve_point(self, i)->at - ed_curve_point(self, i - 1)->at > width) {
            from = ed_curve_point(self, i - 1)->at;
            width = ed_curve_point(self, i)->at - from;
        }
    double at = ed_snap(from + width / 2, ed_round_step(width / 10));
    return ed_curve_insert_point(project, node, (EdCurvePoint){at, ed_snap(ed_curve_at(self, at), 0.001), NULL});
}

void ed_curve_remove_point(EdProject *project, const BkNode *node, guint index) {
    g_autoptr(EdCurve) self = begin_edit(project, node, "Remove Point");
    if (!self)
        return;
    ed_project_remove(project, ed_curve_point(self, MIN(index, self->points->len - 1))->node);
    ed_project_end(project);
}

void ed_curve_set_shape(EdProject *project, const BkNode *node, const double *pairs, guint count) {
    EdCurve *self = begin_edit(project, node, "Change Shape");
    if (!self)
        return;
    double low = INFINITY;
    double high = -INFINITY;
    for (guint i = 0; i < self->points->len; i++) {
        low = MIN(low, ed_curve_point(self, i)->value);
        high = MAX(high, ed_curve_point(self, i)->value);
        ed_project_remove(project, ed_curve_point(self, i)->node);
    }
    if (high <= low)
        high = low + (self->is_need ? self->max - self->min : 1);
    for (const double *pair = pairs; pair < pairs + 2 * (gsize)count; pair += 2)
        new_point(project, node, NULL,
                  (EdCurvePoint){self->min + pair[0] * (self->max - self->min), low + pair[1] * (high - low), NULL});
    ed_curve_free(self);
    ed_project_end(project);
}
