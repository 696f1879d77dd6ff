/* Arithmetic on numbers and vectors, with no more of libm than sqrt and floor, which every machine rounds alike. */
#pragma once

#include "base/portable.h"

#include <beckon/beckon.h>
#include <math.h>
#include <stdbool.h>

#define BK_SOUTH ((BkVector){0, 1, 0})
#define BK_FAR 1e9 /* no coordinate is greater */

static inline double bk_clamp(double value, double low, double high) {
    return bk_min(bk_max(value, low), high);
}

static inline BkVector bk_plus(BkVector a, BkVector b) {
    return (BkVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline BkVector bk_minus(BkVector a, BkVector b) {
    return (BkVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bool bk_same_point(BkVector a, BkVector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline double bk_length(BkVector v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline double bk_distance(BkVector a, BkVector b) {
    return bk_length(bk_minus(a, b));
}

static inline double bk_level_distance(BkVector a, BkVector b) {
    return bk_length((BkVector){a.x - b.x, a.y - b.y, 0});
}

/* False for NaN too. */
static inline bool bk_in_range(BkVector v) {
    return fabs(v.x) <= BK_FAR && fabs(v.y) <= BK_FAR && fabs(v.z) <= BK_FAR;
}

/* The level direction of `v`, of length 1; `otherwise` if it has none. */
static inline BkVector bk_direction(BkVector v, BkVector otherwise) {
    double length = sqrt(v.x * v.x + v.y * v.y);
    return length > 1e-12 ? (BkVector){v.x / length, v.y / length, 0} : otherwise;
}

/* An offset that is given for south, turned to a facing. */
static inline BkVector bk_turned(BkVector offset, BkVector facing) {
    return (BkVector){offset.x * facing.y + offset.y * facing.x, offset.y * facing.y - offset.x * facing.x, offset.z};
}

static inline double bk_nearest(double coordinate) {
    return floor(coordinate + 0.5);
}

/* The compass direction nearest to a facing. */
static inline BkVector bk_compass(BkVector facing) {
    if (fabs(facing.x) > fabs(facing.y))
        return (BkVector){facing.x > 0 ? 1 : -1, 0, 0};
    return (BkVector){0, facing.y < 0 ? -1 : 1, 0};
}
