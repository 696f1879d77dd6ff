/* Footprints: the ground that a turned object covers. */
#pragma once

#include <beckon/beckon.h>
#include <stdbool.h>

typedef struct EdBounds {
    double left, top, right, bottom;
} EdBounds;

/* Where an offset of an object that faces south lies once the object has turned to `facing`. */
BkVector ed_turn_offset(BkVector facing, double x, double y);

/* The upright box round the tiles that an object of this size covers. A tile's centre has whole coordinates. */
EdBounds ed_footprint(BkVector position, BkVector facing, double width, double depth);

static inline bool ed_bounds_hold(EdBounds box, double x, double y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

static inline BkVector ed_bounds_centre(EdBounds box) {
    return (BkVector){(box.left + box.right) / 2, (box.top + box.bottom) / 2, 0};
}

static inline double ed_bounds_overlap(EdBounds a, EdBounds b) {
    double width = (a.right < b.right ? a.right : b.right) - (a.left > b.left ? a.left : b.left);
    double height = (a.bottom < b.bottom ? a.bottom : b.bottom) - (a.top > b.top ? a.top : b.top);
    return width > 0 && height > 0 ? width * height : 0;
}
