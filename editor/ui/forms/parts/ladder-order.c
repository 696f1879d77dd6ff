/* The arithmetic of a reason's ladder: the priorities that put an entry where it was dropped. */
#include "ui/forms/parts/ladder-order.h"

#include <math.h>

enum { RUNG_SPACING = 10 };

/* A whole number strictly between the two, as round as it can be; 0 if there is none. */
static double between(double low, double high) {
    static const double steps[] = {RUNG_SPACING, 5, 1};
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        double middle = round((low + high) / 2 / steps[i]) * steps[i];
        if (middle > low && middle < high)
            return middle;
    }
    return 0;
}

/* Lifts the entries before `gap` until they clear `level`. Ties stay ties. */
static void lift(double *priorities, guint gap, guint skipped, double level) {
    double lifted = NAN;
    for (guint i = gap; i-- > 0;) {
        if (i == skipped)
            continue;
        if (priorities[i] != lifted) {
            if (priorities[i] > level)
                return;
            lifted = priorities[i];
            level += 1;
        }
        priorities[i] = level;
    }
}

void ed_ladder_move(double *priorities, guint count, guint from, guint gap) {
    g_return_if_fail(from < count && gap <= count);
    guint above = gap == from + 1 ? from : gap; /* one past the neighbour above */
    guint below = gap == from ? from + 1 : gap;
    double low = below < count ? priorities[below] : 0;
    double high = above > 0 ? priorities[above - 1] : INFINITY;
    if (priorities[from] > low && priorities[from] < high)
        return;
    double priority = isinf(high) ? (floor(low / RUNG_SPACING) + 1) * RUNG_SPACING : between(low, high);
    if (priority < 1) {
        priority = floor(low) + 1;
        lift(priorities, gap, from, priority);
    }
    priorities[from] = priority;
}

gboolean ed_ladder_step(const double *priorities, guint count, guint from, gboolean up, guint *gap) {
    guint first = from;
    guint end = from + 1;
    while (first > 0 && priorities[first - 1] == priorities[from])
        first--;
    while (end < count && priorities[end] == priorities[from])
        end++;
    if (end - first > 1) { /* the first step leaves a shared rung */
        *gap = up ? first : end;
        return TRUE;
    }
    if (up ? first == 0 : end == count)
        return FALSE;
    double passed = priorities[up ? first - 1 : end];
    while (first > 0 && priorities[first - 1] == passed)
        first--;
    while (end < count && priorities[end] == passed)
        end++;
    *gap = up ? first : end;
    return TRUE;
}

guint ed_ladder_rank(const double *priorities, guint index) {
    guint rank = 1;
    for (guint i = 1; i <= index; i++)
        rank += priorities[i] != priorities[i - 1];
    return rank;
}
