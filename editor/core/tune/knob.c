/* Rounds a knob's values. */
#include "core/tune/knob.h"

#include <glib.h>
#include <math.h>

static const double SECOND = 1.0 / 60, DAY = 24 * 60, TINY = 1e-12;

static double power_of_ten(double most) {
    return pow(10, floor(log10(fmax(most, TINY)) + TINY));
}

static double decimal_step(double most) {
    double power = power_of_ten(most);
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

double ed_knob_step(const EdKnob *knob, double most) {
    static const double seconds[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200};
    if (knob->kind != ED_KNOB_DURATION)
        return decimal_step(knob->kind == ED_KNOB_WHOLE ? fmax(most, 1) : most);
    if (most >= DAY)
        return decimal_step(most / DAY) * DAY;
    size_t i = G_N_ELEMENTS(seconds) - 1;
    while (i && seconds[i] * SECOND > most + TINY)
        i--;
    return seconds[i] * SECOND;
}

double ed_knob_finest_step(const EdKnob *knob, double value) {
    double range = knob->high - knob->low;
    double most = fmin(fmax(fabs(value) / 100, range / 1000), range / 20);
    return ed_knob_step(knob, knob->kind == ED_KNOB_DURATION ? most : power_of_ten(most));
}

double ed_knob_multiple(const EdKnob *knob, double count, double step) {
    /* A quotient of two whole numbers is the double that its decimal digits read as. */
    double parts = knob->kind == ED_KNOB_DURATION ? 60 : round(1 / power_of_ten(fmin(step, 1)));
    double value = count * round(step * parts) / parts;
    return fmin(fmax(value == 0 ? 0 : value, knob->low), knob->high);
}

double ed_knob_round(const EdKnob *knob, double value) {
    double step = ed_knob_finest_step(knob, value);
    const double others[] = {knob->low, knob->high, knob->old};
    double nearest = ed_knob_multiple(knob, round(value / step), step);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (fabs(others[i] - value) <= fabs(nearest - value) + step / 1000)
            nearest = others[i];
    return nearest;
}
