/* A knob: a number that may move, and the values that a designer would write for it. */
#pragma once

typedef enum EdKnobKind { ED_KNOB_NUMBER, ED_KNOB_WHOLE, ED_KNOB_DURATION /* in minutes */ } EdKnobKind;

typedef struct EdKnob {
    EdKnobKind kind;
    double old; /* it may stay, also outside the range */
    double low, high;
} EdKnob;

/* The largest round step that is at most `most`: 1, 2 or 5 times a power of ten; 30s, 15m, 2h. Never under 1 for a
 * whole number, or a second for a duration. */
double ed_knob_step(const EdKnob *knob, double most);

/* The finest step that is worth writing near `value`: about three digits. */
double ed_knob_finest_step(const EdKnob *knob, double value);

/* `count` steps from 0, kept in the range, without binary dust such as 0.30000000000000004. */
double ed_knob_multiple(const EdKnob *knob, double count, double step);

/* The nearest of the old value, the bounds and the multiples of the finest step. */
double ed_knob_round(const EdKnob *knob, double value);
