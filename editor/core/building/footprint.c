/* Footprints: the ground that a turned object covers. */
#include "core/building/footprint.h"

#include <glib.h>
#include <math.h>

BkVector ed_turn_offset(BkVector facing, double x, double y) {
    double length = hypot(facing.x, facing.y);
    double south = length > 0 ? facing.y / length : 1, east = length > 0 ? facing.x / length : 0;
    return (BkVector){x * south + y * east, y * south - x * east, 0};
}

EdBounds ed_footprint(BkVector position, BkVector facing, double width, double depth) {
    EdBounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        BkVector offset = ed_turn_offset(facing, (corner & 1 ? width : 0) - 0.5, (corner & 2 ? depth : 0) - 0.5);
        box = (EdBounds){MIN(box.left, position.x + offset.x), MIN(box.top, position.y + offset.y),
                         MAX(box.right, position.x + offset.x), MAX(box.bottom, position.y + offset.y)};
    }
    return box;
}
