/* Room for the map's labels. */
#include "ui/preview/map/labels.h"

#include <math.h>

enum { EDGE = 2 };
static const double TOKEN_COST = 1e6;

static bool is_taken(const EdLabels *labels, EdBounds box) {
    for (guint i = 0; i < labels->boxes->len; i++)
        if (ed_bounds_overlap(box, g_array_index(labels->boxes, EdBounds, i)) > 0)
            return true;
    return false;
}

bool ed_labels_reserve(EdLabels *labels, EdBounds box) {
    if (is_taken(labels, box))
        return false;
    g_array_append_val(labels->boxes, box);
    return true;
}

/* It slides along that side to stay in view. */
static EdBounds beside(const EdCamera *camera, EdBounds anchor, EdSide side, double gap, EdBounds size) {
    double width = size.right - size.left, height = size.bottom - size.top;
    BkVector centre = ed_bounds_centre(anchor);
    double left = MAX(MIN(centre.x - width / 2, camera->width - width - EDGE), EDGE);
    double top = MAX(MIN(centre.y - height / 2, camera->height - height - EDGE), EDGE);
    left = round(side == ED_SIDE_RIGHT ? anchor.right + gap : side == ED_SIDE_LEFT ? anchor.left - gap - width : left);
    top = round(side == ED_SIDE_BELOW ? anchor.bottom + gap : side == ED_SIDE_ABOVE ? anchor.top - gap - height : top);
    return (EdBounds){left, top, left + width, top + height};
}

static double cost_of(const EdLabels *labels, const EdFigure *figure, EdBounds box) {
    const EdLayout *layout = labels->layout;
    if (box.left < 0 || box.top < 0 || box.right > layout->camera.width || box.bottom > layout->camera.height ||
        is_taken(labels, box))
        return INFINITY;
    double cost = 0;
    for (guint i = 0; i < layout->tokens->len; i++)
        cost += ed_bounds_overlap(box, g_array_index(layout->tokens, EdBounds, i)) * TOKEN_COST;
    /* A walker's label would flutter if it dodged the furniture. */
    const EdFigure *used =
        figure->walking || figure->info.mounted_on ? NULL : ed_layout_find(layout, figure->info.engaged_with);
    return cost + (used ? ed_bounds_overlap(box, used->box) : 0);
}

EdSide ed_labels_place(EdLabels *labels, const EdFigure *figure, double gap, bool needed, EdBounds *box) {
    EdBounds size = *box;
    EdSide best = ED_SIDE_NONE;
    double least = needed ? INFINITY : TOKEN_COST / 4;
    for (EdSide side = 0; side < ED_SIDE_NONE && least > 0; side++) {
        EdBounds there = beside(&labels->layout->camera, figure->box, side, gap, size);
        double cost = cost_of(labels, figure, there);
        if (cost < least) {
            least = cost;
            best = side;
            *box = there;
        }
    }
    if (best != ED_SIDE_NONE)
        g_array_append_val(labels->boxes, *box);
    return best;
}
