/* Figures and ranges as a reader wants them, whatever the locale. */
#pragma once

#include <glib.h>

/* The macros give text in a buffer that lasts as long as the enclosing block. */
#define ED_FIGURE_BUFFER ((char[G_ASCII_DTOSTR_BUF_SIZE]){0})
#define ED_FIXED(format, number) g_ascii_formatd(ED_FIGURE_BUFFER, G_ASCII_DTOSTR_BUF_SIZE, format, number)

/* 1234, 56, 7.8, 0.09; a dash for NaN. */
#define ED_ROUNDED(number) ed_figure_round(ED_FIGURE_BUFFER, number)
const char *ed_figure_round(char text[G_ASCII_DTOSTR_BUF_SIZE], double number);

/* An aim's range. */
typedef struct EdRange {
    double from, to; /* infinite where it is open */
} EdRange;

double ed_range_miss(EdRange range, double value); /* how far outside it is */
char *ed_range_words(EdRange range);               /* "300 to 400", "55 or more" */

/* Three digits, and more where they would put it on the wrong side of a bound. */
#define ED_AIM_FIGURE(number, range) ed_figure_beside(ED_FIGURE_BUFFER, number, range)
const char *ed_figure_beside(char text[G_ASCII_DTOSTR_BUF_SIZE], double number, EdRange range);

char *ed_seeds_words(const guint64 *seeds, guint count); /* of rising ones: "seed 3", "seeds 1 to 10, 21 to 30" */
